<!-- How much was used, and over what time. -->
<template version="1">
  <if test="usage.hours >= 24">
    <if test="usage.from = usage.until">On {usage.from},</if><else>From {usage.from} to {usage.until},</else>
    {usage.mean_gpus} GPUs were
    {choose(usage.measure = 'busy', 'busy', choose(usage.measure = 'rented', 'running', 'in use'))} on average<s
      test="usage.step_hours = 1">, and {usage.peak_gpus} in the busiest hour</s>.
  </if>
  <else>The usage covers less than a day<s>, on {usage.from}</s>, and comes to {usage.gpu_hours}<s> in {usage.jobs}
    {plural(usage.jobs, 'job', 'jobs')}</s>.</else>
</template>
