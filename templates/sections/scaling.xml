<!-- The same work on more GPUs. -->
<template version="1">
  <section id="scaling" title="Scaling">
    <let name="trends" kind="trend" where="over = 'gpus'" order="change" limit="8"/>
    <lead from="trends.first">
      <include name="says-scaling"/>
      <s from="most(all.trend[over = 'gpus' and it != trends.first], change)">The best, {name}, keeps {relative} of its
        speed per GPU at {last.gpus}.</s>
    </lead>
    <chart name="scaling" test="trends[points > 2] or trends.second"/>
    <table from="trends" small="yes">
      <column heading="Set-up" value="name"/>
      <column heading="GPUs" align="right">{first.gpus} to {last.gpus}</column>
      <column heading="MFU" align="right">{first.mfu} to {last.mfu}</column>
      <column heading="Speed-up" align="right">{it.all.point.last.speedup} of {it.all.point.last.ideal_speedup}</column>
      <column heading="Efficiency" value="relative"/>
      <column heading="Cost of the same work" value="cost_change" format="signed"/>
      <note>
        No larger size was measured. <let name="runs" value="trends.all.point.run"/>
        <include name="speed-source"/>
      </note>
    </table>
  </section>
</template>
