<!-- The current option or order: its lines, its payments and its dates. -->
<template version="1">
  <let name="tax_rate" value="offer.sales_tax or assumption.sales_tax"/>
  <let name="in_units" text=" ({units} {plural(units, 'unit', 'units')})"/>
  <let name="basis" value="choose(offer.per = 'gpu-hour', 'GPU-hour', choose(offer.per = 'gpu-month', 'GPU-month', offer.per))"/>
  <let name="hours" value="choose(offer.per in 'gpu-hour unit-hour', ', 730 hours a month', '')"/>
  <p>
    <s>The supplier is <b>{offer.provider}</b><s>, on quote {offer.quote}</s><s>, which
      {choose(offer.expired, 'expired on', 'is valid until')} {offer.valid_until}</s>.</s>
    <if test="offer.kind = 'buy'"><s>Delivery is due by <b>{delivery_date}</b>.</s></if>
    <else><s>The term runs from <b>{service_date}</b> to <b>{end_date}</b>.</s></else>
    <s>If it is not to renew, give notice by <b>{notice_date}</b><s test="not offer.notice_days"> (we assume 90 days’ notice;
      check the contract)</s>.</s>
    <s>The buyout of {buyout_price|exact} at its end is not part of the order.</s>
    <s test="offer.fx">The quote is in {offer.currency}, converted at {offer.fx|exact}.</s>
  </p>
  <table from="it" across="yes" small="yes" title="What is ordered">
    <column heading="{units} {plural(units, 'unit', 'units')} of {offer.gpus_per_unit} × {offer.accelerator.short_name} at {offer.capex|exact} each"
            test="offer.kind = 'buy'" value="net_price" format="exact|cents"/>
    <column heading="{gpus} × {offer.accelerator.short_name}{choose(offer.gpus_per_unit > 1, in_units, '')} for {offer.term_months} at {offer.price|exact} per {basis}{hours}"
            test="offer.kind != 'buy'" value="net_price" format="exact|cents"/>
    <column heading="Sales tax at {tax_rate|exact}" value="sales_tax[it != 0].first" format="exact|cents"/>
    <column heading="Set-up" value="setup[it != 0].first" format="exact|cents"/>
    <column heading="Fees of {monthly_fees|exact|bare} a month" value="term_fees[it != 0].first" format="exact|cents"/>
    <column heading="Order value" value="order_value" format="exact|cents" bold="yes"/>
  </table>
  <table from="payments" small="yes" title="When it is paid">
    <column heading="Payment">
      <if test="when = 'signing'">At signing</if>
      <else test="when = 'delivery'">On delivery</else>
      <else test="when = 'later'">After the horizon</else>
      <else test="months = 1">One monthly payment</else>
      <else>{months|words|capital} monthly payments</else>
    </column>
    <column heading="Due"><if test="months = 1">By {from}</if><else>Each month’s end, {from|month} to {until|month}</else></column>
    <column heading="Each" value="choose(months > 1, each, none)" format="exact|cents"/>
    <column heading="Amount" value="total" format="exact|cents"/>
  </table>
</template>
