<!-- Energy at the meter, in homes and carbon. -->
<template version="1">
  <section id="energy" title="Energy and carbon"
           test="briefing.template != 'benchmark' or all.offer or all.workload[not default]">
    <include name="let-metered"/>
    <let name="jobs" from="metered" order="-energy_kwh" limit="10"/>
    <if test="all.option.energy_kwh">
      <lead from="decision.best or least(all.option, present_cost)">
        <include name="option-heading"/> uses {energy_kwh} of electricity a year, as much as {households}
        {plural(households, 'uses', 'use')}, and emits {tco2e}.
      </lead>
      <table kind="option" order="feasible = 'yes', present_cost" limit="8" small="yes" highlighted="it = decision.best"
             flagged="feasible = 'no'">
        <column heading="Option"><include name="option-heading"/></column>
        <column heading="Rated IT power" value="it_kw"/>
        <column heading="Cooling" value="offer.cooling"/>
        <column heading="Energy a year" value="energy_kwh"/>
        <column heading="Homes" unit="" value="households"/>
        <column heading="Carbon a year" value="tco2e"/>
        <column heading="Power figure"><s from="offer"><include name="power-basis"/></s></column>
        <note>Owned and reserved GPUs are counted as always on; on-demand ones only while in use.</note>
      </table>
    </if>
    <else>
      <lead from="jobs.first">
        <include name="says-homes"/>
        <s>With experiments and failed runs, that rises to {programme_households}.</s>
      </lead>
      <chart name="homes"/>
      <table from="jobs" small="yes" test="jobs.second">
        <column heading="Workload">{workload}<s test="all.run.second" tone="muted"><br/>{run}</s></column>
        <column heading="Draw" value="cluster_kw"/>
        <column heading="Energy" value="energy_kwh"/>
        <column heading="Per token" value="joules_per_token"/>
        <column heading="Homes" unit="for a year" value="choose(households >= 1, households, none)"/>
        <column heading="Carbon" value="tco2e"/>
        <column heading="Power figure"><include name="power-basis"/></column>
      </table>
    </else>
    <note test="jobs or all.option.energy_kwh">
      Energy is counted at the utility meter, so it includes servers and cooling (a PUE of {assumption.pue|exact}, unless an
      offer states its own power).
      <s from="jobs[not jobs.second and not all.option.energy_kwh]">The GPUs’ power is <if test="power_basis = 'rated'">taken
        from their ratings, not measured</if><else>{power_basis}</else>.</s>
      A home uses {assumption.household_kwh|exact} kWh a year and the grid emits {assumption.grid_g_per_kwh}<s>
      ({assumption.region})</s><s test="assumption.household_kwh.basis = 'default' and assumption.grid_g_per_kwh.basis =
      'default'">, both US averages</s>.
    </note>
  </section>
</template>
