<!-- The current option or order: its lines, its payments and its dates. -->
<template version="1">
  <let name="tax_rate" value="offer.sales_tax or assumption.sales_tax"/>
  <let name="in_units" text=" ({units} {plural(units, 'unit', 'units')})"/>
  <let name="basis" value="choose(offer.per = 'gpu-hour', 'GPU-hour', choose(offer.per = 'gpu-month', 'GPU-month', offer.per))"/>
  <let name="month" text=", {assumption.hours_per_month|bare} hours a month"/>
  <let name="hours" value="choose(offer.per in 'gpu-hour unit-hour', month, '')"/>
  <p>
    <s>The supplier is <b>{offer.provider}</b>.</s>
    <if test="offer.valid_until">The quote<s> {offer.quote}</s> {choose(offer.expired, 'expired on', 'is valid until')}
      {offer.valid_until}.</if>
    <else><s>The quote’s number is {offer.quote}.</s></else>
    <if test="offer.kind = 'buy'"><s>Delivery is due by <b>{delivery_date}</b>.</s></if>
    <else><s>The term runs from <b>{service_date}</b> to <b>{end_date}</b>.</s></else>
    <s>If it is not to renew, give notice by <b>{notice_date}</b><s test="not offer.notice_days"> (taking
      90 days’ notice, since the quote states none)</s>.</s>
    <s>The buyout of {buyout_price|exact} at its end is not part of the order.</s>
    <s test="offer.fx">The quote is in {offer.currency}, converted at {offer.fx|exact}.</s>
    <s from="offer.quotation.all.quote_line[counted_as = 'recoverable tax' and amount > 0].first" test="not sales_tax > 0">
      The quote adds {amount|exact} of tax, which we expect to recover and leave out here.</s>
  </p>
  <let name="lapses" value="offer[not expired].first.valid_until"/>
  <table from="it" across="yes" small="yes">
    <column heading="What is ordered" align="right">Amount</column>
    <column heading="{units} {plural(units, 'unit', 'units')} of {offer.gpus_per_unit} × {offer.accelerator.short_name} at {offer.capex|exact} each"
            test="offer.kind = 'buy'" align="right">{net_price|exact|cents}</column>
    <column heading="{gpus} × {offer.accelerator.short_name}{choose(offer.gpus_per_unit > 1, in_units, '')} for {offer.term_months} at {offer.price|exact} per {basis}{hours}"
            test="offer.kind != 'buy'" align="right">{net_price|exact|cents}</column>
    <column heading="Sales tax at {tax_rate|exact}" align="right">{sales_tax[it != 0].first|exact|cents}</column>
    <column heading="Set-up" align="right">{setup[it != 0].first|exact|cents}</column>
    <column heading="Fees of {monthly_fees|exact|bare} a month" align="right">{term_fees[it != 0].first|exact|cents}</column>
    <column heading="Order value" align="right" bold="yes">{order_value|exact|cents}</column>
  </table>
  <table from="payments" small="yes">
    <column heading="When it is paid">
      <if test="when = 'signing'">At signing</if>
      <else test="when = 'delivery'">On delivery</else>
      <else test="when = 'later'">Later payments</else>
      <else test="months = 1">One monthly payment</else>
      <else>{months|words|capital} monthly payments</else>
    </column>
    <column heading="Due">
      <if test="when = 'signing' and lapses below from">By {lapses}</if>
      <else test="months = 1">By {from}</else>
      <else>Each month’s end, {from|month} to {until|month}</else>
    </column>
    <column heading="Each" align="right">{choose(months > 1, each, none)|exact|cents}</column>
    <column heading="Amount" align="right">{total|exact|cents}</column>
  </table>
</template>
