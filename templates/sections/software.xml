<!-- The same hardware over time. -->
<template version="1">
  <section id="software" title="{choose(all.trend[over = 'date' and (change below 0 or difference = 'none')], 'Speed over time', 'Gains from software')}">
    <let name="trends" kind="trend" where="over = 'date'" order="-abs(change)" limit="8"/>
    <lead from="trends.first"><include name="says-software"/></lead>
    <chart name="software"/>
    <table from="trends" small="yes">
      <column heading="Set-up" value="name"/>
      <column heading="Period">{first.date|month} to {last.date|month}</column>
      <column heading="MFU" align="right">{first.mfu} to {last.mfu}</column>
      <column heading="Speed" value="change" format="signed"/>
      <column heading="Cost" value="cost_change" format="signed"/>
      <column heading="A job’s cost" align="right">
        <let name="then" value="least(first.all.job, cost)"/>
        {then.cost} to {last.all.job[workload = then.workload and offer = then.offer].first.cost}
      </column>
      <note><let name="runs" value="trends.all.point.run"/><include name="speed-source"/></note>
    </table>
  </section>
</template>
