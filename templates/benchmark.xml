<!-- The report for accepting a node or a cluster. -->
<template version="1">
  <include name="masthead"/>
  <include name="verdict"/>
  <include name="acceptance"/>
  <contents/>
  <include name="speed"/>
  <include name="stability"/>
  <include name="power"/>
  <include name="interconnect"/>
  <include name="batches"/>
  <include name="scaling"/>
  <include name="serving"/>
  <include name="memory"/>
  <section id="providers" test="all.reference.second or all.reference.fair_price"><include name="providers"/></section>
  <include name="software"/>
  <include name="changes"/>
  <include name="hardware"/>
  <include name="usage"/>
  <include name="spend"/>
  <include name="plan"/>
  <include name="options"/>
  <include name="case"/>
  <include name="cash-flow"/>
  <include name="cost-build-up"/>
  <include name="sensitivity"/>
  <include name="prices"/>
  <include name="terms"/>
  <include name="sizing"/>
  <include name="jobs"/>
  <include name="break-even"/>
  <include name="reliability"/>
  <include name="energy"/>
  <include name="closing"/>
</template>
