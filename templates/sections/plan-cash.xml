<!-- A plan's cash by quarter and year, its way to the present cost, and the accounts of what is signed now. -->
<template version="1">
  <section id="plan-cash" title="Cash and the accounts" test="plan">
    <include name="let-plan"/>
    <let name="years" value="all.plan_year[months > 0]"/>
    <let name="over" value="years[budget_room below -0.005]"/>
    <lead>
      The plan takes {plan.total_cash} in cash.
      <s from="most(years[years.second], cash)">The dearest year is fiscal {fiscal_year}, at {cash}.</s>
      <s test="over"><b tone="warning">The yearly budget of {plan.budget_per_year} is passed in {over.fiscal_year}.</b></s>
      <s test="not over">Every year is within the budget of {plan.budget_per_year}.</s>
    </lead>
    <chart name="plan-cash"/>
    <table from="years" small="yes">
      <column heading="Fiscal year" align="left">{fiscal_year}<s test="months below 12" tone="muted"> ({months})</s></column>
      <column heading="Purchases" value="purchases" test="plan.capex > 0"/>
      <column heading="Contracts and running" unit="{choose(plan.sale_proceeds > 0, 'less sales', 'costs')}" value="commitments" test="years[commitments != 0]"/>
      <column heading="Burst" value="burst_cash"/>
      <column heading="Cash" value="cash"/>
      <column heading="Budget left" align="right">
        <if test="it in over"><b tone="warning">{budget_room}</b></if><else>{budget_room}</else>
      </column>
      <note>
        Before income tax. A fiscal year is named for the year it ends in, and the month of signing counts.
        <s test="plan.settled > 0">A further {plan.settled} is owed for months past the horizon.</s>
      </note>
    </table>
    <table from="plan" across="yes" small="yes">
      <column heading="From the orders to the present cost" align="right">{briefing.currency}</column>
      <column heading="Orders signed now, with their running costs" align="right"><if test="signed_cash != 0">{signed_cash|exact|whole}</if></column>
      <column heading="Later orders, with theirs" align="right"><if test="later_cash != 0">{later_cash|exact|whole}</if></column>
      <column heading="The fleet{choose(plan.sale_proceeds > 0, ', less sales', '')}" align="right"><if test="total_fleet_cash != 0">{total_fleet_cash|exact|whole}</if></column>
      <column heading="Burst" align="right"><if test="total_burst_cash != 0">{total_burst_cash|exact|whole}</if></column>
      <column heading="Cash" align="right" bold="yes">{total_cash|exact|whole}</column>
      <column heading="Discounting, at {assumption.discount_rate|exact} a year" align="right">{discounting|exact|whole}</column>
      <column heading="Left in hand: hardware, and months paid for" align="right"><if test="present_left > 0">−{present_left|exact|whole}</if></column>
      <column heading="Worth of demand that is not met" align="right"><if test="present_unmet != 0">{present_unmet|exact|whole}</if></column>
      <column heading="Present cost" align="right" bold="yes">{present_cost|exact|whole}</column>
      <note>
        <s test="plan.gap">The search proved that no plan within the limits<s test="given">, and with what was given,</s> costs
          <s test="plan.gap > 0">over {plan.gap}</s> less<s test="weighed">, weighted by the chances</s>.</s>
        <s test="plan.longer_saving_share &lt;= 1%">Planned over {plan.longer_months}, no other decisions today save more than 1%.</s>
        <s test="plan.longer_saving_share > 1%">Planned over {plan.longer_months}, other decisions today save
          {plan.longer_saving_share}.</s>
      </note>
    </table>
    <table from="years" where="charged != 0" small="yes" title="What the orders signed now put in the accounts">
      <column heading="Fiscal year" value="fiscal_year" align="left"/>
      <column heading="Operating expense" value="expense"/>
      <column heading="Depreciation" value="choose(years[depreciation != 0], depreciation, none)"/>
      <column heading="Interest" value="choose(years[interest != 0], interest, none)"/>
      <column heading="In all" value="choose(years[depreciation != 0], charged, none)"/>
      <note>
        <s kind="order" where="standing = 'now' and lease_liability">{offer} begins with a lease liability of {lease_liability}
          and a right-of-use asset of {right_of_use_asset}. </s>
        These are planning figures, and not tax or accounting advice.
      </note>
    </table>
  </section>
</template>
