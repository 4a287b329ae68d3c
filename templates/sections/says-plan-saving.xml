<!-- A plan's cost, against doing nothing and against the best single offer. It needs let-plan. -->
<template version="1">
  The plan costs {plan.present_cost} in today’s money over {assumption.horizon_months}.
  <if test="not (signed or sales or later)">{choose(all.holding, 'It keeps the fleet, and rents the rest', 'It rents every GPU')} by the hour.</if>
  <else>
    That is {plan.saving|abs}<s> ({plan.saving_share|abs})</s> {sign(plan.saving, 'less', 'more', 'less')} than doing
    nothing, which means {choose(all.holding, 'keeping the fleet and renting the rest', 'renting every GPU')} by the hour.
    <s test="plan.by_month[baseline_unmet_hours > 0]">Both count an hour that cannot be had at
      <if test="plan.unmet_price">{plan.unmet_price|short}</if><else>the hourly price</else>.</s>
    <if test="plan.saving_over_single = 0 and all.supply.second">No mix of offers beats ordering only {plan.single}.</if>
    <else test="plan.saving_over_single != 0">
      <s><if test="weighed">Weighted by the scenarios’ chances it costs {plan.expected_cost}, which is</if><else>It costs</else>
      {plan.saving_over_single|abs}
      {sign(plan.saving_over_single, 'less', 'more', '')} than the best single offer, {plan.single}.</s>
    </else>
  </else>
  <s>The orders and sales that were given cost {plan.given_cost} more than a free choice would.</s>
</template>
