<!-- What is rented on demand beside the current option. -->
<template version="1">
  <if test="lead_months > 0">Until it arrives<s test="uncovered > 0">, and for the {uncovered} of the hours that it cannot cover</s>,</if>
  <else>For the {uncovered} of the hours that it cannot cover,</else>
  we will rent {bridge.accelerator.short_name} GPUs on demand<s> from {bridge.offer.provider}</s><s
  test="not bridge.offer.provider"> ({bridge.offer})</s>, at a forecast {forecast_bridge} outside this order.
</template>
