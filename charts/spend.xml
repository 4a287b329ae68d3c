<!-- GPU spend by month, by how it was paid for. -->
<chart version="1" type="columns" test="spend.gpu_cost and all.spend_month[gpu_cost].second">
  <let name="latest" kind="spend_month" order="-month" limit="18"/>
  <let name="months" from="latest" order="month"/>
  <let name="whole" value="months[not part and gpu_cost]"/>
  <title test="whole.second and not alike(whole.first.gpu_cost, whole.last.gpu_cost)">GPU spend went from {whole.first.gpu_cost}
    in {whole.first} to {whole.last.gpu_cost} in {whole.last}</title>
  <title>GPUs cost {spend.monthly_cost|short} in an average month</title>
  <y title="GPU spend"/>
  <each from="'held_cost committed_cost on_demand_cost spot_cost unused_spend'.words" as="way">
    <series label="{get(months, way).first.label}" test="get(months, way)[it != 0]">
      <point from="months" label="{name}{choose(part, ' (part)', '')}" y="get(it, way) or 0"/>
    </series>
  </each>
</chart>
