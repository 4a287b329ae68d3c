<!-- The first page of a quarterly briefing: key figures, up to five conclusions, and what moved. -->
<template version="1">
  <section id="summary" title="In brief">
    <tiles most="4"><include name="key-figures"/></tiles>
    <list numbered="yes" most="5"><include name="conclusions"/></list>
    <include name="look-back"/>
    <include name="since-last-quarter"/>
    <include name="plain-chart"/>
  </section>
</template>
