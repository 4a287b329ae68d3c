<!-- The first page of a purchase request that has a plan. -->
<template version="1">
  <include name="plan-summary"/>
  <page-break fit="yes"/>
</template>
