<!-- The purchase request. Its first page stands alone. -->
<template version="1">
  <include name="masthead"/>
  <if test="decision">
    <include name="request"/>
    <page-break fit="yes"/>
  </if>
  <else test="plan"><include name="plan-request"/><section id="options"/></else>
  <else test="summary.asked"><include name="sizing-summary"/><section id="options"/><page-break fit="yes"/></else>
  <else><include name="summary"/><section id="options"/></else>
  <contents/>
  <include name="order"/>
  <include name="plan-orders"/>
  <include name="plan"/>
  <include name="sizing"/>
  <include name="case"/>
  <include name="terms"/>
  <include name="cost-build-up"/>
  <include name="cash-flow"/>
  <include name="accounts"/>
  <include name="sensitivity"/>
  <include name="outturn"/>
  <include name="changes"/>
  <include name="quotations"/>
  <section id="more-charts" title="More charts"><own-charts/></section>
  <include name="questions"/>
  <let name="told_codes" text="{choose(all.option.count > 6, '', 'infeasible')}"/>
  <include name="findings"/>
  <if test="request.appendix = 'no' and (decision or plan)"><include name="evidence-notes"/></if>
  <else test="decision or plan">
    <section id="appendix" title="Appendix: the technical evidence"><include name="evidence"/></section>
  </else>
  <else><include name="evidence"/></else>
  <include name="sources"/>
</template>
