<!-- One chart for a briefing that has too little to compare for any other. -->
<template version="1">
  <if test="no_charts">
    <if test="all.job[busy_share and flag != 'error']">
      <chart name="carrying" from="all.job[busy_share and flag != 'error'].first.workload"/>
    </if>
    <else test="all.service.cost_per_mtok"><chart name="token-costs"/></else>
    <else test="all.run[mfu and tflops_per_gpu and flag != 'error']"><chart name="peak-use"/></else>
    <else test="all.offer.cost_per_gpu_hour"><chart name="hour"/></else>
    <else test="all.run[tflops_per_gpu and peak_tflops]"><chart name="peak-use"/></else>
    <else test="all.run[tokens_per_s or tokens_per_s_per_gpu or samples_per_s or step_time_s]"><chart name="speed"/></else>
    <else test="all.run.gpu_w"><chart name="watts"/></else>
    <else test="all.accelerator.dense_bf16_tflops"><chart name="peaks"/></else>
    <else><chart name="sizes"/></else>
  </if>
</template>
