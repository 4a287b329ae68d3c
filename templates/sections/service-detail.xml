<!-- The traffic of the current workload, and every way to serve it. -->
<template version="1">
  <section id="sizing" title="{choose(all.workload[question].second, name, 'The service')}: every way to serve it">
    <lead><include name="says-service-answer"/></lead>
    <include name="says-project"/>
    <p>
      A request has <s>{input_len} tokens in and</s> {output_len} out, so a month of {assumption.hours_per_month} has
      <s>{input_per_month|short} input and</s> {output_per_month|short} output tokens. An API charges for those. GPUs are
      sized for the peak<s test="peak_factor > 1">, which is {peak_factor|exact} the average,</s> and paid for round the clock.
    </p>
    <if test="it = summary.asked"><once name="first-sizing-chart"><chart name="volume" suffix="{id}"/></once></if>
    <else><chart name="volume" suffix="{id}"/></else>
    <let name="sizings" from="it.all.sizing" order="rank_cost, bill" limit="14"/>
    <let name="straddling" value="sizings.sweep.all.target.all.candidate[lower_ms or upper_rate].run"/>
    <let name="measured" value="distinct(straddling or sizings.sweep.tokens_per_s_per_gpu.sources.owner[kind_name = 'run'])"/>
    <table from="sizings" small="yes" title="On GPUs" flagged="not rank_cost"
           highlighted="it = workload.best_sizing and sizings.second">
      <column heading="Replica and offer">
        {sweep}<s tone="muted"><br/>{offer}</s>
        <s test="not replicas" tone="bad">; misses the latency target</s>
        <s test="available = 'no'" tone="bad">; too few on offer</s>
        <s test="lengths" tone="warning">; measured at other lengths</s>
      </column>
      <column heading="A replica’s output" value="replica_tokens_per_s"/>
      <column heading="Replicas" value="replicas"/>
      <column heading="GPUs" value="gpus"/>
      <column heading="In use" value="busy_share"/>
      <column heading="Per million output tokens" unit="" value="cost_per_mtok"/>
      <column heading="A month" unit="" align="right">{bill|short}</column>
      <note>
        A replica’s output is <s test="sizings.sweep.target">that at the latency target, </s>after downtime. GPUs are in the
        offer’s whole units.
        <s test="sizings.sweep[speed_basis = 'stated']">{choose(sizings.sweep[speed_basis = 'measured'], 'Some speeds are',
          'The speeds are')} stated, with no log behind them.</s>
        <s>Source: {cite(measured.speed_source)}.</s>
      </note>
    </table>
    <let name="bills" from="it.all.api_bill" order="cost_per_month" limit="10"/>
    <table from="bills" small="yes" title="By the token" highlighted="it = workload.best_api and bills.second">
      <column heading="API">{name}<s test="api.doubtful = 'yes'" tone="warning"> (doubtful)</s></column>
      <column heading="Input" unit="per million" align="right">{api.input_per_mtok|short}</column>
      <column heading="Output" unit="per million" align="right">{api.output_per_mtok|short}</column>
      <column heading="GPUs can be cheaper from" unit="requests a minute" align="right">
        <if test="gpus_never">never</if><else>{gpus_from}</else>
      </column>
      <column heading="and always are from" unit="requests a minute" align="right">{gpus_always_from}</column>
      <column heading="A month" unit="" align="right">{cost_per_month|short}</column>
      <note><s>Source: {cite(bills.place)}.</s></note>
    </table>
    <p test="answer = 'gpus' and best_api">
      Once the {best_sizing.gpus} GPUs are running, they stay cheaper than {best_api} while traffic averages over
      {best_api.matching_requests_per_minute} requests a minute, and they can carry up to
      {best_sizing.most_requests_per_minute}.
    </p>
  </section>
</template>
