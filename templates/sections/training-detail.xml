<!-- Every job of the current workload, a training run, and the published runs behind its estimates. -->
<template version="1">
  <let name="jobs" from="it.all.job" order="rank_cost, cost" limit="15"/>
  <section id="sizing" title="{choose(all.workload[question].second, name, 'The run')}: size and cost">
    <lead><include name="says-training-answer"/></lead>
    <include name="says-project"/>
    <if test="it != summary.asked or jobs.count > 5 or jobs.count > distinct(jobs.accelerator).count">
      <include name="training-table"/>
    </if>
    <else><once name="first-sizing-table"><include name="training-table"/></once></else>
    <if test="it = summary.asked"><once name="first-sizing-chart"><chart name="training-costs" suffix="{id}"/></once></if>
    <else><chart name="training-costs" suffix="{id}"/></else>
    <p test="days and not gpus">
      Each size is the fewest whole units that hold the model and finish in {days}. It takes a GPU to be as fast in a
      large job as in a small one, but for failures.
    </p>
    <let name="sources" from="it.all.estimate.all.published" order="estimate.position, mfu" limit="30"/>
    <p test="sources">
      The typical speed is the median of the published runs below. The range spans them all, and reaches at least 25%
      below the median and 10% above it; or with fewer than three runs to go on, 40% below and 25% above.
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
