<!-- The first page of a briefing that has only usage and bills, and perhaps quotes. -->
<template version="1">
  <section id="summary" title="In brief">
    <tiles most="4">
      <tile label="GPU-hours {choose(usage.measure = 'busy', 'busy', 'used')}" detail="{usage.from|month} to {usage.until|month}"
            test="not alike(usage.from, usage.until) and all.used_month.second">{usage.gpu_hours|short}</tile>
      <tile label="GPU-hours {choose(usage.measure = 'busy', 'busy', 'used')}" detail="In {usage.from|month}"
            test="not all.used_month.second">{usage.gpu_hours|short}</tile>
      <tile label="GPU spend" detail="{choose(spend.held_cost, 'Rent and running costs', 'Before tax')}">{spend.gpu_cost}</tile>
      <tile label="A used GPU-hour" detail="With idle hours paid for" test="spend.used_share below 0.995">{spend.cost_per_used_hour|short}</tile>
      <tile label="A GPU-hour" detail="On average" test="spend.used_share >= 0.995">{spend.cost_per_used_hour|short}</tile>
      <tile label="Paid for idle GPUs" detail="{spend.idle_share} of the spend" test="spend.idle_cost > 0">{spend.idle_cost}</tile>
      <tile label="GPUs on average" detail="{usage.peak_gpus} at the peak" test="usage.hours >= 24 and usage.step_hours = 1">{usage.mean_gpus}</tile>
      <tile label="GPUs on average" test="usage.step_hours > 1">{usage.mean_gpus}</tile>
      <tile label="Of capacity allocated" detail="Of {usage.capacity_gpus} GPUs">{usage.occupancy}</tile>
      <tile label="Of the time busy" detail="By the GPUs’ meters">{usage.busy_share}</tile>
      <tile label="Jobs that waited" detail="For over an hour" test="usage.long_waits > 0">{usage.long_wait_share}</tile>
      <tile label="Trend of use" detail="Each month">{usage.trend|signed}</tile>
      <tile label="Homes" detail="That draw as much" test="usage.households >= 1 and (usage.hours or usage.power_hours) >= 24">{usage.households|short}</tile>
      <tile label="Jobs" detail="With GPUs">{usage.jobs}</tile>
      <tile label="Energy" detail="At the meter">{usage.energy_kwh}</tile>
    </tiles>
    <list numbered="yes" most="8">
      <item test="usage.gpu_hours"><b>What we used.</b> <include name="says-use"/> <include name="says-trend"/></item>
      <item test="spend"><b>What we paid.</b> <include name="says-spend"/></item>
      <item test="usage.occupancy or usage.busy_share"><b>What stood idle.</b> <include name="says-idle"/></item>
      <item test="all.used_account.second or all.used_accelerator.second"><b>Who used what.</b> <include name="says-users"/></item>
      <item test="usage.long_waits > 0 or usage.full_share >= 5%"><b>The queue.</b> <include name="says-queue"/></item>
      <item test="usage.energy_kwh and (usage.hours >= 24 or usage.gpu_kwh)"><b>Energy.</b> <include name="says-use-energy"/></item>
      <item test="all.offer"><b>The offers.</b> Their hourly costs are under Prices. No plan weighs them against this use yet.</item>
      <include name="conclusion-warning"/>
    </list>
    <include name="look-back"/>
    <once name="use-chart"><chart name="use-over-time"/></once>
  </section>
</template>
