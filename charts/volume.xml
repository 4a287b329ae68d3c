<!-- The current workload's monthly bill against its volume: a staircase on GPUs, and a line for each API. -->
<chart version="1" type="lines" fewest="2">
  <let name="bills" from="it.all.api_bill" where="by_volume" order="cost_per_month" limit="3"/>
  <title test="best_api.crossings">GPUs first become cheaper than {best_api} at {best_api.gpus_from} requests a minute</title>
  <title test="by_volume and best_api">{best_api} is cheaper than GPUs at every volume shown</title>
  <title test="by_volume">The bill rises in steps as GPUs are added</title>
  <subtitle>The monthly bill, with the cheapest GPUs that carry the peak at each volume</subtitle>
  <x title="Requests a minute, on average" from-zero="yes"/>
  <y title="A month" from-zero="yes"/>
  <series label="GPUs" stroke="step" colour="1">
    <point from="by_volume" x="requests_per_minute" y="cost_per_month"/>
  </series>
  <series from="bills" label="{name}" stroke="line">
    <point from="by_volume" x="requests_per_minute" y="cost_per_month"/>
  </series>
  <marker x="requests_per_minute" label="Planned: {requests_per_minute|exact}"/>
  <marker from="bills.crossings" x="requests_per_minute" y="cost_per_month" label="{requests_per_minute}"/>
</chart>
