<!-- One month's demand from its busiest hours down, by what meets it. -->
<chart version="1" type="lines" test="plan.dated[peak > trough]">
  <title test="plan.curve_above = 0">Committed GPUs meet even the peak of a typical month</title>
  <title test="plan.curve_above = 1">In a typical month, some burst is needed in every hour</title>
  <title>In a typical month, demand passes committed capacity in {plan.curve_above} of the hours</title>
  <subtitle>The load-duration curve of {plan.curve_date|month}: demand, from the busiest hours to the quietest</subtitle>
  <x title="Share of the month’s hours"/>
  <y title="Useful GPUs"/>
  <series label="Met by committed GPUs" stroke="area"><point from="plan.load_duration" x="share" y="committed"/></series>
  <series test="plan.load_duration[burst > 0]" label="Burst" stroke="area"><point from="plan.load_duration" x="share" y="burst"/></series>
  <series test="plan.load_duration[unmet > 0]" label="Not met" stroke="area" colour="5">
    <point from="plan.load_duration" x="share" y="unmet"/>
  </series>
  <marker y="plan.curve_capacity" label="Committed: {plan.curve_capacity|whole}"/>
</chart>
