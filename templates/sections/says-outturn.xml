<!-- Whether last quarter's forecast was right. -->
<template version="1">
  <each from="outturn">
    <if test="abs(demand_gap) below 0.005">Demand was as forecast, at {actual_gpus} useful GPUs.</if>
    <else test="demand_gap">Demand was {demand_gap|abs} {sign(demand_gap, 'over', 'under', '')} the forecast, at {actual_gpus}
      useful GPUs against {forecast_gpus}.</else>
    <if test="gap and alike(actual_cost, forecast_cost)">Spend was as forecast, at {actual_cost}.</if>
    <else test="gap">
      Spend was {gap|abs} {sign(gap, 'over', 'under', '')}<s test="not demand_gap"> the forecast</s>, at {actual_cost} against
      {forecast_cost}: volume {volume|signed}, price {price|signed} and mix {mix|signed}.
    </else>
    <s test="gap and all.finding[code in 'costs-do-not-tie costs-incomplete costs-not-spread']" tone="warning">That spend is in
      doubt: see Findings.</s>
  </each>
</template>
