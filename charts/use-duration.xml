<!-- The load-duration curve of the history. -->
<chart version="1" type="lines" test="usage.peak_gpus > usage.base_gpus">
  <title>Half of the time, use was at least {usage.load_duration[share >= 50%].first.gpus} GPUs</title>
  <subtitle>The load-duration curve: use, from the busiest hours to the quietest</subtitle>
  <x title="Share of the hours"/>
  <y title="GPUs"/>
  <series stroke="area"><point from="usage.load_duration" x="share" y="gpus"/></series>
  <marker y="usage.mean_gpus" label="Mean: {usage.mean_gpus}"/>
  <marker y="usage.capacity_gpus" label="Capacity: {usage.capacity_gpus}"/>
</chart>
