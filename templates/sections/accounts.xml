<!-- Payback against doing nothing, income tax, and leases. -->
<template version="1">
  <section id="accounts" title="{choose(all.option.after_tax_cost, 'Payback, tax and the accounts', 'Payback and the accounts')}"
           test="all.option.present_saving or all.option.after_tax_cost or all.option.lease_liability or all.option.disposal_loss">
    <include name="let-leaders"/>
    <lead>
      <s from="decision.best[present_saving]">
        Against doing nothing ({decision.baseline.short_name}), {short_name}
        {sign(present_saving, 'saves', 'costs', 'saves')} {present_saving|abs}<s test="present_saving below 0"> more</s> in
        today’s money<s test="payback_month > 0">, and pays back in month {payback_month|bare}</s><s
        test="payback_month = 0">, and is ahead from the start</s>.
      </s>
      <s test="decision.best = decision.baseline">No order beats doing nothing.</s>
      <s from="least(all.option[feasible = 'yes'], after_tax_cost)">
        After income tax, <if test="it = decision.best">it still costs least</if><else>{short_name} costs least</else>, at
        {after_tax_cost}.
      </s>
    </lead>
    <table from="leaders" across="yes" small="yes">
      <column><include name="option-heading"/></column>
      <column heading="Present cost" value="present_cost" bold="yes"/>
      <column heading="After income tax" value="after_tax_cost"/>
      <column heading="Saving on doing nothing" value="present_saving"/>
      <column heading="Pays back"><if test="payback_month = 0">at once</if><else test="payback_month">month {payback_month|bare}</else><else test="present_saving">never</else></column>
      <column heading="Yearly return (IRR)" value="irr"/>
      <column heading="Loss on disposal" value="disposal_loss"/>
      <column heading="Lease standard">
        {choose(offer.lease_accounting = 'ifrs16', 'IFRS 16', choose(offer.lease_accounting = 'asc842-finance', 'ASC 842, finance',
                choose(offer.lease_accounting, 'ASC 842, operating', none)))}
      </column>
      <column heading="Lease liability" value="lease_liability"/>
      <column heading="Right-of-use asset" value="right_of_use_asset"/>
      <note>
        <s test="all.option.after_tax_cost">Income tax is {assumption.income_tax|exact}, with
          {choose(assumption.tax_depreciation = 'macrs-5', 'five-year MACRS', choose(assumption.tax_depreciation = 'first-year',
          'first-year', 'straight-line'))} depreciation.</s>
        <s test="all.option.lease_liability">A lease is valued on the day it begins, at {assumption.borrowing_rate|exact}.</s>
        <s test="leaders[present_saving and not irr]">There is no single rate of return unless the monthly savings change
          sign exactly once.</s>
        These are planning figures, and not tax or accounting advice.
      </note>
    </table>
  </section>
</template>
