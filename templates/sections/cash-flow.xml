<!-- Cash month by month, and what finance books in each fiscal quarter and year. -->
<template version="1">
  <section id="cash-flow" title="Cash, expense and budget" test="decision">
    <include name="let-leaders"/>
    <let name="leader" value="leaders.first"/>
    <lead from="leader">
      <include name="option-heading"/> takes {choose(cash_at_signing = 0, 'nothing', cash_at_signing)} at signing, and
      {cash_in_horizon or total_cash} in all over {assumption.horizon_months}.
      <s test="order_after_horizon > 0">Another {order_after_horizon} falls due after that<s>, and then the buyout of
        {buyout_price}</s>.</s>
      <s test="kind = 'buy' and residual_value > 0">We expect to sell the hardware for {residual_value} at the end.</s>
    </lead>
    <chart name="cumulative-cash"/>
    <table from="leader.all.quarter" where="months > 0" test="leader.kind != 'on-demand'" small="yes"
           title="{leader.short_name}, by fiscal quarter">
      <column heading="Quarter">FY{fiscal_year} Q{fiscal_quarter}</column>
      <column heading="Cash" value="cash"/>
      <column heading="Operating expense" value="expense"/>
      <column heading="Depreciation" test="leader.all.quarter[depreciation != 0]" value="depreciation"/>
      <column heading="Interest" test="leader.all.quarter[interest != 0]" value="interest"/>
      <column heading="Loss on disposal" value="loss[it != 0].first"/>
      <column heading="Prepaid" unit="at its end" test="leader.all.quarter[prepaid_balance >= 0.005]" value="prepaid_balance"/>
      <column heading="Lease liability" unit="at its end" value="liability"/>
      <column heading="Budget left" unit="at its end" value="budget_left"/>
      <note>
        A fiscal year is named for the year it ends in. Expense is the charge for each month, whenever it was paid.
        <s test="leader.disposal_loss below 0">A loss below zero is a gain.</s>
      </note>
    </table>
    <table from="leaders" as="rival" across="yes" small="yes" title="By fiscal year">
      <column><include name="option-heading"/></column>
      <each from="'cash capex opex depreciation'.words" as="part">
        <each from="leader.all.year[fiscal_year]" as="period"
              test="part = 'cash' or part = 'opex' or get(leaders.all.year, part)[it != 0]">
          <column heading="{get(leaders.all.year, part).first.label}, FY{period.fiscal_year}"
                  value="get(rival.all.year[number = period.number].first, part)[it != 0].first"/>
        </each>
      </each>
    </table>
  </section>
</template>
