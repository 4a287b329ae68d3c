<!-- Each scenario's cost after today's decisions, and its regret. -->
<template version="1">
  <section id="scenarios" title="If things turn out otherwise" test="plan and series.scenarios">
    <include name="let-plan"/>
    <lead>
      <s>Weighted by their chances, the cases cost {plan.expected_cost}.</s> <include name="says-plan-risk"/>
    </lead>
    <chart name="plan-scenarios" test="series.scenarios.count > 2"/>
    <table from="series.scenarios" small="yes">
      <column heading="Case">{name}<s tone="muted"><br/>{changes}</s></column>
      <column heading="Chance" value="chance"/>
      <column heading="Cost" align="right"><if test="cost">{cost}</if><else><s tone="bad">Not possible</s></else></column>
      <column heading="Regret" align="right"><if test="same = 'yes'">None</if><else>{regret}</else></column>
      <column heading="With hindsight, today"><if test="same = 'yes'">The same</if><else>{instead|capital}</else></column>
      <note>
        Regret is a case’s cost after today’s decisions, less its cost had we known. Later orders are planned afresh in each
        case, which assumes that we know which it is by the next order date.
        <s test="plan.expected_cost">Today’s decisions are those that cost least over all the cases with a chance.</s>
        <s test="given">Hindsight keeps the orders and sales that were given.</s>
      </note>
    </table>
  </section>
</template>
