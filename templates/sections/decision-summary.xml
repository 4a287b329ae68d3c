<!-- The conclusions about a decision, for the list of a first page. -->
<template version="1">
  <include name="conclusion-decision"/>
  <item from="decision.best[rival]"><b>What would reverse it.</b> <include name="says-break-evens"/></item>
  <item test="decision.best.offer.expired">
    <b>Its quote has expired,</b> on {decision.best.offer.valid_until}, and must be renewed before signing.
  </item>
</template>
