<!-- How safe the recommended option's lead is. -->
<template version="1">
  <if test="not all.option.second">It is the only option, so there is no rival to price it against.</if>
  <else test="not decision.second">No other option is feasible, so it has no rival until one is unblocked.</else>
  <else test="decision.margin = 0">It is too close to call: {decision.second.short_name} costs the same.</else>
  <else test="decision.too_close = 'yes'">
    It is too close to call: {decision.second.short_name} costs only {decision.margin} ({decision.margin_share}) more.
  </else>
  <else test="decision.reversals > 0">
    The margin of {decision.margin} is not safe: a plausible change in
    <if test="decision.reversals = 1">one input</if><else test="decision.reversals = 2">either of two inputs</else><else>any of
    {decision.reversals|words} inputs</else> would change the answer.
  </else>
  <else>The margin of {decision.margin} holds against a plausible change in any one input.</else>
</template>
