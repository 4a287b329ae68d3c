<!-- Each seller's quotation, line by line, against the total that it prints. -->
<template version="1">
  <section id="quotations" title="{choose(all.quotation.second, 'The quotations, line by line', 'The quotation, line by line')}"
           test="all.quotation">
    <let name="untied" value="all.quotation[ties = 'no']"/>
    <lead>
      <s test="untied">The lines of {list(untied, 2)} do not come to the printed total.</s>
      <s test="not untied and all.quotation[ties = 'yes']">The lines of {list(all.quotation[ties = 'yes'], 2)} come to the
        printed total<s from="all.quotation[not all.quotation.second]">, {printed_total|exact}</s>.</s>
      <s test="all.quotation[not printed_total]">There is no printed total to check for {list(all.quotation[not printed_total], 2)}.</s>
    </lead>
    <each kind="quotation" as="order" limit="6">
      <table from="all.quote_line[quotation.key = order.key and in_total = 'yes']" title="{order}" limit="25" small="yes">
        <column heading="Line" value="name"/>
        <column heading="Quantity" value="quantity" format="full"/>
        <column heading="Unit price" value="unit_price" format="exact"/>
        <column heading="Hours or months" value="periods" format="full"/>
        <column heading="Discount" value="discount or discount_amount" format="full"/>
        <column heading="Amount" value="amount" format="exact"/>
        <column heading="Counted as" value="counted_as"/>
        <column heading="Source"><s tone="muted">{place}</s></column>
        <note test="order.ties != 'yes' or all.quotation.second">
          The lines come to <b>{order.lines_total|exact}</b><s test="order.ties = 'yes'">, and the printed total is
          <b>{order.printed_total|exact}</b></s><s test="order.ties = 'no'">, but the printed total is
          <b tone="bad">{order.printed_total|exact}</b>: a difference of {order.difference|exact}</s>.
        </note>
      </table>
      <table from="all.quote_line[quotation.key = order.key and in_total = 'no']" title="Priced outside that total" limit="12" small="yes">
        <column heading="Line" value="name"/>
        <column heading="Quantity" value="quantity" format="full"/>
        <column heading="Unit price" value="unit_price" format="exact"/>
        <column heading="Amount" value="amount" format="exact"/>
        <column heading="Counted as" value="counted_as"/>
        <column heading="Source"><s tone="muted">{place}</s></column>
      </table>
    </each>
  </section>
</template>
