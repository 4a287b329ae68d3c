<!-- The first page of a quarterly briefing: up to five conclusions, key figures and what moved. -->
<template version="1">
  <section id="summary" title="In brief">
    <let name="sound" value="all.run[flag != 'error']"/>
    <let name="duels" value="all.compare[saving and differs_in = 'accelerator' and flag != 'error']"/>
    <let name="largest" value="most(all.workload[not decision and not it.all.service.cost], best_cost)"/>
    <include name="let-metered"/>
    <include name="let-judged"/>
    <let name="hungriest" value="not decision and most(metered, energy_kwh)"/>
    <let name="bare" value="not (all.run or all.offer or all.collective)"/>
    <let name="chips" value="all.accelerator"/>
    <let name="served" value="sound[mode = 'serving' and tpot_p99_ms]"/>
    <let name="quickest" value="least(served, tpot_p99_ms)"/>
    <let name="mixed" value="all.workload[distinct(it.all.job.run.model).second]"/>
    <let name="gain" value="most(all.trend[over = 'date'], abs(change))"/>
    <include name="let-unswept"/>
    <let name="busiest" value="most(unswept[flag != 'error' and mfu &lt;= 1], mfu)"/>
    <let name="shown" value="busiest or most(sound, tokens_per_s) or sound.first"/>
    <let name="priced" value="all.offer[cost_per_gpu_hour]"/>
    <let name="cheapest" value="least(priced, cost_per_gpu_hour)"/>
    <let name="service" value="least(all.service, cost_per_mtok)"/>

    <tiles most="4">
      <include name="decision-tiles"/>
      <tile label="Since last quarter" detail="Change in the headline cost">{previous.change_share|signed}</tile>
      <tile from="most(duels, saving)" label="Speed-up to break even" detail="{other_name} against {base_name}">
        {break_even_speedup}
      </tile>
      <tile from="largest" label="{choose(best_job.always_on_cost, 'Cost, always on', 'Cost at full use')}"
            detail="{name}">{best_cost}</tile>
      <tile from="service" label="Per million output tokens" detail="At the latency target">{cost_per_mtok|short}</tile>
      <tile from="service" label="Cost at the target" detail="{workload}">{cost}</tile>
      <tile from="gain" label="Speed from software" detail="{first.date|month} to {last.date|month}">{change|signed}</tile>
      <tile from="sound[sound.count = 1]" label="{tokens_are|capital} a second" detail="{name}">{tokens_per_s|short}</tile>
      <tile test="all.run[flag = 'error']" label="Impossible {plural(all.run[flag = 'error'], 'run', 'runs')}" tone="bad"
            detail="Of {all.run.count} given">{all.run[flag = 'error'].count}</tile>
      <tile from="most(judged[verdict = 'upgrade' and saving > 0 and not decision], saving)" label="Saved by upgrading"
            detail="{name}" test="not service">{saving}</tile>
      <tile from="hungriest[households >= 1]" label="Homes for a year"
            detail="{choose(workload in mixed, run, workload)}">
        {households|short}
      </tile>
      <tile from="busiest[not mfu_condition]" label="Of peak arithmetic used" detail="{name}">{mfu}</tile>
      <tile from="busiest[mfu_condition]" label="Of peak used, {mfu_condition}" detail="{name}">{mfu}</tile>
      <tile from="service.sweep" label="Output tokens a second" detail="Per GPU, at the target">
        {tokens_per_s_per_gpu|short}
      </tile>
      <tile from="cheapest" test="not decision" label="{plural(priced, 'Per GPU-hour', 'The cheapest GPU-hour')}"
            detail="{name}">{cost_per_gpu_hour|short}</tile>
      <tile from="most(priced, cost_per_gpu_hour)" where="it != cheapest and not all.run and not decision"
            label="The dearest GPU-hour" detail="{name}">{cost_per_gpu_hour|short}</tile>
      <tile test="priced.second and not all.run and not decision" label="Offers compared">{priced.count}</tile>
      <tile from="most(served[served.second and not service], tokens_per_s)"
            label="Most output tokens a second" detail="{name}">{tokens_per_s|short}</tile>
      <tile from="quickest" test="not service" label="{plural(served, 'Per output token', 'Quickest output token')}, p99"
            detail="{name}">{tpot_p99_ms}</tile>
      <each from="all.offer[all.offer.count = 1]">
        <tile label="Per month" detail="For {gpus_per_unit} {plural(gpus_per_unit, 'GPU', 'GPUs')}">
          {cost_per_unit_month|short}
        </tile>
        <tile label="Purchase price per GPU">{capex_per_gpu}</tile>
        <tile label="Capital’s share of the cost">{capital_share}</tile>
      </each>
      <tile from="sound[sound.count = 1]" label="Step time">{step_time_s}</tile>
      <tile from="sound[sound.count = 1]" label="Samples a second">{samples_per_s|short}</tile>
    </tiles>

    <list numbered="yes" most="5">
      <include name="decision-summary"/>
      <item test="all.accept"><b>Acceptance.</b> <include name="says-limits"/></item>
      <item test="duels">
        <let name="best" value="most(duels, saving)"/>
        <let name="alike_duels" value="duels[other_name = best.other_name and base_name = best.base_name]"/>
        <let name="losing" value="alike_duels[saving below 0 and it != best]"/>
        <b>
          <if test="best.saving &lt;= 0">{best.other_name} does not earn its price.</if>
          <else test="losing">{best.other_name} earns its price only in some cases.</else>
          <else>{best.other_name} earns its price.</else>
        </b>
        <s from="best"><include name="says-comparison"/></s>
        <s from="least(losing[not failures], saving)">On {base_run.model} it runs {speedup} as fast, and costs
          {saving|abs} more.</s>
        <s from="least(losing[failures], saving)">Counting failures at {other_gpus} GPUs, it needs {break_even_speedup}, and
          {base_run.model} costs {saving|abs} more.</s>
      </item>
      <include name="conclusion-errors"/>
      <item from="gain[change >= 0.01 or change &lt;= -0.01]">
        <b>{sign(change, 'Software has cut the cost.', 'Speed has slipped over time.', '')}</b>
        <include name="says-software"/>
      </item>
      <item from="service"><b>Serving.</b> <include name="says-service"/></item>
      <item test="judged and not decision and (judged.second or not duels)">
        <b><include name="says-upgrades"/></b>
        <s from="most(judged, saving)">{name} costs {saving|abs} {sign(saving, 'less', 'more', 'more')} on
          {upgrade_job.accelerator.short_name} than on {base.short_name}.</s>
      </item>
      <item from="largest">
        <b>{choose(all.workload[best_cost].second and not mixed, 'The largest job.', 'What the work costs.')}</b> <include name="says-job"/>
        <s from="best_job[households >= 1]">Its electricity would supply {households} for a year.</s>
      </item>
      <include name="conclusion-claims"/>
      <item from="most(all.workload[best_cost and it != largest and largest], best_cost)" test="not duels and not judged">
        <b>{choose(mixed, 'Other work.', 'The next largest.')}</b> <include name="says-job"/>
      </item>
      <item from="least(all.reference[flag != 'error' and speed_change below -0.05 and run.provider], relative)">
        <b>A provider is short of the reference.</b> <include name="says-reference"/>
      </item>
      <item from="least(all.compare[flag != 'error'], payback_months)">
        <b>Buying pays back in {payback_months}.</b> That is {other_offer} against {base_offer}, at full use.
      </item>
      <item from="shown" test="busiest or not service">
        <b>{plural(sound, 'Speed.', choose(busiest, 'The best use of the hardware.', choose(tokens_per_s, 'The most throughput.',
          'Speed.')))}</b>
        {name} reaches <include name="run-rate"/><s>, using {mfu} of the GPUs’ peak arithmetic</s><s> {mfu_condition}</s>.
      </item>
      <item from="largest.best_job[not all.workload.second]">
        <b>A million {run.tokens_are}</b> cost {cost_per_mtok|short}<s>, and use {kwh_per_mtok} at the meter</s>.
      </item>
      <item from="least(all.trend[over = 'gpus'], change)">
        <b>{plural(all.trend[over = 'gpus'], 'Scaling.', 'Scaling, at its worst.')}</b> <include name="says-scaling"/></item>
      <item from="least(all.offer[not it.all.option[feasible = 'no']], capital_per_gpu_hour and cost_per_gpu_hour)">
        <b>The cost of owning.</b> <include name="says-ownership"/>
      </item>
      <each from="all.offer[all.offer.count = 1 and capital_share]">
        <item>
          <b>{choose(capital_share > 0.5, 'Capital is most of it.', 'Running it is most of it.')}</b>
          {capex} for {gpus_per_unit} {plural(gpus_per_unit, 'GPU', 'GPUs')}, spread over {life_years} at
          {assumption.discount_rate|exact}, is {capital_share} of the cost.
        </item>
        <item>
          <b>Electricity is {electricity_share} of it.</b> Each GPU draws {facility_w_per_gpu} at the meter, at
          {assumption.electricity_per_kwh}.
        </item>
      </each>
      <item from="cheapest[kind != 'buy']" test="not all.job.cost and not decision">
        <b>{plural(priced, 'The hourly cost.', 'The lowest hourly cost.')}</b> {name} costs {cost_per_gpu_hour}<s
        test="expired">, but its quote has expired</s>.
      </item>
      <item from="quickest[served.second and not service]">
        <b>Latency.</b> {name} is the quickest, at {tpot_p99_ms} a token for 99% of requests.
        <s from="most(served, tokens_per_s)" where="it != quickest">The run with the most output takes
          {tpot_p99_ms}.</s>
      </item>
      <item from="hungriest[not largest]"><b>Energy.</b> <include name="says-homes"/></item>
      <include name="conclusion-warning"/>
      <include name="conclusion-network"/>
      <each from="chips[bare and it = chips.first]">
        <let name="strongest" value="most(chips, dense_bf16_tflops)"/>
        <let name="roomiest" value="most(chips, memory_gb)"/>
        <item>
          <b>Arithmetic.</b> {choose(chips.second, 'The highest', 'The')} dense BF16 peak is {strongest.dense_bf16_tflops},
          on {list(chips[dense_bf16_tflops = strongest.dense_bf16_tflops].short_name, 3)}.
        </item>
        <item>
          <b>Memory.</b> {choose(chips.second, 'The largest', 'It')} is {roomiest.memory_gb}, on
          {list(chips[memory_gb = roomiest.memory_gb].short_name, 3)}.
        </item>
      </each>
      <item kind="model" where="bare" order="-params" limit="2">
        <b>{name}</b> has {params|short} parameters<s test="architecture = 'mixture of experts'">, of which each token uses
        {active_params|short}</s>.
      </item>
      <item test="bare and (chips or all.model)">
        <b>Nothing here was measured.</b> Add a benchmark log for speed, and a quote or a price list for cost.
      </item>
      <item test="all.offer and not all.run and not decision">
        <b>No speeds were given,</b> so these are the costs of hours, not of work. Add a benchmark log to see what a
        job would cost.
      </item>
      <item test="not all.offer and all.run">
        <b>No prices were given.</b> Add a quote or a price list to see what the work would cost.
      </item>
    </list>

    <p test="bare and not (chips or all.model or all.claim)">
      The inputs hold no run and no offer, so there is nothing to conclude yet.
    </p>

    <include name="since-last-quarter"/>
    <include name="plain-chart"/>
  </section>
</template>
