<!-- What a plan takes on trust. It needs let-plan. -->
<template version="1">
  <let name="stated" value="all.supply[relative_speed and not run and accelerator != plan.on_demand.accelerator]
                            or all.holding[relative_speed and not run and accelerator != plan.on_demand.accelerator]"/>
  <include name="says-demand-source"/>
  <s test="stated">How fast the GPUs are against one another is stated, not measured.</s>
  <s from="most(signed[months_after > 3 and not buyout_price], charges_after)">
    {offer} runs {months_after} past the horizon, and we take those months to be worth
    {assumption.worth_after_horizon|exact} of their {charges_after}.
  </s>
</template>
