<!-- Last quarter's forecast and orders against what happened, for a first page. -->
<template version="1">
  <callout test="outturn.demand_gap or outturn.gap or previous.orders" title="Was last quarter right?" tone="accent">
    <item test="outturn.demand_gap or outturn.gap"><b><include name="outturn-months"/>.</b> <include name="says-outturn"/></item>
    <item test="previous.orders"><b>Its orders.</b> <include name="says-last-orders"/></item>
  </callout>
</template>
