<!-- The options side by side. Of many, the winner, the runner-up, the status quo and the cheapest always stay. -->
<template version="1">
  <let name="listed" kind="option" limit="6" order="priority, present_cost"/>
  <table from="listed" order="present_cost" small="yes" highlighted="it = decision.best" flagged="feasible = 'no'">
    <column heading="Option">{name}<s test="it = decision.baseline" tone="muted"> (doing nothing)</s></column>
    <column heading="GPUs" value="gpus"/>
    <column heading="Order value" value="order_value"/>
    <column heading="Present cost" value="present_cost"/>
    <column heading="Gap" align="right"><if test="it != decision.best">{gap|signed}</if></column>
    <column heading="Standing">
      <if test="it = decision.best"><b>Recommended</b><s test="decision.provisional">, provisionally</s></if>
      <else test="feasible = 'no'"><s tone="bad">Out: <include name="says-blocker"/></s></else>
      <else test="gap = 0">Ties</else>
      <else>Costs {gap_share} more</else>
      <s test="offer.expired" tone="bad">; quote expired</s>
    </column>
  </table>
</template>
