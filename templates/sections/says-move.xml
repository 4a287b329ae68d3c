<!-- One change since the last briefing: a row of series.changes. -->
<template version="1">
  <if test="what = 'Recommendation' and not decision.best">{before} is no longer recommended: no option is feasible.</if>
  <else test="what = 'Recommendation' and before = 'none'">{after} is now recommended.</else>
  <else test="what = 'Recommendation'">The recommendation has moved from {before} to {after}.</else>
  <else test="what = 'Feasible'">{name} is {choose(after = 'yes', 'now', 'no longer')} feasible.</else>
  <else test="what = 'Worth its price'">{name}: the speed is {choose(after = 'yes', 'now', 'no longer')} worth the price.</else>
  <else test="not after">{what}: {name}.</else>
  <else test="name = need.name">{what} went from {before} to {after}.</else>
  <else>{name}: the {what|lower} went from {before} to {after}.</else>
</template>
