<!-- The first page of a purchase request that has a plan. -->
<template version="1">
  <include name="let-plan"/>
  <section id="summary">
    <lead>
      <if test="signed.second">
        We ask for approval of {signed.count|words} orders, for <b>{plan.order_value|exact|cents}</b> in all<s test="sales">, and
        of {plural(sales, 'a sale', 'some sales')}</s>.
      </if>
      <else test="signed">
        We ask for approval of an order for <b>{plan.order_value|exact|cents}</b>, to
        <s from="signed"><include name="says-order"/></s><s test="sales">, and of {plural(sales, 'a sale', 'some sales')}</s>.
      </else>
      <else test="sales.second">We ask for approval of {sales.count|words} sales, for <b>{plan.sale_proceeds|exact|whole}</b>.</else>
      <else test="sales">We ask for approval to <s from="sales"><include name="says-sale"/></s>.</else>
      <else>There is nothing to approve now. <include name="says-plan-waits"/></else>
      <s test="(signed or sales) and plan.decide_by >= briefing.date">A decision is needed by {plan.decide_by}.</s>
    </lead>
    <once name="why">
      <p test="plan.why or (all.holding and plan.short_date)">
        <b>Why.</b> <s>{plan.why}</s>
        <s test="all.holding">What we hold falls short of average demand from {plan.short_date|month}.</s>
      </p>
    </once>
    <table from="signed" small="yes">
      <column heading="Order">{offer}</column>
      <column heading="GPUs" value="gpus"/>
      <column heading="In service" align="right">From {serves_from|month}</column>
      <column heading="Due at signing" align="right">{payments[when = 'signing'].first.total|exact|cents}</column>
      <column heading="Order value" align="right">{order_value|exact|cents}</column>
    </table>
    <table from="sales" small="yes">
      <column heading="Sale">{name}</column>
      <column heading="Units" align="right">{sold} of {units}</column>
      <column heading="Price of each" value="sell_price" format="exact"/>
      <column heading="Proceeds" align="right">{proceeds|exact|cents}</column>
    </table>
    <p><b>What it {choose(plan.saving > 0, 'saves', 'costs')}.</b> <include name="says-plan-saving"/></p>
    <p test="later"><b>What comes later.</b> <include name="says-plan-next"/></p>
    <p><b>How solid it is.</b> <include name="says-plan-risk"/> <include name="says-plan-basis"/>
      <include name="says-plan-limits"/></p>
    <p test="previous.orders[standing != 'signed' and again_gpus > 0]"><b>Last quarter’s orders.</b> <include name="says-last-orders"/></p>
    <p test="previous.change"><b>Since last quarter.</b> <include name="says-change"/></p>
    <let name="cautions" from="plan_warnings" limit="5"/>
    <callout tone="warning" title="Before you sign">
      <item from="cautions">{statement}</item>
      <item>Findings has {cautions.more|words} more like these.</item>
    </callout>
    <once name="capacity-chart" test="signed.count below 4 and sales.count below 3 and not plan_warnings.second">
      <chart name="plan-capacity"/>
    </once>
  </section>
  <signatures test="signed or sales">
    <item from="request.approvers.items">{it}</item>
    <item test="not request.approvers">Approved by</item>
  </signatures>
  <page-break fit="yes"/>
</template>
