<!-- From last quarter's headline cost to this one's. -->
<chart version="1" type="waterfall" fewest="3">
  <title test="alike(previous.cost, previous.cost_now)">The cost stays near {previous.cost_now}, moved most by
    {previous.main_driver}</title>
  <title>The cost went from {previous.cost} to {previous.cost_now}, moved most by {previous.main_driver}</title>
  <subtitle>{choose(plan, 'Present cost of the plan, from each one’s own signing',
    choose(decision, 'Present cost of the recommended option', 'Each workload’s cheapest job, in all'))}</subtitle>
  <series><point from="series.waterfall" label="{name}" y="amount" total="total = 'yes'"/></series>
</chart>
