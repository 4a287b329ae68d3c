<!-- How far a plan's decisions at signing could turn out wrong. It needs let-plan. -->
<template version="1">
  <if test="not series.scenarios">No scenario was given, so the forecast of demand is taken as certain.</if>
  <else test="not series.scenarios[same = 'no']">{choose(given, 'Apart from what was given, the', 'The')} same decisions at signing are best in every scenario.</else>
  <else>
    <s from="series.scenarios[not cost].first">In the scenario “{name}”, today’s decisions could not be carried out.</s>
    <s from="most(series.scenarios[same = 'no'], regret)">
      <if test="position = 1">If all goes as stated,</if><else>In the scenario “{name}”,</else> today’s decisions cost
      {regret} more than hindsight would, which is the most in any case tried.
    </s>
  </else>
</template>
