<!-- The current workload's cheapest job on each accelerator, with the ends of any estimate. -->
<chart version="1" type="grouped" fewest="2">
  <let name="jobs" from="it.all.job" where="rank_cost" order="rank_cost" distinct="accelerator" limit="4"/>
  <title test="jobs.second">{jobs.first.accelerator.short_name} costs least<s test="jobs[speed_is != 'measured']"> at the
    speeds {choose(jobs[not slow_cost], 'taken here', 'that are typical of published runs')}</s></title>
  <title>The estimate runs from {jobs.first.fast_cost} to {jobs.first.slow_cost}</title>
  <subtitle>{choose(jobs.slow_cost, 'Estimated cost', 'Cost')} of one run, with the cheapest offer for each GPU</subtitle>
  <series label="{choose(jobs.slow_cost, 'Typical', 'Cost')}">
    <point from="jobs" label="{accelerator.short_name}" y="cost"/>
  </series>
  <series label="Well tuned" test="jobs.fast_cost">
    <point from="jobs" label="{accelerator.short_name}" y="fast_cost"/>
  </series>
  <series label="Slow" test="jobs.slow_cost">
    <point from="jobs" label="{accelerator.short_name}" y="slow_cost"/>
  </series>
</chart>
