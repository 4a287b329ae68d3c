<!-- Size, time and cost for each of `jobs`, which are those of one training run. -->
<template version="1">
  <table from="jobs" small="yes" highlighted="it = workload.best_job and jobs.second" flagged="not rank_cost">
    <column heading="Offer">
      {offer or accelerator}<s tone="muted" test="distinct(jobs.run).count > distinct(jobs.run.accelerator).count"><br/>{run}</s>
      <s test="in_time = 'no'" tone="bad"> (too slow)</s><s test="fits = 'no'" tone="bad"> (too little memory)</s>
    </column>
    <column heading="Speed">
      <if test="speed_is = 'estimated'">estimated from {estimate.all.published.count|words}
        {plural(estimate.all.published, 'run', 'runs')}</if>
      <else>{choose(speed_is = 'measured', 'measured', 'assumed')}</else>
    </column>
    <column heading="MFU" align="right">{estimate.mfu or run.mfu}</column>
    <column heading="GPUs" align="right">{gpus}<s tone="muted" test="slow_gpus != fast_gpus"><br/>{fast_gpus} to {slow_gpus}</s></column>
    <column heading="Time" align="right">{days}<s tone="muted" test="workload.gpus"><br/>{fast_days|bare} to {slow_days|bare}</s></column>
    <column heading="Cost" align="right">
      <s test="gpus or not workload.days">{cost}<s tone="muted"><br/>{fast_cost} to {slow_cost}</s></s>
    </column>
    <note>
      MFU is the share of a GPU’s peak arithmetic that does useful work<s>, here in {jobs.estimate.first.precision_name}</s>.
      <s test="jobs.slow_cost">The ranges in grey run from a well-tuned job to a slow one.</s>
      <s test="jobs[failures] and not jobs[not failures]">Time lost to failures is counted.</s>
      <s test="jobs[not failures]">Failures are not counted<s test="jobs[failures]"> where an offer states no rate for them</s>.</s>
      <s test="jobs.more">The workbook has {jobs.more|words} more.</s>
    </note>
  </table>
</template>
