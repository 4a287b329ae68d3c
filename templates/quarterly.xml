<!-- The quarterly briefing. A section with no data is left out. -->
<template version="1">
  <include name="masthead"/>
  <let name="only_history" value="(usage or spend) and not (plan or decision or all.run or all.workload or all.claim or all.accept
                                   or all.compare or previous.change)"/>
  <if test="plan"><include name="plan-summary"/></if>
  <else test="summary.asked and not decision"><include name="sizing-summary"/></else>
  <else test="only_history"><include name="usage-summary"/></else>
  <else><include name="summary"/></else>
  <if test="plan or only_history or (summary.asked and not decision)"><page-break fit="yes"/></if>
  <else test="series.waterfall.count > 2">
    <once name="change-chart" test="not outturn"><chart name="change"/></once>
    <page-break fit="yes"/>
  </else>
  <else test="not previous and all.compare.saving and all.workload.best_cost and all.claim">
    <once name="first-chart" test="all.compare[saving and flag != 'error'].second"><chart name="break-even"/></once>
    <page-break fit="yes"/>
  </else>
  <contents/>
  <include name="outturn"/>
  <include name="changes"/>
  <include name="usage"/>
  <include name="spend"/>
  <include name="plan"/>
  <include name="options"/>
  <include name="order"/>
  <include name="case"/>
  <include name="cash-flow"/>
  <include name="accounts"/>
  <include name="cost-build-up"/>
  <include name="sensitivity"/>
  <include name="sizing"/>
  <include name="acceptance"/>
  <!-- A plan weighs its offers by useful work, so peaks and bare hourly prices would only compete with it. -->
  <if test="not all.supply">
    <include name="hardware"/>
    <include name="prices"/>
  </if>
  <include name="terms"/>
  <include name="quotations"/>
  <include name="jobs"/>
  <include name="break-even"/>
  <include name="speed"/>
  <section id="stability" test="all.check[id = 'steadiness' and status = 'concern']"><include name="stability"/></section>
  <include name="software"/>
  <include name="scaling"/>
  <include name="batches"/>
  <include name="interconnect"/>
  <if test="not all.supply"><include name="providers"/></if>
  <include name="serving"/>
  <include name="reliability"/>
  <include name="power"/>
  <include name="energy"/>
  <section id="memory" test="all.run[memory_used_gb].count > choose(all.run.second, 1, 0)"><include name="memory"/></section>
  <include name="closing"/>
</template>
