<!-- What upgrading saves on each workload. It needs `judged`. -->
<chart version="1" type="bars" fewest="2">
  <let name="works" from="judged" where="saving" order="-saving"/>
  <let name="move" value="choose(works.has_base, 'Upgrading', 'Another GPU')"/>
  <title test="works.last.saving > 0">{move} saves {works.last.saving} to {works.first.saving} on the same work</title>
  <title test="works.first.saving > 0">{move} saves up to {works.first.saving}, but not on every workload</title>
  <title>{move} saves nothing</title>
  <subtitle>Saving over {list(distinct(works.base.short_name), 3)}, with the cheapest offer on each side</subtitle>
  <series>
    <point from="works" limit="10" label="{name}" y="saving" colour="upgrade_job.accelerator"
           detail="{upgrade_job.accelerator.short_name}"/>
  </series>
</chart>
