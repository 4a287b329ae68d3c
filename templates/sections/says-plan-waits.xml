<!-- Why a plan orders nothing at signing. It needs let-plan. -->
<template version="1">
  <s test="not signed">
    <if test="not all.supply">There is no offer to order from.</if>
    <else test="all.supply.now[units.basis != 'planned']">The orders that were given include none for now.</else>
    <else test="later">It is cheaper to wait.</else>
    <else test="all.supply[left_out in 'price any-price']">No offer is worth ordering at its price.</else>
    <else>No offer can be ordered within the limits.</else>
  </s>
</template>
