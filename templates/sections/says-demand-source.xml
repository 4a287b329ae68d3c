<!-- Where a plan's demand comes from, and how its growth compares with the history's. -->
<template version="1">
  <s test="plan.gpus.formula">Demand is the mean use 
    <s test="usage.hours > 672">of the four weeks</s><s test="usage.hours &lt;= 672">from {usage.from}</s> to {usage.until}.</s>
  <s>The plan assumes growth of {plan.growth|exact} a month, against {usage.trend} over the last
    {usage.trend_weeks} weeks.</s>
</template>
