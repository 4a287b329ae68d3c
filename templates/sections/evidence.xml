<!-- What an engineer would check behind a purchase request. -->
<template version="1">
  <include name="acceptance"/>
  <include name="speed"/>
  <include name="stability"/>
  <include name="hardware"/>
  <section id="prices" test="not (decision or plan)"><include name="prices"/></section>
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
  <include name="claims"/>
  <include name="method"/>
</template>
