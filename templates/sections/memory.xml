<!-- Memory in use, and which models fit. -->
<template version="1">
  <section id="memory" title="{choose(all.fit, 'Memory, and what fits', 'Memory')}"
           test="all.fit or all.run.memory_share or all.run.second">
    <let name="runs" kind="run" where="memory_used_gb" order="-memory_share" limit="12"/>
    <lead from="most(all.fit[serves = '16 bits' and not runs], weights_gb)">
      The largest model in the catalog that fits at 16 bits is {name}.
    </lead>
    <lead from="runs.first">
      <include name="run-name"/> uses {memory_used_gb} on each GPU<s>, which is {choose(memory_share > 1, 'all', memory_share)}
      of its {accelerator.memory_gb}</s>.
    </lead>
    <table from="runs" test="runs.second" small="yes">
      <column heading="Run"><include name="marked-name"/></column>
      <column heading="Used per GPU" value="memory_used_gb"/>
      <column heading="Of its memory" value="memory_share"/>
      <column heading="Source"><s tone="muted">{memory_used_gb.place}</s></column>
    </table>
    <note test="runs.first.memory_share > 1">A full GPU can read over 100%, because a maker’s “GB” of memory is about 7% more than
      10⁹ bytes.</note>
    <chart name="fits" test="all.claim"/>
    <table kind="fit" order="weights_gb" distinct="trains, serves" as="size" small="yes" flagged="serves = 'no'"
           title="What fits in the {all.fit.first.run.total_memory_gb} of {all.fit.first.run.gpus} × {all.fit.first.run.accelerator.short_name}">
      <column heading="Room to">
        <if test="trains = 'yes'">Train</if>
        <else test="serves = 'no'">Neither train nor serve</else>
        <else>Serve at {serves}</else>
      </column>
      <column heading="Models">
        <let name="peers" kind="fit" where="trains = size.trains and serves = size.serves" order="weights_gb"/>
        {list(peers, 12)}
      </column>
      <note>Serving counts the weights alone, and its cache needs room too. Training counts 16 bytes for each parameter.</note>
    </table>
  </section>
</template>
