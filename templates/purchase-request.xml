<!-- The purchase request. Its first page stands alone. -->
<template version="1">
  <include name="masthead"/>
  <if test="decision">
    <include name="request"/>
    <page-break fit="yes"/>
  </if>
  <else test="plan"><include name="plan-request"/><section id="options"/></else>
  <else><include name="summary"/><section id="options"/></else>
  <contents/>
  <include name="plan"/>
  <include name="case"/>
  <include name="cash-flow"/>
  <include name="cost-build-up"/>
  <include name="sensitivity"/>
  <include name="terms"/>
  <include name="quotations"/>
  <include name="changes"/>
  <include name="acceptance"/>
  <include name="speed"/>
  <include name="stability"/>
  <include name="hardware"/>
  <section id="prices" test="not decision"><include name="prices"/></section>
  <include name="jobs"/>
  <include name="break-even"/>
  <include name="software"/>
  <include name="scaling"/>
  <include name="batches"/>
  <include name="interconnect"/>
  <include name="providers"/>
  <include name="serving"/>
  <include name="reliability"/>
  <include name="power"/>
  <include name="energy"/>
  <section id="memory"/>
  <include name="closing"/>
</template>
