<!-- Which option costs least, and by how much. -->
<template version="1">
  <if test="not decision.best">
    No option is feasible.
    <s from="least(all.option, present_cost)">{choose(all.option.second, 'The cheapest', 'The only one')}, {name}, is out
      because <include name="says-reason"/>.</s>
  </if>
  <else>
    {decision.best} <s test="decision.provisional">provisionally</s> costs least<s test="all.option[feasible = 'no']"> of the feasible options</s>, at
    {decision.present_cost} in today’s money over {assumption.horizon_months}.
    <if test="decision.margin = 0">{decision.second} ties with it.</if>
    <else>
      <s>{decision.second} costs {decision.margin_share} more<s test="decision.too_close = 'yes'">, which is too close
        to call</s>.</s>
    </else>
  </else>
</template>
