<!-- A plan's power against the site's, and its energy, homes and carbon. -->
<template version="1">
  <section id="site" title="Power, energy and carbon" test="plan.energy_kwh or plan.peak_kw > 0">
    <lead>
      <if test="plan.peak_kw > 0">What we own or lease is rated at up to {plan.peak_kw}<s>, of the site’s {plan.site_kw}</s>.</if>
      <else test="plan.peak_kw">Providers house all the GPUs, so the plan needs nothing from our site.</else>
      <s>In an average year the plan uses {plan.energy_kwh}, as much as {plan.households}, and emits {plan.tco2e}.</s>
    </lead>
    <chart name="plan-power"/>
    <table kind="plan_year" where="energy_kwh > 0" small="yes">
      <column heading="Fiscal year" value="fiscal_year" align="left"/>
      <column heading="Energy" value="energy_kwh"/>
      <column heading="Homes" unit="for a year" value="households"/>
      <column heading="Carbon" value="tco2e"/>
      <note>
        At the utility meter, with servers and cooling, and with rented GPUs too. Committed GPUs count as always on. A home
        uses {assumption.household_kwh|exact} kWh a year, and the grid emits {assumption.grid_g_per_kwh}.
      </note>
    </table>
  </section>
</template>
