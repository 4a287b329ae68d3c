<!-- The quotes side by side, with what each includes, prices at 0 or leaves out. -->
<template version="1">
  <include name="let-leaders"/>
  <let name="told_bids" value="leaders.offer"/>
  <section id="terms" title="{choose(all.option.count = 1 or all.supply.count = 1, 'The bid', 'The bids side by side')}"
           test="decision or all.supply or all.offer[kind = 'buy' and (valid_until or quote)].second">
    <let name="ranked" kind="option" order="feasible = 'yes', present_cost"/>
    <let name="planned" kind="supply" order="-order_value, -units, entry_cut"/>
    <let name="bids" from="leaders.offer or planned.offer or all.offer[kind = 'buy']" limit="5"/>
    <let name="lapsed" value="(ranked.offer or bids)[expired]"/>
    <lead>
      <s test="lapsed">{plural(lapsed, 'The quote for', 'The quotes for')} {list(lapsed, 2)}
        {plural(lapsed, 'has', 'have')} expired.</s>
      <s from="least((ranked.offer or bids)[not expired], valid_until)">
        <s test="bids.second">The {choose(lapsed, 'next', 'first')} quote to lapse is for {name}, on {valid_until}.</s>
        <s test="not bids.second">The quote is valid until {valid_until}.</s>
      </s>
      <s test="not (ranked.offer or bids).valid_until">No quote says how long it is valid.</s>
      <s>{decision.best.short_name} states no {decision.omitted}, which another bid does.</s>
    </lead>
    <table from="bids" as="bid" across="yes" small="yes" title="Prices and terms">
      <column>{short_name}<s test="it.all.option[feasible = 'no']"> (ruled out)</s></column>
      <column heading="Provider" value="provider"/>
      <column heading="Hardware">{gpus_per_unit} × {accelerator.short_name}</column>
      <column heading="Quote" value="quote"/>
      <column heading="Valid until">
        <if test="expired"><b tone="bad">{valid_until}<br/>expired</b></if><else>{valid_until or 'not stated'}</else>
      </column>
      <column heading="Price as quoted">{(price or capex)|exact}<br/><s tone="muted"><include name="price-basis"/></s></column>
      <column heading="Price to win" test="decision.best and all.option.second">
        <let name="tie" value="it.all.option.first.price_to_win"/>
        <if test="it = decision.best.offer">wins<s tone="muted"><br/>below {tie.threshold|exact}</s></if>
        <else test="tie"><b>{tie.threshold|exact}</b><br/><s tone="muted">{tie.change|signed}</s></else>
        <else>none</else>
      </column>
      <column heading="Term" value="term_months" format="full"/>
      <column heading="Renewal price">
        <if test="renewal_price">{renewal_price|exact}</if><else test="kind = 'reserved'">not quoted</else>
      </column>
      <column heading="Buyout">{buyout|exact}</column>
      <column heading="Deposit" value="deposit[basis != 'default'].first"/>
      <column heading="Prepayment" value="prepay[basis != 'default'].first"/>
      <column heading="Lead time">
        <if test="lead_months.basis != 'default'">{lead_months}</if><else test="kind != 'on-demand'">not quoted</else>
      </column>
      <column heading="Availability" value="availability[basis != 'default'].first" format="exact"/>
      <column heading="Resale value">{resale|exact}</column>
      <column heading="Other terms" value="terms"/>
      <column heading="Source"><s tone="muted">{place}</s></column>
      <note test="all.bid or bids[kind = 'reserved' and not renewal_price]">
        <s test="all.bid">The price to win is in the vendor’s own unit and currency, with all else as quoted.</s>
        <s test="bids[kind = 'reserved' and not renewal_price]">Where no renewal price is quoted, today’s is assumed.</s>
      </note>
    </table>
    <table from="bids" as="bid" across="yes" small="yes" title="Costs by kind" test="series.cost_lines">
      <column>{short_name}</column>
      <each from="series.cost_lines" as="row">
        <column heading="{row.line}">
          <let name="entry" value="get(row, bid.key)"/>
          <if test="entry = 'not quoted'"><s tone="warning">not quoted</s></if><else>{entry}</else>
        </column>
      </each>
      <note>“Not quoted” is counted as nothing, though the vendor has not said that it is free.</note>
    </table>
  </section>
</template>
