<!-- What a build prints before its findings: the answer, and then the figures behind it. -->
<template version="1">
  <p>{briefing.title}</p>
  <if test="plan">
    <p from="plan">The plan has a present cost of {present_cost}<s test="saving != 0">, {saving|abs}
      {sign(saving, 'less', 'more', '')} than doing nothing</s>.</p>
    <p>Weighted by the scenarios' chances it is {plan.expected_cost}.</p>
    <p test="plan.gap">It is proved to be <s test="plan.gap > 0">within {plan.gap} of</s> the best.</p>
    <let name="signed" value="all.supply.now[units > 0]"/>
    <section title="Decide by {plan.decide_by}">
      <list>
        <item from="signed">Order {units} x {offer} ({gpus} {plural(gpus, 'GPU', 'GPUs')}), {order_value}</item>
        <item kind="holding" where="sold > 0">Sell {sold} x {name}, {proceeds}</item>
        <item test="not signed and not all.holding[sold > 0]">Order nothing now</item>
      </list>
    </section>
    <let name="rows" kind="order" where="units > 0 and placed > 0" order="placed" limit="4"/>
    <section title="Later, as things stand">
      <list>
        <item from="rows">{sign_by|month}: {units} x {offer} ({gpus} {plural(gpus, 'GPU', 'GPUs')}), {order_value}</item>
        <item>... and {rows.more} more</item>
      </list>
    </section>
  </if>
  <else test="decision.best">
    <p>Recommended: {decision.best}, at a present cost of {decision.best.present_cost}<s
      test="decision.too_close = 'yes'"> (too close to call)</s>.</p>
  </else>
  <else test="decision"><p>No option is feasible.</p></else>
  <else test="briefing.template = 'benchmark' and all.check"><p><include name="says-verdict"/></p></else>
  <else test="not summary.asked"><list most="2"><include name="conclusions"/></list></else>
  <include name="sizing-console"/>
  <p test="outturn"><include name="says-outturn"/></p>

  <let name="rows" kind="accept" order="status = 'fail'" limit="8"/>
  <section title="Acceptance">
    <list>
      <item from="rows">{name}: <s>{actual}, </s>{status}</item>
      <item>... and {rows.more} more</item>
    </list>
  </section>

  <section title="Routine checks" test="briefing.template = 'benchmark'">
    <list><item kind="check" where="subject">{name}: <include name="says-check"/></item></list>
    <p test="all.check.subject and not all.accept">For a pass or a fail, list your limits under 'accept' in briefing.yaml.</p>
  </section>

  <let name="rows" kind="option" order="feasible = 'yes', present_cost" limit="8"/>
  <section title="Options">
    <list>
      <item from="rows">
        {name}: <s>{present_cost} present cost, </s>
        <if test="order_value > 0">an order of {order_value}</if><else>nothing to sign for</else><s
          test="ruled_out_by">, ruled out: <include name="says-blocker"/></s>
      </item>
      <item>... and {rows.more} more</item>
    </list>
  </section>

  <let name="rows" kind="workload" where="best_job and not question and (months or not it.all.service.cost)" limit="8"/>
  <section title="Workloads">
    <list>
      <each from="rows">
        <item from="least(it.all.job[offer = decision.best.offer and flag != 'error'], cost) or best_job">
          {workload}: <s>{always_on_cost} always on, or by use</s> {cost}<s test="decision"> with {offer}</s><s>, {days}</s><s>,
          {cost_per_mtok}</s><s test="households >= 1">, {households} for a year</s>
        </item>
      </each>
      <item>... and {rows.more} more</item>
    </list>
  </section>

  <let name="rows" kind="service" where="cost_per_mtok and not workload.months" order="cost_per_mtok" limit="8"/>
  <section title="Serving costs">
    <list>
      <item from="rows">{name}: {cost_per_mtok} at the latency target<s>, {cost} in all</s></item>
      <item>... and {rows.more} more</item>
    </list>
  </section>

  <let name="rows" kind="run" order="choose(concurrency, setup, none), concurrency" limit="8"
       where="tokens_per_s_per_gpu or tokens_per_s or samples_per_s or step_time_s or time_to_train_s or mfu"/>
  <section title="Runs">
    <list>
      <item from="rows">
        {name}:
        <if test="tokens_per_s_per_gpu">{tokens_per_s_per_gpu} per GPU</if>
        <else test="tokens_per_s">{tokens_per_s} in all</else>
        <else test="samples_per_s">{samples_per_s} in all<s test="gpus > 1">, {samples_per_s_per_gpu} per GPU</s></else>
        <else test="step_time_s">{step_time_s} a step</else>
        <else test="time_to_train_s">{time_to_train_s} to train</else>
        <else>no rate</else><s>, MFU {mfu}</s><s>, {mfu_condition}</s><s>, {joules_per_token}</s><s>, see {flag}</s>
      </item>
      <item>... and {rows.more} more</item>
    </list>
  </section>

  <let name="rows" kind="offer" where="cost_per_gpu_hour" order="cost_per_gpu_hour" limit="8"/>
  <section title="Offers" test="not decision and not plan">
    <list>
      <item from="rows">{name}: {cost_per_gpu_hour}</item>
      <item>... and {rows.more} more</item>
    </list>
  </section>
</template>
