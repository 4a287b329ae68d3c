<!-- What GPUs cost: by month, accelerator and team. -->
<template version="1">
  <section id="spend" title="What we paid" test="spend.gpu_cost or all.spend_month.second or plan">
    <lead><include name="says-spend"/></lead>
    <once name="spend-chart"><chart name="spend"/></once>
    <p test="spend.gpu_share">
      The bills come to {spend.effective_cost}, of which GPUs are {spend.gpu_share}.
      <s test="spend.billed_cost > spend.effective_cost and not alike(spend.billed_cost, spend.effective_cost)">Before
        commitments are spread over their terms, they come to {spend.billed_cost}.</s>
      <s test="spend.held_cost">Holdings that no bill shows add {spend.held_cost} in rent and running costs, by their
        terms. What our own GPUs cost to buy is not counted.</s>
    </p>
    <table kind="spend_accelerator" order="-gpu_cost" limit="10" small="yes" title="What an hour cost">
      <column heading="Accelerator" value="name"/>
      <column heading="Spend" value="gpu_cost"/>
      <column heading="Paid for" value="paid_hours"/>
      <column heading="Used" value="used_hours"/>
      <column heading="Busy" value="busy_hours"/>
      <column heading="Idle" value="choose(spend.idle_cost > 0, idle_cost, none)"/>
      <column heading="A paid hour" unit="" value="cost_per_paid_hour" format="short"/>
      <column heading="A used hour" unit="" value="cost_per_used_hour" format="short"/>
      <column heading="A busy hour" unit="" value="cost_per_busy_hour" format="short"/>
      <note>
        <s test="all.spend_accelerator.allocated_gpus">An hour is used when a job holds the GPU.</s>
        <s test="all.spend_accelerator[used_hours and not allocated_gpus and not held_hours]">
          {choose(all.spend_accelerator.allocated_gpus, 'Where no scheduler covers it, an', 'An')} hour is used when the bill
          shows the machine running, whether or not it had work.</s>
        <s test="spend.idle_cost > 0">Idle is the cost of committed or held hours that were not used.</s>
        <s test="all.commitment">Spend in all also has the GPUs’ share of what savings plans and other shared commitments left
          unused.</s>
      </note>
    </table>
    <table from="all.spend_accelerator[(on_demand_price and (committed_price or spot_price)) or (committed_price and spot_price)]"
           order="-gpu_cost" limit="10" small="yes" title="Prices paid">
      <column heading="Accelerator" value="name"/>
      <column heading="Committed" value="committed_price"/>
      <column heading="On demand" value="on_demand_price"/>
      <column heading="Spot" value="spot_price"/>
      <note>After discounts and credits, and before tax.</note>
    </table>
    <table from="all.spend_month[all.spend_month.second and not plan]" limit="36" small="yes" title="By month">
      <column heading="Month">{name}<s test="part" tone="muted"> (part)</s></column>
      <column heading="GPU spend" value="gpu_cost"/>
      <column heading="Paid for" value="paid_hours"/>
      <column heading="A paid hour" unit="" value="cost_per_paid_hour" format="short"/>
      <column heading="Idle on the bills" value="unused_spend"/>
      <column heading="The bills, in all" value="effective_cost"/>
    </table>
    <table kind="spend_account" limit="10" small="yes" title="On the bills, by team or account">
      <column heading="Team or account" value="name"/>
      <column heading="GPU spend" value="gpu_cost"/>
      <column heading="Share" value="share"/>
      <column heading="Ran" value="run_hours"/>
      <column heading="An hour" unit="" value="cost_per_used_hour" format="short"/>
      <note test="all.charge[unused_spend > 0 or fee]">Unused commitments and their fees belong to no team.</note>
    </table>
    <note>Source: {cite(all.spend_month.hours.place)}.</note>
  </section>
</template>
