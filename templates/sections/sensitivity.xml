<!-- What would reverse the decision: drivers, utilisation, break-evens and scenarios. -->
<template version="1">
  <section id="sensitivity" title="What would change the answer" test="not plan">
    <lead test="decision.second"><include name="says-margin"/></lead>
    <lead test="not decision.second and series.tornado">
      With no feasible rival, the question is how far the cost of {decision.present_cost} could move.
    </lead>
    <if test="all.reversal">
      <let name="reversals" kind="reversal" limit="12"/>
      <include name="reversals-table"/>
      <note>
        We moved {decision.drivers_tried|words} inputs, one at a time, and list the nearest value at which each changes the
        answer. A plausible change is a fifth for most inputs, a tenth for speeds and exchange rates, and a year for the horizon.
        <s kind="option" where="resale_age and reversals[input = 'horizon_months']" order="priority" limit="3">The resale value
          of {short_name} is held at an age of {resale_age}. </s>
      </note>
    </if>
    <chart name="tornado"/>
    <chart name="utilisation"/>
    <if test="series.scenarios">
      <let name="flips" value="series.scenarios[same = 'no']"/>
      <let name="flipped" text="The answer changes in {flips.count|words} {plural(flips, 'scenario', 'scenarios')}"/>
      <table from="series.scenarios" small="yes"
             title="{choose(decision, choose(flips, flipped, 'The answer is the same in every scenario'), 'Scenarios')}">
        <column heading="Scenario"><b>{name}</b><s tone="muted"><br/>{changes}</s></column>
        <column heading="Winner" value="winner"/>
        <column heading="{choose(decision, 'Present cost', 'Cost')}" value="cost"/>
        <column heading="Margin" value="margin"/>
        <column heading="Extra cost of today’s choice" value="regret[it > 0].first"/>
        <note test="flips and decision.best.term_ends below assumption.horizon_months">Today’s order may shrink or lapse when
          its term ends.</note>
      </table>
    </if>
  </section>
</template>
