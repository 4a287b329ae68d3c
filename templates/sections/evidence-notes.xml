<!-- Where the appendix is left off, the notes that a briefing has for its sections still appear. -->
<template version="1">
  <section id="acceptance"/>
  <section id="speed"/>
  <section id="stability"/>
  <section id="hardware"/>
  <section id="prices"/>
  <section id="jobs"/>
  <section id="break-even"/>
  <section id="software"/>
  <section id="scaling"/>
  <section id="batches"/>
  <section id="interconnect"/>
  <section id="providers"/>
  <section id="serving"/>
  <section id="reliability"/>
  <section id="power"/>
  <section id="energy"/>
  <section id="memory"/>
  <section id="claims"/>
  <section id="method"/>
  <section id="models"/>
</template>
