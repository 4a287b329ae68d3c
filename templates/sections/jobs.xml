<!-- What each workload costs and how long it takes, and whether to upgrade. -->
<template version="1">
  <section id="jobs" title="What the work costs" test="all.job[not workload.question].cost">
    <let name="works" kind="workload" where="it.all.job.cost and not question" order="-best_cost" limit="8"/>
    <include name="let-judged"/>
    <let name="owns" value="judged.has_base"/>
    <let name="chosen" value="least(works.first.all.job[offer = decision.best.offer and flag != 'error'], cost)"/>
    <if test="chosen">
      <lead from="chosen">With the recommended option, “{workload}” costs {cost}<s> and takes {days} on {gpus}
        {plural(gpus, 'GPU', 'GPUs')}</s>. <s test="gpus > decision.gpus">The option has only {decision.gpus}, on which it
        would take longer.</s></lead>
    </if>
    <else test="judged.second and not decision"><lead><include name="says-upgrades"/></lead></else>
    <else test="works.first.all.service.cost and not works.first.months and not decision">
      <lead from="least(works.first.all.service, cost_per_mtok)"><include name="says-service"/></lead>
    </else>
    <else test="not decision"><lead from="works.first"><include name="says-job"/></lead></else>
    <p>
      These costs are at full use, before idle time, set-up and fixed costs.
      <s test="decision">They may rank the offers differently from the decision: “What the cost is made of” shows the
        steps from one to the other.</s>
      <s test="works.all.service.cost">They use measured points only; “Serving” interpolates to the latency target.</s>
      <s test="works.default">No workload was given, so a round amount of work stands in.</s>
    </p>
    <chart name="upgrade" test="not decision"/>
    <table from="judged" limit="12" title="{choose(owns, 'Upgrade or stay', 'Which GPU costs less')}" small="yes" test="not decision">
      <column heading="Workload" value="name"/>
      <column heading="{choose(owns, 'Stay', 'Base GPU')}" align="right">
        <if test="stay_cost">{stay_cost}</if><else>ruled out</else><s tone="muted"><br/>{base.short_name}</s>
      </column>
      <column heading="{choose(owns, 'Upgrade', 'Best other GPU')}" align="right">
        <if test="upgrade_cost">{upgrade_cost}<s tone="muted"><br/>{upgrade_job.accelerator.short_name}</s></if>
        <else>ruled out</else>
      </column>
      <column heading="{choose(owns, 'Upgrade’s', 'Its')} cost" align="right">{saving|abs} {sign(saving, 'less', 'more', 'more')}</column>
      <column heading="{choose(owns, 'Upgrade’s', 'Its')} time" align="right">{days_saved|abs} {sign(days_saved, 'less', 'more', 'more')}</column>
      <column heading="Verdict"><b>{choose(has_base, verdict, best_job.accelerator.short_name)|capital}</b></column>
      <note>The least cost among offers that fit the model and meet any latency target<s test="judged.months">; always
        on, where the workload says for how long</s>.</note>
    </table>
    <chart name="job-costs" from="works[it.all.job[rank_cost].count > choose(judged.second, 2, 1) and not it.all.sweep]" limit="2" suffix="{id}"
           test="not decision"/>
    <let name="jobs" from="works.all.job" where="cost"
         order="offer = decision.best.offer, not offer.all.option[feasible = 'no'], rank_cost, cost"
         limit="choose(works.count > 4, 3, 6)" per="workload"/>
    <table from="jobs" order="-workload.best_cost, workload, rank_cost, cost" small="yes"
           group="{workload}{choose(mentions(workload, workload.tokens or workload.samples), '', ': ')}{choose(
                   mentions(workload, workload.tokens or workload.samples), '', workload.tokens or workload.samples)}" highlighted="choose(decision, offer = decision.best.offer, it = workload.best_job and
           workload.all.job.second and not distinct(workload.all.job.run.model).second)"
           flagged="flag = 'error'" title="Cost and time of each job">
      <column heading="Run and offer">
        <s from="run"><include name="marked-name"/></s><s tone="muted"><br/>{offer}</s>
        <s test="offer.all.option[feasible = 'no']" tone="muted"> (ruled out)</s>
        <s test="in_time = 'no'" tone="warning">; cannot do it in {workload.months}</s>
        <s test="meets_target = 'no'" tone="warning">; misses the latency target</s>
      </column>
      <column heading="GPUs" value="gpus" test="jobs[gpus != run.gpus]"/>
      <column heading="Time" align="right">{days}</column>
      <column heading="GPU-hours" unit="" value="gpu_hours"/>
      <column heading="Per million tokens" unit="" value="cost_per_mtok"/>
      <column heading="Cost" value="cost"/>
      <column heading="Always on" value="always_on_cost"/>
      <note>
        <let name="runs" value="jobs.run"/>
        <s>The workbook also has {works.more|words} smaller {plural(works.more, 'workload', 'workloads')}.</s>
        <s test="runs[mode = 'serving']">Serving counts output tokens.</s>
        <s test="runs[mode = 'forward']">Forward passes count tokens read, which do not compare with output tokens.</s>
        <s test="jobs[not failures and run.mode in 'training lora']">Failures are not modelled<s test="jobs.failures"> where
          an offer states no failure rate</s>.</s>
        <s test="runs[speed_basis = 'stated']">{choose(runs[speed_basis = 'measured'], 'Some speeds are', 'The speeds are')}
          as stated, with no log behind them.</s>
        <include name="errors-marked"/> <include name="speed-source"/>
      </note>
    </table>
    <list>
      <each from="works.best_job">
        <item>{workload}: with experiments and failed runs ({workload.programme_multiple} the one run), budget
          <b>{programme_cost}</b>, not {cost}.</item>
        <item>{workload}: if software gains the expected {workload.software_gain}, the cost falls from {cost} to
          <b>{cost_after_software_gain}</b>.</item>
        <item test="run.stalls">{workload}: with the stalls in its log, the cost is <b>{cost_at_mean}</b>, not {cost}.</item>
        <item test="busy_share &lt;= 1">{workload}: paid by use it costs {cost}, but kept on for {workload.months} it costs
          <b>{always_on_cost}</b>, and is busy {busy_share} of the time.</item>
      </each>
    </list>
  </section>
</template>
