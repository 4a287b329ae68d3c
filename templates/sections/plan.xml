<!-- The sections on a capacity plan. -->
<template version="1">
  <if test="plan">
    <include name="let-plan"/>
    <include name="plan-calendar"/>
    <include name="plan-demand"/>
    <include name="plan-commitment"/>
    <include name="back-test"/>
    <include name="plan-offers"/>
    <include name="plan-scenarios"/>
    <include name="plan-cash"/>
    <include name="plan-site"/>
  </if>
</template>
