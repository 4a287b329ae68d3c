<!-- The first page of a quarterly briefing that has a plan. -->
<template version="1">
  <section id="summary" title="In brief">
    <include name="let-plan"/>
    <tiles most="4">
      <tile test="signed" label="To sign now" detail="By {plan.decide_by}">{plan.order_value}</tile>
      <tile test="not signed" label="To sign now" detail="In new orders">Nothing</tile>
      <tile test="signed and plan.due_at_signing > 0" label="Due at signing" detail="{choose(sales, 'Before any sale', 'In cash')}">{plan.due_at_signing}</tile>
      <tile label="Present cost" detail="Over {assumption.horizon_months}">{plan.present_cost}</tile>
      <tile test="plan.saving > 0" label="Saved" detail="Against doing nothing">{plan.saving}</tile>
      <tile label="A useful GPU-hour" detail="On average">{plan.cost_per_useful_gpu_hour|short}</tile>
      <tile label="Demand covered" detail="By committed GPUs">{plan.coverage}</tile>
    </tiles>
    <include name="look-back"/>
    <list numbered="yes">
      <item>
        <let name="largest" from="signed" limit="3"/>
        <b>{choose(signed, 'Sign', 'Sign nothing')}<s test="signed"> by {plan.decide_by}</s><s test="not signed"> now</s>.</b>
        <each from="largest">
          <if test="it = largest.first">We should</if><else>Also</else> <include name="says-order"/>, for {order_value},
          in service from {serves_from|month}.
        </each>
        <s>The calendar has {largest.more|words} more.</s>
        <include name="says-plan-waits"/>
      </item>
      <let name="lapses" kind="holding" where="notice_by and kept > 0" order="ends" limit="2"/>
      <item test="sales or lapses or all.holding[sold = 0 and sold.basis = 'planned']">
        <let name="largest" from="sales" limit="2"/>
        <b>What we hold.</b>
        <each from="largest"><if test="it = largest.first">We should</if><else>Also</else> <include name="says-sale"/>. </each>
        <s>The calendar has {largest.more|words} more to sell.</s>
        <s test="not sales">Keeping {list(all.holding[sold = 0 and sold.basis = 'planned'], 2)} costs less than selling.</s>
        <each from="lapses">
          Let “{name}” lapse on {ends}<s test="notice_by >= briefing.date">, with notice by {notice_by}</s>.
        </each>
      </item>
      <item><b>What it {choose(plan.saving > 0, 'saves', 'costs')}.</b> <include name="says-plan-saving"/></item>
      <item test="later"><b>What comes later.</b> <include name="says-plan-next"/></item>
      <item><b>How solid it is.</b> <include name="says-plan-risk"/> <include name="says-plan-basis"/></item>
      <item test="previous.change and not (outturn.demand_gap or outturn.gap)"><b>Since last quarter.</b> <include name="says-change"/></item>
      <item test="plan_warnings">
        <let name="first" from="plan_warnings" limit="2"/>
        <b tone="warning">Take care.</b> <s from="first">{statement} </s> <s>Findings has {first.more|words} more like these.</s>
      </item>
    </list>
    <once name="capacity-chart"><chart name="plan-capacity"/></once>
    <once name="curve-chart" test="not plan.dated.second"><chart name="plan-load-duration"/></once>
  </section>
</template>
