<!-- Page 1 for the current workload, a training run. -->
<template version="1">
  <let name="best" value="best_job"/>
  <let name="rival" value="least(it.all.job[accelerator != best.accelerator], rank_cost)"/>
  <let name="jobs" from="it.all.job" order="rank_cost, cost" distinct="accelerator" limit="5"/>
  <let name="how" value="choose(best.speed_is = 'estimated', 'Estimated cost', choose(best.speed_is = 'stated', 'Cost, if as fast as assumed', 'Cost'))"/>
  <lead><include name="says-training-answer"/></lead>
  <tiles most="4">
    <tile from="best" label="{how}" detail="{offer.short_name}">{cost}</tile>
    <tile from="best" label="Cost, if it runs slowly" detail="Or {fast_cost} if well tuned">{slow_cost}</tile>
    <tile from="best" label="{choose(workload.days and not workload.gpus, 'GPUs for the deadline', 'GPUs')}"
          detail="{accelerator.short_name}">{gpus}</tile>
    <tile from="best" label="GPU-hours" detail="For {workload.tokens or workload.samples}">{gpu_hours|short}</tile>
    <tile from="best" label="Time">{days}</tile>
  </tiles>
  <once name="first-sizing-table"><include name="training-table"/></once>
  <once name="first-sizing-chart"><chart name="training-costs" suffix="{id}"/></once>
  <list numbered="yes" most="4">
    <item test="best.speed_is = 'estimated'">
      <b>This is an estimate, not a measurement.</b> It takes its speed from
      {best.estimate.all.published.count|words} published {plural(best.estimate.all.published, 'run', 'runs')} on
      {best.accelerator.short_name}, by {distinct(best.estimate.all.published.publisher)}. Other software can be much slower or
      faster.
    </item>
    <item from="rival">
      <if test="best.slow_cost > (fast_cost or cost) or (fast_cost and best.cost > fast_cost)">
        <b>The choice of GPU is open.</b> {accelerator.short_name} comes to {cost}, and the ranges overlap. A short trial on
        each would settle it.
      </if>
      <else>
        <b>The next best GPU.</b> {accelerator.short_name} comes to {cost}<s test="speed_is != 'measured'">, at an
        {choose(speed_is = 'stated', 'assumed', 'estimated')} speed</s>.
      </else>
    </item>
    <item test="best">
      <if test="best.programme_cost">
        <b>With experiments and failed runs,</b> at {programme_multiple} the one run, budget {best.programme_cost}.
      </if>
      <else><b>This is one run that succeeds.</b> Experiments, data, storage and set-up come on top.</else>
    </item>
  </list>
</template>
