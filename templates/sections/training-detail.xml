<!-- Every job of the current workload, a training run, and the published runs behind its estimates. -->
<template version="1">
  <let name="jobs" from="it.all.job" order="rank_cost, cost" limit="15"/>
  <let name="is_on_page_1" value="it = summary.asked and not decision and not plan and briefing.template = 'quarterly'"/>
  <let name="has_more" value="it.all.job.count > 5 or it.all.job.count > distinct(it.all.job.accelerator).count"/>
  <section id="sizing" title="{choose(all.workload[question].second, name, 'The run')}: size and cost"
           test="not is_on_page_1 or has_more or it.all.estimate.all.published">
    <lead><include name="says-training-answer"/></lead>
    <if test="not is_on_page_1 or has_more"><include name="training-table"/></if>
    <chart name="training-costs" suffix="{id}" test="not is_on_page_1"/>
    <p test="days and not gpus">
      Each size is the fewest whole units that hold the model and finish in {days}. It takes a GPU to be as fast in a
      large job as in a small one, but for failures.
    </p>
    <let name="sources" from="it.all.estimate.all.published" order="estimate.position, mfu" limit="30"/>
    <p test="sources">
      The typical speed is the median of the published runs below. The range spans them all, and reaches at least a quarter
      below the median and a tenth above it.
      <s test="not sources.estimate.counts_attention">The model’s shape or sequence length is not given, so attention is
        left out of the arithmetic, for it and for the published runs alike.</s>
    </p>
    <table from="sources" small="yes" title="The published runs"
           group="{estimate} in {estimate.precision_name}: an estimated MFU of {estimate.mfu}, from {estimate.slow_mfu} to {estimate.fast_mfu}">
      <column heading="Run" value="name"/>
      <column heading="Tokens per GPU" unit="per s" value="tokens_per_s_per_gpu"/>
      <column heading="MFU" value="mfu"/>
      <column heading="Source"><s tone="muted">{place}</s></column>
    </table>
  </section>
</template>
