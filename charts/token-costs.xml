<!-- The cost of a million output tokens at the latency target, with each offer. -->
<chart version="1" type="bars" fewest="1">
  <let name="services" kind="service" where="cost_per_mtok" order="cost_per_mtok" limit="8"/>
  <title>A million output tokens cost {services.first.cost_per_mtok|short} with {services.first.offer}</title>
  <subtitle>At the latency target, and at full use</subtitle>
  <series><point from="services" label="{offer}" y="cost_per_mtok" colour="accelerator"/></series>
</chart>
