<!-- The sections on what was used. -->
<template version="1">
  <if test="usage">
    <section id="usage" title="What we used"
             test="usage.hours >= 24 and (all.used_month.second or plan or all.run or all.offer)">
      <let name="whole" value="all.used_month[hours >= 168]"/>
      <lead>
        <if test="not plan and whole.second and not alike(most(whole, mean_gpus).mean_gpus, least(whole, mean_gpus).mean_gpus)">
          Use was highest in {most(whole, mean_gpus)}, at {most(whole, mean_gpus).mean_gpus} GPUs on average, and lowest in
          {least(whole, mean_gpus)}, at {least(whole, mean_gpus).mean_gpus}.
        </if>
        <else><include name="says-use"/> <include name="says-trend"/></else>
      </lead>
      <once name="use-chart"><chart name="use-over-time"/></once>
      <let name="months" from="all.used_month" order="-month" limit="15"/>
      <table from="months" order="month" small="yes" test="usage.hours">
        <column heading="Month">{name}<s test="is_part" tone="muted"> ({choose(hours > 0, 'part', 'not in the means')})</s></column>
        <column heading="Used" value="gpu_hours"/>
        <column heading="Mean GPUs" value="mean_gpus"/>
        <column heading="Useful GPUs" value="useful_gpus" test="all.used_month[useful_gpus != mean_gpus and useful_gpus]"/>
        <column heading="On the bill" value="rented_hours" test="usage.measure != 'rented'"/>
        <column heading="Busy" value="busy_hours" test="usage.measure != 'busy'"/>
        <column heading="Time busy" value="busy_share"/>
        <column heading="Waited" value="waiting_hours" test="usage.waiting_hours > 0"/>
        <note>
          <if test="usage.measure = 'allocated'">A GPU is in use while a job holds it, whether or not it is working.</if>
          <else test="usage.measure = 'rented'">A GPU is in use while its machine is running, whether or not it is working.</else>
          <else>A GPU at 50% utilisation for an hour is half a busy GPU-hour.</else>
          <s test="usage.edge_share >= 0.5%">{usage.edge_share} of the GPU-hours fall before or after the time that the
            exports cover in full. They are in the totals, and not in the means.</s>
          <s>The workbook has {months.more|words} earlier {plural(months.more, 'month', 'months')}.</s>
          Source: {cite(all.used_month.place)}.
        </note>
      </table>
    </section>

    <section id="usage-pattern" title="When we used it" test="usage.load_duration and usage.peak_gpus > usage.base_gpus">
      <lead>
        <if test="usage.base_gpus > 0">In nine hours out of ten, at least {usage.base_gpus}
          {plural(usage.base_gpus, 'GPU was', 'GPUs were')} {choose(usage.measure = 'busy', 'busy', 'in use')}.</if>
        <else>In more than one hour out of ten, no GPU was in use.</else>
        <s test="usage.step_hours = 1">The busiest hour was {usage.peak_ratio} the average.</s>
        <s test="usage.long_waits = 0 and not usage.full_share >= 5%"><include name="says-queue"/></s>
      </lead>
      <chart name="use-by-hour"/>
      <chart name="use-duration" test="not plan"/>
    </section>

    <section id="usage-teams" title="Who used what" test="all.used_account.second or all.used_accelerator.second">
      <lead><include name="says-users"/></lead>
      <chart name="use-by-team"/>
      <table kind="used_account" limit="20" small="yes"
             test="all.used_account.second and (all.used_account.count > 12 or (usage.long_waits > 0 and not plan) or all.used_account.busy_share)">
        <column heading="Team" value="name"/>
        <column heading="Used" value="gpu_hours"/>
        <column heading="Share" value="share"/>
        <column heading="On the bill" value="rented_hours" test="usage.measure != 'rented'"/>
        <column heading="Time busy" value="busy_share"/>
        <column heading="Waited" value="waiting_hours" test="usage.waiting_hours > 0"/>
      </table>
      <chart name="use-by-accelerator" test="not plan"/>
      <table kind="used_accelerator" order="-gpu_hours" limit="12" small="yes" test="all.used_accelerator.second">
        <column heading="Accelerator" value="name"/>
        <column heading="Used" value="gpu_hours"/>
        <column heading="Share" value="share"/>
        <column heading="Mean GPUs" value="mean_gpus" test="usage.hours >= 24"/>
        <column heading="In the last 28 days" unit="GPUs" value="recent_gpus" test="usage.hours > 720"/>
        <column heading="Speed" value="relative_speed"/>
        <column heading="On the bill" value="rented_hours" test="usage.measure != 'rented'"/>
        <column heading="Time busy" value="busy_share"/>
        <column heading="Waited" value="waiting_hours" test="usage.waiting_hours > 0"/>
      </table>
      <note test="usage.edge_share >= 5%">These GPU-hours are all that the files hold, and {usage.edge_share} of them fall
        outside {usage.from} to {usage.until}.</note>
    </section>

    <section id="queue" title="The queue" test="usage.long_waits > 0 or usage.full_share >= 5%">
      <lead><include name="says-queue"/></lead>
      <chart name="use-waits" test="not plan"/>
      <table kind="job_size" small="yes">
        <column heading="Size of job" value="name"/>
        <column heading="Jobs" value="jobs"/>
        <column heading="Share of use" value="share"/>
        <column heading="Mean wait" align="right">{mean_wait}</column>
        <column heading="Waited over an hour" value="long_wait_share"/>
        <note>A wait runs from when a job could start to when it did. Jobs that never started are not counted.
          <s test="usage.job_gpus > 1">Half of the use or more was in jobs of at least {usage.job_gpus} {plural(usage.job_gpus, 'GPU', 'GPUs')}.</s></note>
      </table>
      <note test="usage.full_share >= 5%">The cluster counts as full {usage.full_hours.note}.</note>
    </section>

    <section id="usage-energy" title="Energy used" test="usage.energy_kwh and (usage.hours or usage.power_hours) >= 24">
      <lead><include name="says-use-energy"/> That emitted {usage.tco2e}.</lead>
      <chart name="use-homes"/>
      <note>
        <if test="usage.gpu_kwh">The GPUs’ own meters read {usage.gpu_kw} on average over {usage.power_hours}.</if>
        <else>No power was measured. A server is taken to draw {assumption.power_draw|exact} of its rating while its GPUs
          are in use, and idle GPUs are not counted.</else>
        Servers are rated at {assumption.host_overhead|exact} their GPUs, and the PUE is {assumption.pue|exact}. A home uses
        {assumption.household_kwh|exact} kWh a year, and the grid emits {assumption.grid_g_per_kwh}.
      </note>
    </section>
  </if>
</template>
