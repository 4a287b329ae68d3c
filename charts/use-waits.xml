<!-- The share of jobs that waited over an hour, by size of job. -->
<chart version="1" type="bars" fewest="2" test="usage.long_waits > 0">
  <title>Jobs of {most(all.job_size, long_wait_share)} waited most often</title>
  <y title="Jobs that waited over an hour"/>
  <series><point kind="job_size" label="{name}" y="long_wait_share"/></series>
</chart>
