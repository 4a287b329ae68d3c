<!-- The key figures of a decision, for the tiles of a first page. -->
<template version="1">
  <tile test="decision and not decision.best" label="Feasible options" detail="Of {all.option.count}" tone="bad">None</tile>
  <tile label="Present cost" detail="{decision.best}">{decision.present_cost}</tile>
  <tile label="Due at signing" detail="Of an order for {decision.order_value}">{decision.cash_at_signing}</tile>
  <tile label="Per useful GPU-hour">{decision.cost_per_useful_gpu_hour|short}</tile>
</template>
