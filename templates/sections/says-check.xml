<!-- What one routine check found. -->
<template version="1">
  <let name="check" value="it"/>
  <if test="not subject">
    <if test="id = 'speed'">There is no published result to set it against.</if>
    <else test="id = 'steadiness'">No log gives the time of each step.</else>
    <else test="id = 'throttling'">No telemetry says whether the GPUs slowed down.</else>
    <else test="all.collective">There is no rated speed to set the test against.</else>
    <else>The links between the GPUs were not tested.</else>
  </if>
  <each from="subject">
    <if test="check.id = 'speed'">
      {choose(all.run.second, name, 'The run')} is <include name="says-gap"/> NVIDIA’s published result<s>, of
      {tokens_per_s_per_gpu|short} tokens a second on each GPU</s>.
      <s test="check.status = 'concern'">That uses tuned software, which may explain part of the gap.</s>
    </if>
    <else test="check.id = 'steadiness'">
      <if test="step_spread > 1">Some steps take many times as long as the rest.</if>
      <else><s>Step times vary by {step_spread}.</s></else>
      <s>The run slows as it goes: a step takes {check.slowdown} longer at its end than at its start.</s>
      <s test="stalls">Stalls add {stall_share} to the mean step.</s>
    </else>
    <else test="check.id = 'throttling'">
      {it.all.finding[code = 'throttled'].first.statement or 'The GPUs were not throttled.'}
    </else>
    <else test="flag">{it.all.finding.first.statement}</else>
    <else>{name} reaches {peak_busbw_gb_s}, which is {link_share} of the link’s rated speed<s
      test="link_share > 1"> (a switch that does part of the work can pass it)</s>.</else>
    <s test="all.run.second and check.status = 'concern' and kind_name = 'run'">The run is {name}.</s>
  </each>
</template>
