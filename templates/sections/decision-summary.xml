<!-- The conclusions about a decision, for the list of a first page. -->
<template version="1">
  <include name="conclusion-decision"/>
  <item from="all.finding[caution]" limit="2"><b tone="warning">Before you sign.</b> {statement}</item>
  <item test="decision.second">
    <b>What would reverse it.</b> <include name="says-margin"/>
    <s from="all.reversal[winner].first">
      The nearest change is in <include name="reversal-input"/>, from {stated|exact} to {threshold|exact}. Then
      {winner.short_name} wins.
    </s>
    <include name="says-stated-speeds"/>
  </item>
  <item test="decision.best.offer.expired">
    <b>Its quote has expired,</b> on {decision.best.offer.valid_until}, and must be renewed before signing.
  </item>
</template>
