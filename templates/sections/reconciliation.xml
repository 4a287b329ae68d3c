<!-- From what is approved, through what is only forecast, to the present cost. -->
<template version="1">
  <let name="best" value="decision.best"/>
  <table from="best" small="yes">
    <column heading="Order value" unit="approved now" align="right"><b>{order_value|exact|whole}</b></column>
    <column heading="Less due later" unit="after the horizon" align="right">
      <if test="order_after_horizon > 0">−{order_after_horizon|exact|whole}</if>
    </column>
    <column heading="Bridge rental" unit="forecast" align="right">{forecast_bridge[it != 0].first|exact|whole|signed}</column>
    <column heading="{choose(best.kind = 'on-demand', 'Rent', choose(best.buyout_price, 'Buyout', 'Renewal'))}" unit="forecast" align="right">{forecast_rent[it != 0].first|exact|whole|signed}</column>
    <column heading="Running costs" unit="forecast" align="right">{forecast_running[it != 0].first|exact|whole|signed}</column>
    <column heading="Cash" unit="over {assumption.horizon_months}" align="right"><b>= {cash_in_horizon|exact|whole}</b></column>
    <column heading="{choose(best.kind = 'buy', 'Resale', choose(best.buyout_price, 'Owed, less resale', 'Later months'))}"
            unit="at the horizon" align="right">{after_horizon[it != 0].first|exact|whole|signed}</column>
    <column heading="Discounting" unit="at {assumption.discount_rate|exact} a year" align="right">{discounting|exact|whole|signed}</column>
    <column heading="Present cost" unit="before income tax" align="right"><b>= {present_cost|exact|whole}</b></column>
  </table>
</template>
