<!-- Page 1 for the current workload, a service. -->
<template version="1">
  <let name="best" value="best_sizing"/>
  <let name="rival" value="least(it.all.sizing[accelerator != best.accelerator], rank_cost)"/>
  <lead><include name="says-service-answer"/></lead>
  <tiles most="4">
    <tile from="best" label="GPUs needed" detail="{accelerator.short_name}, as {replicas} {plural(replicas, 'replica', 'replicas')}">
      {gpus}
    </tile>
    <tile label="A month on GPUs" detail="{best.offer.short_name}">{gpu_bill|short}</tile>
    <tile label="A month by the token" detail="{best_api}">{api_bill|short}</tile>
    <tile test="answer = 'gpus'" label="Saved by using GPUs" detail="{saving_per_month|short} a month">{saving_share}</tile>
    <tile test="answer = 'api'" label="Saved by using the API" detail="{saving_per_month|short} a month">{saving_share}</tile>
    <tile test="not best_api" label="Per million output tokens" detail="With idle time">{best.cost_per_mtok|short}</tile>
    <tile test="not best_api" label="Room to grow to" detail="Requests a minute">{best.most_requests_per_minute}</tile>
  </tiles>
  <once name="first-sizing-chart"><chart name="volume" suffix="{id}"/></once>
  <list numbered="yes" most="5">
    <item from="best">
      <b>The size.</b> The peak is {workload.peak_requests_per_minute|exact} requests a minute, or
      {workload.peak_tokens_per_s|short} output tokens a second. One replica, which is {sweep}, gives {replica_tokens_per_s|short}<s test="sweep.target"> within the latency
      target</s>, so it takes {replicas}<s test="workload.spare_replicas > 0">, counting {workload.spare_replicas|words}
      {plural(workload.spare_replicas, 'spare', 'spares')}</s>.
      <s test="gpus > working_gpus">That is {working_gpus} GPUs, and the smallest order that has them is {gpus}.</s>
      <s test="sweep.speed_basis = 'stated'">That speed is stated, with no log behind it.</s>
      <s>The offer binds for {offer.term_months}.</s>
      <s test="offer.kind = 'buy'">These GPUs are bought, and the bill spreads their price over {offer.life_years}.</s>
      <s test="offer.setup > 0">Setting up costs {offer.setup} more, once.</s>
    </item>
    <item from="best_api[gpus_from or gpus_never]"><b>Where it turns.</b> <include name="says-crossing"/></item>
    <item from="rival">
      <b>The next best GPU.</b> {gpus} × {accelerator.short_name}<s> from {offer.provider}</s> would cost
      {bill|short} a month<s test="premium > 0">, which is {premium} more</s>.
    </item>
    <item test="best and best_api">
      <b>Not compared.</b> The bills leave out the work of running a service<s test="best.offer.fixed_per_month > 0"> beyond
      the offer’s fixed costs</s>, and an API’s latency, rate limits and discounts for cached prompts.
    </item>
  </list>
</template>
