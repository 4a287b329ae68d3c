<!-- Where a plan's demand comes from, and how its growth compares with the history's. -->
<template version="1">
  <s test="plan.gpus.formula">Demand is the mean use of the {choose(usage.hours below 648, 'days', 'four weeks')} to {usage.until}.</s>
  <s>The plan takes a growth of {plan.growth|exact} a month, and the trend of the last {usage.trend_weeks} weeks is
    {usage.trend|signed}.</s>
</template>
