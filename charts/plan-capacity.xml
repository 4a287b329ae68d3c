<!-- Demand from trough to peak, over the capacity of each holding and order. -->
<chart version="1" type="lines" test="plan.dated.second">
  <title test="not plan.coverage > 0">Nothing is committed, so every hour is rented</title>
  <title test="not all.holding">Committed GPUs meet {plan.coverage} of demand, and burst takes the rest</title>
  <title test="plan.short_from = 1">The fleet is already short, and committed GPUs will meet {plan.coverage} of demand</title>
  <title>The fleet runs short in {plan.short_date|month}, and committed GPUs will meet {plan.coverage} of demand</title>
  <title>The fleet covers mean demand throughout</title>
  <y title="Useful GPUs"/>
  <series kind="holding" where="layer" label="{name}" stroke="area"><point from="layer" x="date" y="gpus"/></series>
  <series kind="order" where="layer" label="Now: {offer}" stroke="area"><point from="layer" x="date" y="gpus"/></series>
  <series kind="supply" where="layer" label="Later: {name}" stroke="area"><point from="layer" x="date" y="gpus"/></series>
  <series test="plan.dated[peak > trough]" label="Demand, trough to peak" stroke="band">
    <point from="plan.dated" x="date" low="trough" y="peak"/>
  </series>
  <series label="Mean demand" stroke="step"><point from="plan.dated" x="date" y="demand"/></series>
  <marker test="plan.short_from > 1" x="plan.short_date" label="Short from {plan.short_date|month}"/>
</chart>
