<!-- The conclusions of a quarterly briefing, the most telling first. The console prints the first two. -->
<template version="1">
  <include name="let-metered"/>
  <include name="let-judged"/>
  <let name="service" value="least(all.service[not workload.months], cost_per_mtok)"/>
  <let name="work" value="highlights.dearest_work[not decision and (months or not it.all.service.cost)]"/>
  <let name="served" value="all.run[flag != 'error' and mode = 'serving' and tpot_p99_ms and not all.service.cost_per_mtok]"/>
  <let name="priced" value="all.offer[cost_per_gpu_hour]"/>

  <include name="decision-summary"/>
  <item test="all.accept"><b><include name="says-limits"/></b> <include name="says-failed-limits"/></item>
  <item from="highlights.comparison">
    <b>
      <if test="highlights.earns_price = 'no'">{other_name} does not earn its price.</if>
      <else test="highlights.earns_price = 'sometimes'">{other_name} earns its price only in some cases.</else>
      <else>{other_name} earns its price.</else>
    </b>
    It must run {break_even_speedup} as fast as {base_name} to break even<s test="failures">, counting failures</s>.
    <if test="base_run.model">On {base_run.model}</if><else>Here</else> it runs {speedup} as fast, so
    <include name="says-saving"/>.
    <s from="highlights.loss">On {base_run.model} it runs {speedup} as fast, and costs {saving|abs} more.</s>
    <s from="highlights.loss_with_failures">Once failures at {other_gpus} GPUs are counted, it needs {break_even_speedup},
      and {base_run.model} costs {saving|abs} more.</s>
  </item>
  <include name="conclusion-errors"/>
  <item test="usage.gpu_kwh and not usage.gpu_hours"><b>Energy.</b> <include name="says-use-energy"/></item>
  <item test="usage.gpu_hours"><b>What we used.</b> <include name="says-use"/> <include name="says-trend"/></item>
  <item test="spend"><b>What we paid.</b> <include name="says-spend"/></item>
  <item from="highlights.software[difference != 'none']">
    <b>{sign(change, 'Software has cut the cost.', 'Speed has slipped over time.', '')}</b>
    <include name="says-software"/>
  </item>
  <item from="service"><b>Serving.</b> <include name="says-service"/></item>
  <item test="judged and not decision and not service and (judged.second or not highlights.comparison)">
    <b><include name="says-upgrades"/></b>
    <s from="most(judged, saving)">{name} costs {saving|abs} {sign(saving, 'less', 'more', 'more')} on
      {upgrade_job.accelerator.short_name} than on {base.short_name}.</s>
  </item>
  <item from="work">
    <include name="says-cost-of-work"/>
    <s from="best_job[households >= 1]">It would use as much electricity as {households} {plural(households, 'does', 'do')}
      in a year.</s>
  </item>
  <item from="least(all.job[in_time = 'no' and busy_share and not decision], busy_share)">
    <b>{gpus} × {accelerator.short_name} cannot carry the load.</b> {workload} would take {days}, and has
    {workload.months}.
  </item>
  <include name="conclusion-claims"/>
  <item from="highlights.second_work[not decision and (months or not it.all.service.cost)]"
        test="not highlights.comparison and not judged"><include name="says-cost-of-work"/></item>
  <item from="highlights.shortfall"><b>A provider falls short of the reference.</b> <include name="says-reference"/></item>
  <item from="least(all.compare[flag != 'error'], payback_months)">
    <b>Buying pays back in {payback_months}.</b> That compares {other_offer} with {base_offer}, if the GPUs are always
    in use.
  </item>
  <item from="highlights.efficient_run or highlights.fastest_run[not all.service.cost_per_mtok]">
    <b>{choose(all.run.second or accelerator and model, name, 'The run')} reaches <include name="run-rate"/>.</b>
    <s>That uses {mfu} of the GPUs’ peak compute<s> {mfu_condition}</s><s
      test="it = highlights.efficient_run and all.run[mfu and flag != 'error' and not in_sweep].second">, the most of any
      run</s>.</s>
  </item>
  <item from="work.best_job[not all.workload.second]">
    <b>A million {run.tokens_are} cost {cost_per_mtok|short}.</b> <s>They use {kwh_per_mtok} of electricity.</s>
  </item>
  <item from="least(all.trend[over = 'gpus'], change)">
    <b>Scaling is {relative} efficient<s test="all.trend[over = 'gpus'].second"> at worst</s>.</b>
    <include name="says-scaling"/>
  </item>
  <item from="least(all.offer[not it.all.option[feasible = 'no']], capital_per_gpu_hour and cost_per_gpu_hour)">
    <b>Owning costs {cost_per_gpu_hour} at full use.</b> With {name}, {capital_per_gpu_hour|short} of that is capital
    and {running_per_gpu_hour|short} is running costs.
  </item>
  <each from="all.offer[not all.offer.second and capital_share]">
    <item>
      <b>Capital is {capital_share} of the cost.</b> The price of {capex} for {gpus_per_unit}
      {plural(gpus_per_unit, 'GPU', 'GPUs')} is spread over {life_years}, at {assumption.discount_rate|exact} a year.
    </item>
    <item>
      <b>Electricity is {electricity_share}.</b> Each GPU draws {facility_w_per_gpu} with its share of the server and the
      cooling, at {assumption.electricity_per_kwh}.
    </item>
  </each>
  <item from="least(priced, cost_per_gpu_hour)" where="kind != 'buy'" test="not all.job.cost and not decision">
    <b>{name} costs {cost_per_gpu_hour}.</b> <s test="priced.second">That is the lowest of the {priced.count|words}
    offers.</s> <s test="expired">Its quote has expired.</s>
  </item>
  <item from="least(served[served.second], tpot_p99_ms)" as="quickest">
    <b>{name} answers quickest,</b> at {tpot_p99_ms} a token for 99% of requests.
    <s from="most(served, tokens_per_s)" where="it != quickest">The run with the most output takes {tpot_p99_ms}.</s>
  </item>
  <item from="most(metered, energy_kwh)" test="not work and not decision"><b>Energy.</b> <include name="says-homes"/></item>
  <include name="conclusion-warning"/>
  <include name="conclusion-network"/>
  <item test="all.offer and not all.run and not decision">
    <b>These are the costs of hours, not of work,</b> because no benchmark says how fast each GPU is.
  </item>
  <item test="all.run and not all.offer"><b>The work is not priced,</b> because the inputs hold no quote or price list.</item>

  <if test="not (all.run or all.offer or all.collective or usage or spend)">
    <item from="most(all.accelerator, dense_bf16_tflops)" as="strongest">
      <b>{choose(all.accelerator.second, 'The highest', 'The')} dense BF16 peak is {dense_bf16_tflops},</b> on
      {list(all.accelerator[dense_bf16_tflops = strongest.dense_bf16_tflops].short_name, 3)}.
    </item>
    <item from="most(all.accelerator, memory_gb)" as="roomiest">
      <b>{choose(all.accelerator.second, 'The largest', 'The')} memory is {memory_gb},</b> on
      {list(all.accelerator[memory_gb = roomiest.memory_gb].short_name, 3)}.
    </item>
    <item kind="model" order="-params" limit="2">
      <b>{name}</b> has {params|short} parameters<s test="architecture = 'mixture of experts'">, of which each token uses
      {active_params|short}</s>.
    </item>
    <item test="all.accelerator or all.model">
      <b>Nothing here was measured or priced.</b> The inputs hold no benchmark log, quote or price list.
    </item>
    <item test="not (all.accelerator or all.model or all.claim)">
      The inputs hold no run and no offer, so there is nothing to conclude yet.
    </item>
  </if>
</template>
