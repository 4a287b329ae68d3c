<!-- Throughput, MFU, and what bounds them. -->
<template version="1">
  <section id="speed" title="{choose(decision, 'The evidence for speed', choose(all.run.speed_basis or all.run.tokens_per_s, 'Speed', plural(all.run, 'The run', 'The runs')))}">
    <include name="let-unswept"/>
    <let name="sound" value="unswept[flag != 'error']"/>
    <let name="main" value="highlights.efficient_run or highlights.fastest_run[not in_sweep].first or sound.first"/>
    <let name="peers" value="sound[mfu and choose(mode in 'training lora', 1, 0) = choose(main.mode in 'training lora', 1, 0)]"/>
    <if test="all.option[accelerator != need.accelerator and speed > 0]">
      <lead from="most(all.option[accelerator != need.accelerator and speed > 0], speed)">
        After failures and downtime, one {accelerator.short_name} GPU does {speed} the work of a fault-free
        {need.accelerator.short_name}.
        <s test="not run">That speed is stated, with no benchmark behind it.</s>
      </lead>
    </if>
    <else test="peers.second">
      <lead>
        The <s test="peers.count below sound[mfu].count">{choose(main.mode in 'training lora', 'training', 'inference')}</s> runs
        use between {least(peers, mfu).mfu} and {main.mfu} of their GPUs’ peak compute. The best is {main}.
        <s test="peers.mfu_condition">Some logs do not say at what precision they ran.</s>
      </lead>
    </else>
    <else test="main.mfu">
      <lead from="main">{choose(all.run.second, name, 'The run')} uses {mfu} of its GPUs’ peak compute<s>,
        {mfu_condition}</s>, or {tflops_per_gpu} on each.
        <s test="mfu > 1">That cannot be at {precision_name}: see Findings.</s></lead>
    </else>
    <else test="main.tokens_per_s_per_gpu and not sound.second">
      <lead from="main">Each GPU handles {tokens_per_s_per_gpu|short} {tokens_are} a second.</lead>
    </else>
    <else><lead from="main"><include name="run-name"/> reaches <include name="run-rate"/>.</lead></else>
    <if test="unswept.mfu"><include name="explain-mfu"/></if>
    <p test="sound[model.architecture = 'dense' and mode = 'training'].mfu">
      <let name="dense" value="most(sound[model.architecture = 'dense' and mode = 'training'], mfu)"/>
      <let name="sparse" value="most(sound[model.architecture = 'mixture of experts' and mode = 'training'], mfu)"/>
      The best dense model reaches {dense.mfu}, and the best mixture of experts {sparse.mfu} ({sparse.model}). A mixture
      of experts scores lower because it computes less for each token and moves more data.
    </p>
    <chart name="mfu"/>
    <chart name="throughput" test="sound and not sound[mfu].second and not all.trend.latency"/>
    <!-- Of many runs, a trend over time or size is shown by its last, and has its own section. -->
    <let name="listed" from="unswept"
         where="unswept.count &lt;= 12 or it.all.compare or it.all.option or it = main or
                not it.all.point[trend.over in 'date gpus' and run != trend.last]"/>
    <let name="runs" from="listed"
         where="(tokens_per_s or tokens_per_s_per_gpu or samples_per_s or step_time_s or time_to_train_s) and
                (mfu or not (mode = 'serving' and (tpot_p50_ms or tpot_p99_ms)))"
         order="choose(listed.count > 24, flag = 'error' or it.all.option or it.all.compare, 1),
                -choose(listed.count > 24, mfu or tokens_per_s_per_gpu, 1)" limit="24"/>
    <table from="runs" order="mode = 'training', mode, position" small="yes" flagged="flag = 'error'" test="all.run.second"
           group="{choose(distinct(runs.mode).second, choose(mode = 'training', 'Training', choose(mode = 'lora',
                   'Fine-tuning (LoRA)', choose(mode = 'forward', 'Forward passes: tokens read', 'Serving: output tokens'))), '')}">
      <column heading="Run"><include name="marked-name"/></column>
      <column heading="Precision" value="precision_name" varied="yes"/>
      <column heading="Step" value="step_time_s"/>
      <column heading="{choose(distinct(runs.tokens_are).second, 'tokens', runs.first.tokens_are)|capital}"
              unit="per s" value="tokens_per_s"/>
      <column heading="Per GPU" unit="per s" value="tokens_per_s_per_gpu"/>
      <column heading="Samples" unit="per s" value="samples_per_s" test="runs[not tokens_per_s]"/>
      <column heading="Per GPU" unit="samples per s" value="samples_per_s_per_gpu" test="not runs.tokens_per_s_per_gpu"/>
      <column heading="Time to train" value="time_to_train_s"/>
      <column heading="MFU" value="mfu" test="not runs.mfu_condition"/>
      <column heading="MFU" align="right" test="runs.mfu_condition">{mfu}<s tone="muted"> {mfu_condition}</s></column>
      <column heading="Source"><s tone="muted">{speed_source or place}</s></column>
      <note>
        <s test="runs.mfu">MFU is against the dense peak at each run’s precision, with attention counted as {assumption.attention}.</s>
        <s test="listed.count below unswept.count">Earlier and smaller runs of the same work are in the sections that
          follow.</s>
        <s test="runs[speed_basis = 'stated']">{choose(runs[speed_basis = 'measured'], 'Some speeds are', 'The speeds are')}
          as stated, with no log behind them.</s>
        <s test="all.reference and not all.reference[difference != 'none']">
          Where NVIDIA has published a result for the same work, the speed is level with it.</s>
        <include name="errors-marked"/>
      </note>
    </table>
    <table from="all.run.all.input" test="all.run.count = 1" limit="20" small="yes" title="What the figures rest on"
           where="not column in 'step_time_min_s step_time_max_s step_time_sd_s step_time_mean_s max_power_w power_limit_w'
                  and not (column in 'tp pp cp ep' and it = 1)">
      <column heading="Figure" value="label"/>
      <column heading="Value" align="right">{it}</column>
      <column heading="Source"><s tone="muted">{place}<s>: {note}</s></s></column>
    </table>
    <chart name="roofline" from="most(sound[roof and bound != 'neither'], mfu)"
           test="not distinct(sound.accelerator).second and not decision"/>
  </section>
</template>
