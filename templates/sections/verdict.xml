<!-- The first page of a benchmark report, which is about the fastest run that can be true. -->
<template version="1">
  <section id="summary" title="In brief">
    <let name="main" value="highlights.fastest_run"/>
    <lead><include name="says-verdict"/></lead>
    <tiles most="4">
      <each from="main">
        <tile label="{tokens_are|capital} a second" detail="{tokens_per_s_per_gpu|short} per GPU">{tokens_per_s|short}</tile>
        <tile test="not tokens_per_s" label="{tokens_are|capital} a second" detail="Per GPU">{tokens_per_s_per_gpu|short}</tile>
        <tile test="not tokens_per_s" label="Samples a second" detail="{samples_per_s_per_gpu|short} per GPU">
          {samples_per_s|short}
        </tile>
        <tile test="mfu &lt;= 1 and not mfu_condition" label="Of peak compute used"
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
      </each>
      <tile kind="collective" order="-peak_busbw_gb_s" limit="choose(main, 1, 3)" label="Between GPUs" detail="{name}">
        {peak_busbw_gb_s}
      </tile>
    </tiles>
    <list most="5">
      <include name="conclusion-errors"/>
      <include name="conclusion-decision"/>
      <item from="main[bound]"><include name="says-bound"/></item>
      <item from="highlights.batches">
        <b>{choose(difference = 'large', 'Batch size matters.', 'A larger batch makes little difference.')}</b>
        From a batch of {first.global_batch} to {last.global_batch}, speed
        <if test="difference = 'none'">holds.</if>
        <else>{sign(change, 'rises', 'falls', '')} by {change|abs}.</else>
      </item>
      <include name="conclusion-claims"/>
      <if test="not all.check[id = 'interconnect'].subject and all.run"><include name="conclusion-network"/></if>
      <let name="checked_codes" text="throttled stalls"/>
      <include name="conclusion-warning"/>
      <item from="highlights.dearest_work" test="not decision"><include name="says-cost-of-work"/></item>
      <item from="main.all.job[not cost and not workload.default].first">
        <b>{workload} would take {days}</b> on {gpus} {plural(gpus, 'GPU', 'GPUs')}<s>, and use {energy_kwh} of
        electricity</s>.
      </item>
      <item from="main.all.finding[code = 'missing-input'].first"><b>Some figures are missing.</b> {statement}</item>
    </list>
    <table kind="check" test="all.check.subject" title="Routine checks" small="yes">
      <column heading="Check"><b>{name}</b></column>
      <column heading="Verdict">
        <b test="status = 'good'" tone="good">Good</b><b test="status = 'concern'" tone="warning">Concern</b><s
          test="status = 'unknown'" tone="muted">Unknown</s>
      </column>
      <column heading="What was found"><include name="says-check"/></column>
      <note test="not all.accept">No limits were stated for this machine, so it neither passes nor fails.</note>
    </table>
    <note test="all.check and not all.check.subject and not all.accept">
      No limits were stated for this machine, so it neither passes nor fails.
    </note>
    <include name="plain-chart"/>
  </section>
</template>
