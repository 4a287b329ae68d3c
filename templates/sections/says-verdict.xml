<!-- Whether a machine is fit to accept: by the stated limits, by the routine checks, and how fast it is. -->
<template version="1">
  <let name="concerns" value="all.check[status = 'concern']"/>
  <if test="all.accept">
    <b test="all.accept[status != 'pass']" tone="bad">Fail.</b>
    <b test="not all.accept[status != 'pass']" tone="good">Pass.</b>
    <include name="says-limits"/>
  </if>
  <s test="all.accept and concerns">The routine checks say that {list(concerns.id, 4)} {plural(concerns, 'needs', 'need')}
    a closer look.</s>
  <b test="concerns and not all.accept" tone="warning">{list(concerns.id, 4)|capital} {plural(concerns, 'needs', 'need')} a closer look.</b>
  <each from="highlights.fastest_run">
    <if test="tokens_per_s or tokens_per_s_per_gpu or samples_per_s or step_time_s">
      <if test="all.run[tokens_per_s or samples_per_s].second and not all.run[flag = 'error' or mode != highlights.fastest_run.mode]">
        The fastest run, {name}, reaches
      </if>
      <else>{choose(all.run.second or accelerator and model, name, 'The run')} reaches</else>
      <include name="run-rate"/>.
    </if>
    <else>
      <s><include name="run-name"/> uses {mfu} of its GPUs’ peak compute<s>, {mfu_condition}</s>.</s>
      <s><include name="run-name"/> takes {time_to_train_s} to train.</s>
      <s>Each GPU drew {gpu_w} on average.</s>
      <s test="not mfu and not time_to_train_s">No speed is known.</s>
    </else>
  </each>
  <s test="all.run and not highlights.fastest_run">{plural(all.run, 'The run cannot', 'No run can')} be true as stated.</s>
  <s test="not all.run">The GPUs exchange data at up to {most(all.collective, peak_busbw_gb_s).peak_busbw_gb_s}.</s>
</template>
