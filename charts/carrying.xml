<!-- How long the current workload takes on each set of GPUs that is kept on for it. -->
<chart version="1" type="bars" fewest="1">
  <let name="jobs" from="it.all.job" where="busy_share and flag != 'error'" order="rank_cost, busy_share" limit="8"/>
  <title test="jobs[in_time = 'no'] and best_job">{best_job.gpus} × {best_job.accelerator.short_name} can do the work in
    {months}, but not every choice can</title>
  <title test="jobs[in_time = 'no']">None of these can do the work in {months}</title>
  <title>The work fills {best_job.busy_share} of the hours paid for</title>
  <subtitle>Hours needed, as a share of those in {months}</subtitle>
  <series>
    <point from="jobs" label="{gpus} × {offer or run}" y="busy_share" colour="accelerator" detail="{days}"
           flagged="in_time = 'no'" highlighted="it = workload.best_job"/>
  </series>
</chart>
