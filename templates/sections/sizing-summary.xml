<!-- The first page of a briefing that asks how many GPUs a service or a training run needs. -->
<template version="1">
  <section id="summary" title="The answer" from="summary.asked">
    <if test="question = 'service'"><include name="service-summary"/></if>
    <else><include name="training-summary"/></else>
    <let name="others" value="all.workload[question and it != summary.asked]"/>
    <list most="4">
      <item from="others">
        <b>{name}.</b>
        <if test="question = 'service'"><include name="says-service-answer"/></if>
        <else><include name="says-training-answer"/></else>
      </item>
    </list>
    <let name="serious" kind="finding" where="severity != 'note'"/>
    <callout test="serious" title="Before relying on this" tone="warning">
      <let name="some" from="serious" limit="2"/>
      <item from="some">{statement}</item>
      <item>Findings has {some.more|words} more.</item>
    </callout>
    <include name="since-last-quarter"/>
  </section>
</template>
