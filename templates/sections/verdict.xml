<!-- The first page of a benchmark report, about its main run: the fastest sound one. -->
<template version="1">
  <section id="summary" title="In brief">
    <let name="sound" value="all.run[flag != 'error']"/>
    <let name="rated" value="sound[tokens_per_s]"/>
    <let name="main" value="most(sound, tokens_per_s) or most(sound, samples_per_s) or sound.first"/>
    <lead>
      <if test="all.accept">
        <b test="all.accept[status != 'pass']" tone="bad">Fail.</b>
        <b test="not all.accept[status != 'pass']" tone="good">Pass.</b>
        <include name="says-limits"/>
      </if>
      <s from="main">{choose(all.run.second or accelerator and model, name, 'The run')} reaches
        <include name="run-rate"/><s test="rated.second and rated.count = sound.count and not distinct(sound.tokens_are).second">,
        the highest of any {choose(sound.count = all.run.count, 'run', 'sound run')}</s>.</s>
      <s from="main[not (tokens_per_s or tokens_per_s_per_gpu or samples_per_s or step_time_s)]">
        <include name="run-name"/> uses {mfu} of its GPUs’ peak arithmetic<s>, {mfu_condition}</s>.</s>
      <s from="main[not (tokens_per_s or tokens_per_s_per_gpu or samples_per_s or step_time_s)]">Each GPU drew {gpu_w} on
        average.<s test="not mfu"> No speed is known.</s></s>
      <s test="not all.run">The GPUs exchange data at up to {most(all.collective, peak_busbw_gb_s).peak_busbw_gb_s}.</s>
    </lead>
    <tiles most="4">
      <each from="main">
        <tile label="{tokens_are|capital} a second" detail="{tokens_per_s_per_gpu|short} per GPU">{tokens_per_s|short}</tile>
        <tile test="mfu &lt;= 1 and not mfu_condition" label="Of peak arithmetic used"
              detail="{tflops_per_gpu|short} of {peak_tflops}">{mfu}</tile>
        <tile test="mfu &lt;= 1 and mfu_condition" label="Of peak used, {mfu_condition}"
              detail="{tflops_per_gpu|short} of {peak_tflops}">{mfu}</tile>
        <tile test="mfu > 1" label="Of the {precision_name} peak" detail="More than is possible" tone="warning">{mfu}</tile>
        <tile label="Step time" detail="Varies by {step_spread}">{step_time_s}</tile>
        <tile test="memory_share &lt;= 1" label="Of GPU memory used" detail="{memory_used_gb|short} of {accelerator.memory_gb}">
          {memory_share}
        </tile>
        <tile test="not memory_share &lt;= 1" label="Memory used on each GPU">{memory_used_gb}</tile>
        <tile label="Mean GPU power" detail="{power_share} of its rating">{gpu_w}</tile>
        <tile label="Per output token, p99">{tpot_p99_ms}</tile>
        <tile test="not tokens_per_s" label="{tokens_are|capital} a second" detail="Per GPU">{tokens_per_s_per_gpu|short}</tile>
        <tile test="not tokens_per_s" label="Samples a second">{samples_per_s|short}</tile>
      </each>
      <tile kind="collective" order="-peak_busbw_gb_s" limit="choose(main, 1, 3)" label="Between GPUs" detail="{name}">
        {peak_busbw_gb_s}
      </tile>
    </tiles>
    <list numbered="yes" most="5">
      <include name="conclusion-errors"/>
      <include name="conclusion-decision"/>
      <item from="main[bound]"><b>What limits it.</b> <include name="says-bound"/></item>
      <item from="main[step_spread or throttled]">
        <b>{choose(throttled = 'yes' or stalls, 'It did not run steadily.', 'Steadiness.')}</b>
        <s>Step times vary by {step_spread}.</s>
        <s test="stalls">Stalls make the mean step {stall_share} longer than the median.</s>
        <s test="throttled">The GPUs {choose(throttled = 'yes', 'were', 'were not')} throttled.</s>
      </item>
      <item from="most(all.trend[over = 'global_batch'], abs(change))">
        <b>{choose(abs(change) above 0.1, 'Batch size matters.', 'A larger batch does not add much.')}</b>
        From a batch of {first.global_batch} to {last.global_batch}, speed {sign(change, 'rises', 'falls', 'holds')}<s
        test="change != 0"> by {change|abs}</s>.
      </item>
      <item from="main.all.reference"><b>Against the reference.</b> <include name="says-reference"/></item>
      <include name="conclusion-claims"/>
      <include name="conclusion-network"/>
      <include name="conclusion-warning"/>
      <item from="most(all.fit[serves = '16 bits'], weights_gb)">
        <b>What fits.</b> Of the models listed, the largest whose 16-bit weights fit is {name}: {weights_gb} of
        {run.total_memory_gb}.
      </item>
      <item from="most(all.workload, best_cost)" test="not decision"><b>What the work costs.</b> <include name="says-job"/></item>
      <item from="main.all.job[not cost].first">
        <b>How long work takes.</b> {workload} would take {days} on {gpus} {plural(gpus, 'GPU', 'GPUs')}<s>, and use
        {energy_kwh} at the meter</s>.
      </item>
      <item from="main.all.finding[code = 'missing-input'].first">
        <b>What is missing.</b> {message}
        <s test="mentions(message, 'Give') and not all.file[format = 'briefing']">“gpubrief init” writes a briefing file to
          type this in.</s>
      </item>
      <item test="not all.accept">
        <b>No limits were stated,</b> so there is no pass or fail. List them under “accept” in the briefing.
      </item>
    </list>
    <include name="plain-chart"/>
  </section>
</template>
