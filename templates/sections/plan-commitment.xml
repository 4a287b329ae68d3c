<!-- Why so much is committed and the rest is rented by the hour. -->
<template version="1">
  <section id="commitment" title="How much to commit" test="plan.coverage > 0">
    <lead>
      Committed GPUs meet {plan.coverage} of the demand, and are busy {plan.utilisation} of the time.
      <s test="plan.total_burst_cash > 0 and plan.coverage below 1">The rest is burst: {plan.on_demand}<s
        test="plan.spot_share > 0">, with up to {plan.spot_share|exact} of its hours on {plan.interruptible}</s>.</s>
      <s test="plan.total_unmet_hours > 0">Burst runs out at times, and {plan.total_unmet_hours} are not met.</s>
    </lead>
    <p>
      A committed GPU is paid for in every hour, and a burst GPU only when it is needed. So it pays to commit to the demand
      that is nearly always there, and to rent the peaks.
      <s from="least(all.supply[units > 0 and pays_from below 1], pays_from)">A unit of {name} beats burst if it is busy more
        than {pays_from} of the time, over all the months that it serves.</s>
      <let name="hourly" value="plan.on_demand.offer.price_per_gpu_hour"/>
      <s from="all.spend_accelerator[accelerator = plan.on_demand.accelerator and on_demand_price > hourly]"
         where="not alike(on_demand_price, hourly)">
        Burst is priced at {hourly|short} a GPU-hour, where the bills show {on_demand_price|short}.</s>
      <s test="plan.capex_limit_cost or plan.site_limit_cost">
        The limits hold the plan back<s test="plan.expected_cost">, in one case or more</s>.
      </s>
      <s>With no capital budget it would cost about {plan.capex_limit_cost} less.</s>
      <s>With no limit on the site’s power it would cost about {plan.site_limit_cost} less.</s>
    </p>
    <once name="curve-chart"><chart name="plan-load-duration"/></once>
  </section>
</template>
