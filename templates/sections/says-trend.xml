<!-- Which way use is going. -->
<template version="1">
  <if test="abs(usage.trend) below 0.5%">Use has been level for {usage.trend_weeks} weeks.</if>
  <else test="usage.trend">Use has {sign(usage.trend, 'grown', 'fallen', '')} by {usage.trend|abs} a month over the last
    {usage.trend_weeks} weeks.</else>
</template>
