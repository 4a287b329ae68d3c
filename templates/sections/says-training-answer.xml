<!-- What the current workload, a training run, costs and how many GPUs it takes. -->
<template version="1">
  <each from="best_job">
    <let name="what" text="{choose(gpus, gpus, '')}{choose(gpus, ' × ', '')}{accelerator.short_name}"/>
    <if test="speed_is = 'estimated'">
      {workload} costs an estimated {cost} on {what}<s> from {offer.provider}</s>, training in
      {estimate.precision_name}<s>, and takes about {days}</s>.
      <s>The range is {fast_cost} to {slow_cost}<s test="slow_gpus != fast_gpus">, on {fast_gpus} to {slow_gpus} GPUs</s>.</s>
      <s test="gpus and not slow_gpus">At the low end of the range, no size keeps the deadline.</s>
    </if>
    <else>
      {workload} {choose(speed_is = 'stated', 'would cost', 'costs')} {cost} on {what}<s> from {offer.provider}</s><s>, and
      {choose(speed_is = 'stated', 'take', 'takes')} {days}</s><s test="speed_is = 'stated'">, at an assumed speed with no
      log behind it</s>.
    </else>
  </each>
  <if test="not best_job">
    <let name="quickest" value="least(it.all.job[in_time = 'yes'], gpus)"/>
    <if test="quickest and not quickest.cost">
      {name} takes {quickest.days} on {quickest.gpus} × {quickest.accelerator.short_name}<s
      test="quickest.speed_is != 'measured'">, at an assumed speed</s>. No offer gives it a price.
    </if>
    <else test="it.all.job[fits = 'no']">{name} cannot be done on {gpus} {plural(gpus, 'GPU', 'GPUs')} of any offer.</else>
    <else test="it.all.job[in_time = 'no']">{name} cannot be done in {days or months} on any offer.</else>
    <else>{name} cannot be priced from these inputs.</else>
  </if>
</template>
