<!-- GPUs in use over time, from the quietest hour to the busiest. No line crosses a gap. -->
<chart version="1" type="lines" test="usage.over_time.count > 2 and usage.step_hours below 745 and usage.peak_gpus > usage.base_gpus or usage.over_time.count > 7 and usage.step_hours = 1">
  <title test="abs(usage.trend) >= 2% and not (usage.recent_useful_gpus and all.used_accelerator.second)">Use is {sign(usage.trend, 'growing', 'falling', '')} by {usage.trend|abs} a month</title>
  <title>{usage.mean_gpus} GPUs were {choose(usage.measure = 'busy', 'busy', 'in use')} on average</title>
  <subtitle>The mean of each {usage.period}</subtitle>
  <x title="{choose(usage.period = 'hour', 'Time from the start', none)}"/>
  <y title="GPUs" from-zero="yes"/>
  <!-- An area of no height ends each period where the next row or a gap begins. -->
  <series stroke="area"><point from="usage.over_time" x="choose(usage.period = 'hour', hour, date)" y="0"/></series>
  <each from="usage.over_time[gpus]" distinct="stretch" limit="100" as="first">
    <let name="rows" value="usage.over_time[stretch = first.stretch]"/>
    <series test="usage.over_time[high > low]" label="{choose(first.stretch = 1, 'Quietest to busiest hour', none)}" stroke="band" colour="1">
      <point from="rows" x="date" low="low" y="high"/>
    </series>
    <series label="{choose(first.stretch = 1, choose(usage.measure = 'busy', 'Busy', 'In use'), none)}" stroke="step" colour="1">
      <point from="rows" x="choose(usage.period = 'hour', hour, date)" y="gpus"/>
    </series>
    <series test="rows.busy" label="{choose(rows[busy].first.hour = usage.over_time[busy].first.hour, 'Busy', none)}" stroke="step" colour="2">
      <point from="rows" x="choose(usage.period = 'hour', hour, date)" y="busy"/>
    </series>
  </each>
  <marker y="usage.capacity_gpus" label="Capacity: {usage.capacity_gpus}"/>
  <note>Source: {cite(all.used_month.place)}.</note>
</chart>
