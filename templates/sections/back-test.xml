<!-- What the plan's rule would have cost on the history. -->
<template version="1">
  <section id="back-test" title="Would this have worked before?" test="usage.back_test">
    <let name="rule" value="usage.back_test[case = 'rule'].first"/>
    <lead>
      Planning this way on {usage.test_from} would have cost
      <if test="rule.extra_share below 0.05%">the same as hindsight</if>
      <else>{rule.extra}, or {rule.extra_share}, more than hindsight</else>
      over the next {usage.test_weeks} weeks.
    </lead>
    <p>The usage up to that day, with today’s stated growth, forecasts {usage.test_forecast} useful GPUs on average. The
      mean came to {usage.test_actual}.</p>
    <table from="usage.back_test" order="cost" small="yes" highlighted="case = 'rule'">
      <column heading="Committing">
        <if test="case = 'rule'">By the plan’s rule</if><else test="case = 'hindsight'">With hindsight</else>
        <else>To nothing</else>
      </column>
      <column heading="Useful GPUs" value="gpus"/>
      <column heading="Burst" value="burst_hours"/>
      <column heading="Idle" value="idle_hours"/>
      <column heading="Cost" value="cost"/>
      <column heading="Over hindsight" value="extra_share"/>
      <note>Each commits to one level for the whole time, at the {usage.test_price|short} that a useful hour of
        “{usage.test_offer}” costs, and takes the rest on demand. Lead times, terms and what we hold are left out.</note>
    </table>
  </section>
</template>
