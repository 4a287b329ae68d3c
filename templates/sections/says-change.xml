<!-- How the headline cost has moved since the last briefing. -->
<template version="1">
  <if test="abs(previous.change) below 0.005">
    The headline cost is unchanged since {previous.date}, at {previous.cost_now}.
  </if>
  <else>
    The headline cost has {sign(previous.change, 'risen', 'fallen', 'moved')} by {previous.change|abs}<s>
    ({previous.change_share|abs})</s> since {previous.date}, to {previous.cost_now}.
    <s test="not series.waterfall[total = 'no'].second">All of it comes from {previous.main_driver}.</s>
    <s test="series.waterfall[total = 'no'].second">The largest driver is {previous.main_driver}, which
      {sign(previous.main_amount, 'added', 'took off', 'added')} {previous.main_amount|abs}.</s>
    <s test="previous.main_amount below 0 and previous.main_driver = 'changes to the fleet' and previous.orders[standing = 'signed']">What
      has been paid for since then no longer counts, so this is not all a saving.</s>
  </else>
</template>
