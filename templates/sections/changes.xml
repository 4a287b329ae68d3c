<!-- What moved since the previous briefing. -->
<template version="1">
  <section id="changes" title="Since last quarter" test="previous">
    <lead>
      <include name="says-change"/>
      <s from="series.changes[code = 'recommended' and before != 'none']">The choice then was {before}.</s>
    </lead>
    <once name="change-chart"><chart name="change"/></once>
    <p test="plan and series.waterfall[total = 'no']">
      Last quarter’s plan was made again with each driver brought up to date in turn. What was signed or sold since then is
      now part of the fleet, and its purchase price no longer counts.
    </p>
    <table from="series.changes" where="code != 'recommended'" limit="20" small="yes" title="What moved">
      <column heading="What">{what}<s tone="muted" test="not kind in 'decision need plan'"> · {name}</s></column>
      <column heading="Was" value="before"/>
      <column heading="Now">{after or choose(code = 'added', 'New', 'Gone')}</column>
      <column heading="Change" value="change" format="signed"/>
      <note>Against the briefing of {previous.date}<s> ({previous.place})</s>.</note>
    </table>
    <p test="not series.changes">No price, speed or verdict has moved, and no offer or run has come or gone.</p>
  </section>
</template>
