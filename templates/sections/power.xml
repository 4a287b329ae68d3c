<!-- Measured GPU power, and throttling. -->
<template version="1">
  <let name="runs" kind="run" where="gpu_w or throttled" order="throttled = 'yes', -power_share" limit="12"/>
  <let name="slowed" value="all.run[throttled = 'yes']"/>
  <section id="power" title="Power and throttling" test="all.run.gpu_w or slowed">
    <lead>
      <s from="runs[gpu_w].first">Each GPU drew {gpu_w} on average<s test="all.run.second"> in {name}</s><s>, which is
        {power_share} of its rating</s>.</s>
      <let name="faulty" value="slowed[it.all.finding[code = 'throttled' and severity != 'note']]"/>
      <if test="slowed">At least one GPU was {choose(faulty, 'throttled', 'held at its power limit')}<s test="all.run.second">
        in {list(faulty or slowed, 2)}</s>.</if>
      <else test="runs[throttled = 'no']">No throttling was seen<s test="all.run[not throttled]"> where it was
        recorded</s>.</else>
    </lead>
    <p from="runs[not runs.second and gpu_w]">
      <s>The highest reading was {max_power_w}<s>, against a limit of {power_limit_w}</s>.</s>
      <s>With servers and cooling, the run draws about {cluster_kw}<s>, or {joules_per_token}</s>.</s>
      <s tone="muted" test="not power.count > 3">Source: {gpu_w.place}.</s>
    </p>
    <chart name="power" from="runs[power.count > 3]" limit="2" suffix="{id}"/>
    <table from="runs" where="gpu_w" small="yes" test="runs.second">
      <column heading="Run"><include name="marked-name"/></column>
      <column heading="Mean" value="gpu_w"/>
      <column heading="Peak" value="max_power_w"/>
      <column heading="Limit" value="power_limit_w"/>
      <column heading="Throttled" value="throttled"/>
      <column heading="At the meter" value="cluster_kw"/>
      <note>The watts are for one GPU. The figure at the meter is for the whole run, with servers and cooling.
        <s>Source: {cite(runs.gpu_w.place)}.</s></note>
    </table>
  </section>
</template>
