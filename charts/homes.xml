<!-- Each workload's energy as homes. It needs `jobs`. -->
<chart version="1" type="pictogram" test="jobs.first.households >= choose(jobs.second.households >= 1, 1, 5)">
  <title>{jobs.first.workload} uses as much electricity as {jobs.first.households} in a year</title>
  <series>
    <each from="jobs" where="households >= 1" limit="3">
      <point label="{choose(distinct(workload.all.job.run.model).second, run, workload)}" y="households" colour="accelerator"/>
      <point label="With experiments and failed runs" y="programme_households" colour="accelerator" assumed="it"/>
    </each>
  </series>
</chart>
