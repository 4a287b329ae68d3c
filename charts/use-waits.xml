<!-- The mean wait in the queue, by size of job. -->
<chart version="1" type="bars" fewest="2" test="usage.long_waits > 0">
  <title>Jobs of {most(all.job_size, mean_wait)} waited longest</title>
  <y title="Mean wait in the queue"/>
  <series><point kind="job_size" label="{name}" y="mean_wait"/></series>
</chart>
