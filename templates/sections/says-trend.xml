<!-- Which way use is going. -->
<template version="1">
  <if test="abs(usage.trend) below 0.5%">Use has been level for {usage.trend_weeks} weeks.</if>
  <else test="usage.trend">{choose(usage.recent_useful_gpus and all.used_accelerator.second, 'In useful GPUs, use', 'Use')} has
    {sign(usage.trend, 'grown', 'fallen', '')} by {usage.trend|abs} a month over the last
    {usage.trend_weeks} weeks.</else>
</template>
