<!-- Last quarter's forecast and orders against what happened. -->
<template version="1">
  <section id="outturn" title="Was last quarter right?" test="outturn.demand_gap or outturn.gap or previous.orders.second">
    <lead><include name="says-outturn"/></lead>
    <table kind="outturn_month" small="yes">
      <column heading="Month" value="name"/>
      <column heading="Demand forecast" unit="useful GPUs" value="forecast_gpus"/>
      <column heading="Demand" unit="useful GPUs" value="actual_gpus"/>
      <column heading="Gap" value="demand_gap" format="signed"/>
      <column heading="Spend forecast" value="forecast_cost"/>
      <column heading="Spend" value="actual_cost"/>
      <column heading="Gap" value="gap" format="signed"/>
      <note>
        Against the briefing of {previous.date}<s> ({previous.place.file})</s>.
        <s test="outturn.demand_gap">Demand is the GPUs in use, at that briefing’s speeds.</s>
        <s test="outturn.gap">Spend is rent and running costs for the hours that the bills cover, without purchases or
          prepayments.</s>
        <s test="not outturn.gap">No bill covers these months, so spend is not compared.</s>
      </note>
    </table>
    <chart name="outturn"/>
    <list test="outturn.gap and not alike(outturn.actual_cost, outturn.forecast_cost)">
      <item><b>Volume, {outturn.volume|signed}.</b> We paid for {outturn.actual_hours} against a forecast
        {outturn.forecast_hours|short}<s>, and the difference is valued at the forecast’s average of
        {outturn.forecast_price|short} an hour</s>.</item>
      <item><b>Price, {outturn.price|signed}.</b> The same kinds of hour cost {sign(outturn.price, 'more than', 'less than', 'what was')} forecast.
        <s from="most(all.outturn_line[forecast_price and actual_price and not alike(forecast_price, actual_price)], abs(price))">
          The largest part is {name}, at {actual_price|short} against {forecast_price|short}.</s></item>
      <item><b>Mix, {outturn.mix|signed}.</b> The hours were of {sign(outturn.mix, 'dearer kinds than', 'cheaper kinds than',
        'the kinds')} forecast.
        <s from="most(all.outturn_line[abs(extra_hours) >= 1], abs(extra_hours))">The largest shift is {extra_hours|abs}
          {sign(extra_hours, 'more', 'fewer', '')} of {name}.</s></item>
    </list>
    <table from="all.outturn_line[abs(gap) >= 1]" order="-abs(gap)" limit="10" small="yes" title="Where the gap in spend comes from">
      <column heading="GPUs" value="name"/>
      <column heading="Forecast" value="forecast_hours"/>
      <column heading="Paid for" value="actual_hours"/>
      <column heading="Forecast price" unit="" value="forecast_price" format="short"/>
      <column heading="Price paid" unit="" value="actual_price" format="short"/>
      <column heading="Gap" value="gap" format="signed"/>
      <note test="all.charge.holding or all.expected[ended]">Holdings that no bill shows are costed by their terms.</note>
    </table>
    <table from="previous.orders" limit="20" small="yes" title="Last quarter’s orders" highlighted="standing in 'not-signed part-signed'">
      <column heading="Order" value="name"/>
      <column heading="To be placed">{date|month}</column>
      <column heading="GPUs" value="gpus"/>
      <column heading="Value" value="value"/>
      <column heading="Standing">
        <s test="standing = 'signed'">Signed</s><s test="standing = 'part-signed'">{signed_gpus} GPUs signed</s><s
        test="standing = 'not-signed'">Not signed</s><s test="standing = 'due'">Now due</s>
      </column>
      <column heading="Asked for now" unit="GPUs" value="choose(standing = 'signed', none, again_gpus)"/>
      <note>An order counts as signed once the fleet has grown by its GPUs.</note>
    </table>
  </section>
</template>
