<!-- Wording that several sections share. Each is about the current item, unless it says what it needs. -->
<template version="1">
  <define name="marked-name">{name}<s test="flag = 'error'" tone="bad"> (error)</s></define>

  <define name="run-name">{choose(all.run.second, name, 'The run')}</define>

  <define name="run-size">{gpus} × {accelerator.short_name}</define>

  <define name="run-rate">
    <if test="tokens_per_s">{tokens_per_s|short} {tokens_are} a second</if>
    <else test="tokens_per_s_per_gpu">{tokens_per_s_per_gpu|short} {tokens_are} a second on each GPU</else>
    <else test="samples_per_s">{samples_per_s|short} samples a second</else>
    <else>a pace of one step every {step_time_s}</else>
  </define>

  <!-- These need `runs`, a list. -->
  <define name="speed-source">
    <s>Source: {cite(runs.speed_source)}.</s>
  </define>
  <define name="errors-marked">
    <s test="runs[flag = 'error']">A run marked (error) cannot be true as stated, and is kept out of every ranking: see
      Findings.</s>
  </define>

  <!-- Where there is a sweep, the runs with a latency are shown under Serving instead. -->
  <define name="let-unswept">
    <let name="unswept" value="all.run[not in_sweep]"/>
  </define>

  <define name="explain-mfu">
    <once name="mfu">
      <p>MFU (model FLOPs utilisation) is the share of a GPU’s peak compute that goes into useful work on the model. The
        higher it is, the more each paid hour buys.</p>
    </once>
  </define>
  <define name="explain-goodput">
    <once name="goodput">
      <p><include name="goodput-is"/></p>
    </once>
  </define>
  <define name="goodput-is">
    Goodput is the share of paid time that becomes useful work, after downtime, failures and saving checkpoints.
  </define>

  <define name="power-basis">
    <if test="power_basis = 'measured'">measured</if>
    <else test="power_basis = 'stated'">stated</else>
    <else test="power_basis">rated</else>
  </define>

  <define name="says-saving">
    <if test="difference = 'none'">the same work costs about the same</if>
    <else>the same work costs {saving|abs} {sign(saving, 'less', 'more', '')}</else>
  </define>

  <define name="says-comparison">
    {other_name} must run {break_even_speedup} as fast as {base_name} to break even<s test="failures">, counting
    failures</s>. <s test="differs_in = 'accelerator'">On {base_run.model}</s><s test="differs_in != 'accelerator' or not
    base_run.model">Here</s> it runs {speedup} as fast, so <include name="says-saving"/>.
  </define>

  <!-- Of a job, where its speed was not measured. -->
  <define name="says-guess">
    <s test="speed_is = 'stated'">The speed is stated, with no log behind it.</s>
    <s test="speed_is = 'estimated'">The speed is an estimate, from published runs.</s>
  </define>

  <define name="says-job">
    <if test="best_job.always_on_cost">{name} costs {best_cost} for {months}, always on, with {best_job.offer}.</if>
    <else>
      {name}<s test="distinct(it.all.job.run.model).second"> ({best_job.run.model})</s> costs {best_cost}<s
      test="not mentions(name, tokens)"> for {tokens|short} {tokens_are}</s><s
      test="not tokens and not mentions(name, samples)"> for {samples}</s> with {best_job.offer}<s>, and takes {best_days} on {best_job.gpus}
      {plural(best_job.gpus, 'GPU', 'GPUs')}</s>.
    </else>
    <s from="best_job"><include name="says-guess"/></s>
  </define>

  <!-- The same, as a conclusion with the cost in bold. -->
  <define name="says-cost-of-work">
    <b>{name}<s test="distinct(it.all.job.run.model).second"> ({best_job.run.model})</s> costs {best_cost}.</b>
    <if test="best_job.always_on_cost">That is for {months}, always on, with {best_job.offer}.</if>
    <else>
      That is <s test="not mentions(name, tokens)">for {tokens|short} {tokens_are}</s><s
      test="not tokens and not mentions(name, samples)">for {samples}</s> with {best_job.offer}<s>, and takes {best_days} on
      {best_job.gpus} {plural(best_job.gpus, 'GPU', 'GPUs')}</s>.
    </else>
    <s from="best_job"><include name="says-guess"/></s>
  </define>

  <!-- For each workload and model, its cheapest job or with no prices its most frugal. -->
  <define name="let-metered">
    <let name="metered" kind="job" order="it = workload.best_job, energy_kwh" distinct="workload, run.model"
         where="energy_kwh and flag != 'error' and (rank_cost or not workload.best_job)"/>
  </define>

  <define name="says-homes">
    {workload}<s test="distinct(workload.all.job.run.model).second"> ({run.model})</s> uses {energy_kwh} of electricity<s
    test="not rank_cost and workload.all.job[energy_kwh].second"> on its most frugal run</s><s test="households >= 1">, as much
    as {households} {plural(households, 'uses', 'use')} in a year</s><s>, and emits {tco2e}</s>.
  </define>

  <define name="says-software">
    <if test="difference = 'none'">{name} runs as fast in {last.date|month} as in {first.date|month}.</if>
    <else>
      {name} runs {change|abs} {sign(change, 'faster', 'slower', '')} in {last.date|month} than in {first.date|month},
      on the same hardware, so the same work costs {cost_change|abs} {sign(cost_change, 'more', 'less', '')}.
    </else>
  </define>

  <define name="says-scaling">
    From {first.gpus} to {last.gpus} GPUs,
    <if test="difference = 'none'">each GPU keeps its speed</if>
    <else>speed per GPU {sign(change, 'rises', 'falls', '')} by {change|abs}</else>
    for {name}.
  </define>

  <define name="says-reference">
    {name} is <include name="says-gap"/> NVIDIA’s reference.
    <s test="speed_change below 0 and difference != 'none'">At that speed, the price to ask for {offer} is {fair_price},
      not {offer.price_per_gpu_hour|short}.</s>
  </define>

  <define name="says-gap">
    <if test="difference = 'none'">level with</if>
    <else>{speed_change|abs} {sign(speed_change, 'faster', 'slower', '')} than</else>
  </define>

  <define name="says-service">
    {workload} costs {cost_per_mtok|short} per million output tokens at its latency target, with {offer}.
    <s test="sweep.speed_basis = 'stated'">The speed is stated, with no log behind it.</s>
  </define>

  <define name="says-ownership">
    {name} costs {cost_per_gpu_hour} at full use: {capital_per_gpu_hour|short} of capital and
    {running_per_gpu_hour|short} to run.
  </define>

  <define name="says-bound">
    <if test="bound = 'compute'"><b>Compute is the limit, not memory.</b></if>
    <else test="bound = 'bandwidth'"><b>Memory bandwidth is the limit.</b></else>
    <else><b>The limit is neither compute nor memory.</b></else>
    The run uses {mfu} of the GPUs’ peak compute and {mbu} of their memory bandwidth.
  </define>

  <define name="says-claims">
    <let name="checked" value="all.claim[status != 'unchecked']"/>
    <let name="wrong" value="all.claim[status = 'wrong']"/>
    <if test="not checked">{plural(all.claim, 'The claim cannot', 'No claim can')} be checked from these inputs.</if>
    <else test="checked.count = 1">The one claim checked {choose(wrong, 'is wrong', 'holds')}.</else>
    <else test="not wrong">{choose(checked.count = 2, 'Both', 'All')} <s test="checked.count > 2">{checked.count|words}</s>
      claims checked hold.</else>
    <else test="wrong.count = checked.count">{choose(checked.count = 2, 'Neither', 'None')} of the {checked.count|words}
      claims checked holds.</else>
    <else>{wrong.count|words|capital} of the {checked.count|words} claims checked {plural(wrong, 'is', 'are')} wrong.</else>
  </define>

  <!-- A claim's figure, with as many digits as it takes to tell it from the claim. -->
  <define name="says-actual">
    <let name="typed" text="{value|exact}"/>
    <let name="rounded" text="{value|short}"/>
    <if test="status = 'wrong' and alike(value, actual)">{actual|exact}</if>
    <else test="typed != rounded and abs(actual) >= 1000">{actual|exact|whole}</else>
    <else test="typed != rounded">{actual|exact}</else>
    <else>{actual|short}</else>
  </define>

  <define name="says-upgrades">
    <let name="upgrades" value="judged[verdict = 'upgrade']"/>
    <let name="winners" value="distinct(judged.best_job.accelerator)"/>
    <if test="not judged.has_base and winners.second">Which GPU costs least depends on the workload.</if>
    <else test="not judged.has_base">
      {winners.first.short_name} costs least<s test="judged.second"> for every workload with a choice</s>.
    </else>
    <else test="not judged.second">Upgrading {choose(upgrades, 'pays', 'does not pay')}.</else>
    <else test="upgrades.count = judged.count">Upgrading pays for every workload with a choice.</else>
    <else test="upgrades">
      Upgrading pays for {upgrades.count|words} of the {judged.count|words} workloads with a choice.
    </else>
    <else>Upgrading does not pay for any workload.</else>
  </define>
  <define name="let-judged">
    <let name="judged" value="all.workload[has_choice]"/>
  </define>

  <define name="says-limits">
    <let name="failed" value="all.accept[status != 'pass']"/>
    <if test="all.accept.count = 1">The one stated limit is {choose(failed, 'not met', 'met')}.</if>
    <else test="not failed">{choose(all.accept.count = 2, 'Both', 'All')}
      <s test="all.accept.count > 2">{all.accept.count|words}</s> stated limits are met.</else>
    <else>{failed.count|words|capital} of the {all.accept.count|words} stated limits {plural(failed, 'is', 'are')} not
      met.</else>
  </define>

  <define name="says-failed-limits">
    <s test="all.accept[status != 'pass']">Not met: {list(all.accept[status != 'pass'].name, 3)}.</s>
  </define>

  <!-- A finding without its advice, and its place unless that is only the catalog's source. -->
  <define name="says-finding">
    {statement}<s tone="muted" test="not (code = 'missing-input' and subject.kind_name = 'accelerator')"> ({place})</s>
  </define>

  <!-- Conclusions for a first page. -->
  <define name="conclusion-decision">
    <item test="decision">
      <b>{choose(decision.best, 'The decision.', 'No way forward yet.')}</b> <include name="says-decision"/>
    </item>
  </define>
  <define name="conclusion-network">
    <item from="most(all.collective, peak_busbw_gb_s)" as="widest">
      <b>The GPUs exchange data at up to {peak_busbw_gb_s},</b> in the test “{name}”.
      <s from="least(all.collective[it != widest], peak_busbw_gb_s)">The slowest, “{name}”, reaches {peak_busbw_gb_s}.</s>
    </item>
  </define>
  <define name="conclusion-errors">
    <let name="broken" value="all.run[flag = 'error']"/>
    <item test="broken">
      <b>{broken.count|words|capital} {plural(broken, 'run cannot', 'runs cannot')} be true as stated.</b>
      {highlights.impossible_run.all.finding.first.statement}
    </item>
  </define>
  <define name="conclusion-claims">
    <item test="all.claim[status != 'unchecked']">
      <b><include name="says-claims"/></b>
      <s kind="claim" where="status = 'wrong'" limit="2">For “{name}”, we find <include name="says-actual"/>. </s>
    </item>
  </define>
  <!-- A page that shows some warnings in another way lists their codes in `checked_codes`. -->
  <define name="conclusion-warning">
    <let name="checked_codes" value="checked_codes"/>
    <let name="every" value="all.finding[severity = 'warning' and not code in 'claim-mismatch limit-failed']"/>
    <item from="every[code != 'infeasible' and subject.in_time != 'no' and not code in checked_codes].first">
      <b>{every.count|words|capital} {plural(every, 'warning needs', 'warnings need')} a look.</b>
      <s test="every.second">Among them:</s> {statement}
    </item>
  </define>

  <define name="from-whom"><s> from {best.offer.provider}</s><s
    test="not best.offer.provider and not mentions(best.name, best.accelerator.short_name)"> ({best})</s></define>

  <define name="closing">
    <section id="more-charts" title="More charts"><own-charts/></section>
    <include name="claims"/>
    <let name="told_codes" text="claim-mismatch {choose(all.accept.count > 60, '', 'limit-failed')}"/>
    <include name="questions"/>
    <include name="findings"/>
    <include name="method"/>
    <include name="sources"/>
  </define>
</template>
