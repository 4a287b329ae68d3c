<!-- The workings of each service and training run that is sized. -->
<template version="1">
  <each kind="workload" where="question" limit="8">
    <if test="question = 'service'"><include name="service-detail"/></if>
    <else><include name="training-detail"/></else>
  </each>
</template>
