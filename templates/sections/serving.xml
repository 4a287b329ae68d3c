<!-- Throughput against latency, and the cost at a latency target. -->
<template version="1">
  <section id="serving" title="Serving">
    <let name="runs" kind="run" where="mode = 'serving' and (tpot_p50_ms or tpot_p99_ms or ttft_p50_ms or ttft_p99_ms)"
         order="choose(all.run.count > 24, it.all.point[frontier = 'yes'] and 0, 0),
                -choose(all.run.count > 24, tokens_per_s_per_gpu or tokens_per_s, 1)" limit="24"/>
    <let name="service" value="least(all.service[not workload.months], cost_per_mtok)"/>
    <let name="quickest" value="least(all.run[mode = 'serving' and flag != 'error'], tpot_p99_ms)"/>
    <if test="service"><lead from="service"><include name="says-service"/></lead></if>
    <else test="all.sizing[sweep.target].replicas">
      <lead from="most(all.sizing[replicas and sweep.target].sweep, tokens_per_s_per_gpu)">
        {name} gives the most output for each GPU within the latency target: {tokens_per_s_per_gpu|short} tokens a second.
      </lead>
    </else>
    <else test="all.sweep and not all.sweep[met = 'yes']">
      <lead>No measured set-up meets the latency target, so there is no cost to give.</lead>
    </else>
    <else>
      <lead from="quickest">
        {name} <s test="runs.second">is the quickest: it</s> takes at most {tpot_p99_ms} a token for 99% of requests.
      </lead>
      <lead test="runs and not runs[flag != 'error']">No latency can be relied on: every run that gives one has an error.</lead>
    </else>
    <chart name="frontier"/>
    <table kind="sweep" where="target" order="workload.position, -tokens_per_s_per_gpu" limit="12" small="yes" group="{workload}"
           title="At the latency target" flagged="met = 'no'">
      <column heading="Set-up" value="name"/>
      <column heading="Target"><s from="it.all.target">{latency}: {limit_ms}<br/></s></column>
      <column heading="Output per GPU" value="tokens_per_s_per_gpu">not met</column>
      <column heading="Cheapest offer" value="least(it.all.service, cost_per_mtok).offer"/>
      <column heading="Per million output tokens" unit="" value="least(it.all.service, cost_per_mtok).cost_per_mtok"/>
      <note>Interpolated between the measured points on either side of the target, never beyond them.<s test="all.service"> At full use.</s></note>
    </table>
    <if test="runs.mfu"><include name="explain-mfu"/></if>
    <table from="runs" order="choose(concurrency, setup, none), concurrency, position" small="yes" flagged="flag = 'error'" title="Latency">
      <column heading="Run"><include name="marked-name"/></column>
      <column heading="Users at once" value="concurrency"/>
      <column heading="Requests" value="requests" varied="yes" test="not runs.concurrency"/>
      <column heading="Tokens in" unit="" value="input_len" varied="yes" test="not runs.concurrency"/>
      <column heading="Output" value="tokens_per_s"/>
      <column heading="First token" unit="median, ms" value="ttft_p50_ms"/>
      <column heading="First token" unit="p99, ms" value="ttft_p99_ms"/>
      <column heading="Per token" unit="median, ms" value="tpot_p50_ms"/>
      <column heading="Per token" unit="p99, ms" value="tpot_p99_ms"/>
      <column heading="MFU" value="mfu" test="not runs.mfu_condition"/>
      <column heading="MFU" align="right" test="runs.mfu_condition">{mfu}<s tone="muted"> {mfu_condition}</s></column>
      <column heading="Source" test="not runs.speed_source"><s tone="muted">{tokens_per_s.place}</s></column>
      <note>99% of requests are at least as quick as p99. <include name="errors-marked"/> <include name="speed-source"/></note>
    </table>
  </section>
</template>
