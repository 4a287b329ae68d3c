<!-- What is to be approved. The current item is the recommended option. -->
<template version="1">
  <let name="goods" text="{gpus} {accelerator.short_name} {plural(gpus, 'GPU', 'GPUs')}"/>
  We ask for approval
  <if test="kind = 'on-demand'">
    to rent up to {goods} on demand<include name="from-whom"/><s> from {service_date}</s>, at a forecast
    <b>{total_cash}</b> over {assumption.horizon_months}.
    <if test="order_value > 0">Only the set-up fee of <b>{order_value|exact}</b> is binding.</if>
    <else>None of it is binding.</else>
  </if>
  <else test="kind = 'buy'">
    of an order for <b>{order_value|exact}</b>, to buy {goods}<include name="from-whom"/><s>, for delivery by
    {delivery_date}</s>.
  </else>
  <else>
    of an order for <b>{order_value|exact}</b>, to {choose(kind = 'lease', 'lease', 'reserve')}
    {goods}<include name="from-whom"/> for {offer.term_months}<s>, starting on {service_date}</s>.
  </else>
  <s test="decision.decide_by >= briefing.date">A decision is needed by {decision.decide_by}.</s>
  <s test="offer.expired"><b tone="bad">The quote expired on {offer.valid_until}</b> and must be renewed first.</s>
</template>
