<!-- The same set-up at several batch sizes. -->
<template version="1">
  <section id="batches" title="Batch size">
    <let name="trends" kind="trend" where="over = 'global_batch'" order="-abs(change)" limit="3"/>
    <lead from="trends.first">
      Raising the batch from {first.global_batch} to {last.global_batch} <if test="difference = 'none'">does not change the speed of {name}.</if>
      <else>makes {name} {change|abs} {sign(change, 'faster', 'slower', '')}.</else>
      <s test="first.bound = 'compute' and difference != 'large'">Compute is the limit even at the smaller batch.</s>
    </lead>
    <chart name="batches" from="trends[points > 2]" limit="2" suffix="{first.id}"/>
    <chart name="two-batches" from="trends[points = 2 and difference = 'large']" limit="1" test="not trends[points > 2]"/>
    <table from="trends.all.point" limit="24" small="yes" group="{choose(trends.second, trend.name, '')}">
      <column heading="Global batch" value="run.global_batch" align="left"/>
      <column heading="Step" value="run.step_time_s"/>
      <column heading="{trends.first.first.tokens_are|capital}" unit="per s" value="run.tokens_per_s"/>
      <column heading="Against the first" value="relative"/>
      <column heading="MFU" value="run.mfu"/>
      <column heading="Bandwidth used" value="run.mbu"/>
      <column heading="Limited by" value="run.bound"/>
      <column heading="Source"><s tone="muted">{run.speed_source}</s></column>
    </table>
  </section>
</template>
