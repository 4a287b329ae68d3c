<!-- What a plan takes on trust. It needs let-plan. -->
<template version="1">
  <let name="stated" value="all.accelerator[it != plan.on_demand.accelerator and
                            (it in all.supply[relative_speed and not run].accelerator or
                             it in all.holding[relative_speed and not run].accelerator)]"/>
  <include name="says-demand-source"/>
  <s test="stated">The {plural(stated, 'speed', 'speeds')} of the {list(stated.short_name, 3)}
    {plural(stated, 'is', 'are')} stated, not measured.</s>
  <s from="most(signed[months_after > 3 and not buyout_price], charges_after)">
    {offer} runs {months_after} past the horizon, and we take those months to be worth
    {assumption.worth_after_horizon|exact} of their {charges_after}.
  </s>
</template>
