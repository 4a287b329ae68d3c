<!-- One change since the last briefing: a row of series.changes. -->
<template version="1">
  <if test="code = 'recommended' and not decision.best">{before} is no longer recommended: no option is feasible.</if>
  <else test="code = 'recommended' and before = 'none'">{after} is now recommended.</else>
  <else test="code = 'recommended'">The recommendation has moved from {before} to {after}.</else>
  <else test="code = 'feasible'">{name} is {choose(after = 'yes', 'now', 'no longer')} feasible.</else>
  <else test="code = 'pays'">{name}: the speed is {choose(after = 'yes', 'now', 'no longer')} worth the price.</else>
  <else test="code = 'added'">{name} is new.</else>
  <else test="code = 'gone'">{name} is no longer in the briefing.</else>
  <else test="kind in 'need plan'">{what} went from {before} to {after}.</else>
  <else>{name}: the {what|lower} went from {before} to {after}.</else>
</template>
