<!-- Step time over the run, and its spread. -->
<template version="1">
  <let name="runs" kind="run" where="step_spread or step_times.second" order="stalls, -step_spread" limit="12"/>
  <section id="stability" title="Step time"
           test="runs.stalls or runs.second or runs.step_time_max_s or runs.first.step_times.count > 3">
    <lead from="runs.first">
      <if test="stalls">Stalls make the mean step<s test="all.run.second"> of {name}</s> {stall_share} longer than
        the median, and that time is paid for.</if>
      <else test="runs.second">Step times vary most in {name}, by {step_spread}.</else>
      <else>A step <s test="all.run.second">of {name}</s> takes {step_time_s}<s>, and varies by {step_spread}</s><s> over the {steps} steps that were logged</s>.</else>
    </lead>
    <chart name="step-times" from="runs[step_times.count > 3]" limit="choose(runs.second.stalls, 2, 1)" suffix="{id}"
           test="not decision or runs.stalls"/>
    <table from="runs" small="yes" test="runs.second or runs.step_time_max_s and not runs.first.step_times.count > 3">
      <column heading="Run"><include name="marked-name"/></column>
      <column heading="Steps" value="steps"/>
      <column heading="Median" value="step_time_s"/>
      <column heading="Mean" value="step_time_mean_s"/>
      <column heading="Fastest" value="step_time_min_s"/>
      <column heading="Slowest" value="step_time_max_s"/>
      <column heading="Spread" value="step_spread"/>
      <note>The spread is the standard deviation as a share of the median, after warm-up. <include name="speed-source"/></note>
    </table>
  </section>
</template>
