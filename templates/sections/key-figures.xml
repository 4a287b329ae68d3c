<!-- The tiles of a quarterly briefing, the most telling first. Those that the briefing has no figure for drop out. -->
<template version="1">
  <include name="let-metered"/>
  <include name="let-judged"/>
  <let name="service" value="least(all.service[not workload.months], cost_per_mtok)"/>
  <let name="only_run" value="highlights.fastest_run[not all.run[flag != 'error'].second]"/>
  <let name="broken" value="all.run[flag = 'error']"/>
  <let name="served" value="all.run[flag != 'error' and mode = 'serving' and tpot_p99_ms and not all.service.cost_per_mtok]"/>
  <let name="priced" value="all.offer[cost_per_gpu_hour and not decision]"/>

  <include name="decision-tiles"/>
  <tile label="Since last quarter" detail="Change in the headline cost">{previous.change_share|signed}</tile>
  <tile from="highlights.comparison" label="Speed-up to break even" detail="{other_name} against {base_name}">
    {break_even_speedup}
  </tile>
  <tile from="highlights.dearest_work[not decision and (months or not it.all.service.cost)]" detail="{name}"
        label="{choose(best_job.always_on_cost, 'Cost, always on', 'Cost at full use')}">{best_cost}</tile>
  <tile from="service" label="Per million output tokens" detail="At the latency target">{cost_per_mtok|short}</tile>
  <tile from="service" label="Cost at the target" detail="{workload}">{cost}</tile>
  <tile from="highlights.software[difference != 'none']" label="Speed on the same hardware"
        detail="{first.date|month} to {last.date|month}">{change|signed}</tile>
  <tile from="only_run" label="{tokens_are|capital} a second" detail="{name}">{tokens_per_s|short}</tile>
  <tile test="broken" label="Impossible {plural(broken, 'run', 'runs')}" detail="Of {all.run.count} given" tone="bad">
    {broken.count}
  </tile>
  <tile from="most(judged[verdict = 'upgrade' and saving > 0], saving)" test="not decision and not service"
        label="{choose(has_base, 'Saved by upgrading from', 'Saved against')} {base.short_name}" detail="{name}">{saving}</tile>
  <tile from="most(metered[households >= 1], energy_kwh)" test="not decision" label="Homes for a year"
        detail="{choose(distinct(workload.all.job.run.model).second, run, workload)}">{households|short}</tile>
  <tile from="highlights.efficient_run[not mfu_condition]" label="Of peak compute used" detail="{name}">{mfu}</tile>
  <tile from="highlights.efficient_run" label="Of peak used, {mfu_condition}" detail="{name}">{mfu}</tile>
  <tile from="service.sweep" label="Output tokens a second" detail="Per GPU, at the target">
    {tokens_per_s_per_gpu|short}
  </tile>
  <tile from="least(priced, cost_per_gpu_hour)" label="{plural(priced, 'Per GPU-hour', 'Cheapest GPU-hour')}"
        detail="{name}">{cost_per_gpu_hour|short}</tile>
  <if test="priced.second and not all.run">
    <tile from="most(priced, cost_per_gpu_hour)" where="it != least(priced, cost_per_gpu_hour)" label="Dearest GPU-hour"
          detail="{name}">{cost_per_gpu_hour|short}</tile>
    <tile label="Offers compared">{priced.count}</tile>
  </if>
  <tile from="most(served[served.second], tokens_per_s)" label="Most output tokens a second" detail="{name}">
    {tokens_per_s|short}
  </tile>
  <tile from="least(served, tpot_p99_ms)" label="{plural(served, 'Per output token', 'Quickest output token')}, p99"
        detail="{name}">{tpot_p99_ms}</tile>
  <each from="all.offer[not all.offer.second]">
    <tile label="Per month" detail="For {gpus_per_unit} {plural(gpus_per_unit, 'GPU', 'GPUs')}">
      {cost_per_unit_month|short}
    </tile>
    <tile label="Purchase price per GPU">{capex_per_gpu}</tile>
    <tile label="Capital’s share of the cost">{capital_share}</tile>
  </each>
  <tile from="only_run" label="Step time">{step_time_s}</tile>
  <tile from="highlights.fastest_run[only_run or not tokens_per_s]" label="Samples a second" detail="{name}">
    {samples_per_s|short}
  </tile>
</template>
