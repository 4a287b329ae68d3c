<!-- What GPUs cost, in a sentence or two. -->
<template version="1">
  <each from="spend">
    <s test="gpu_cost">GPUs cost {gpu_cost}<s test="from != until"> from {from} to {until}</s><s test="from = until"> on {from}</s><s>, or {cost_per_used_hour|short} for each hour
      used</s>.</s>
    <s test="gpu_cost and all.finding[code = 'costs-incomplete']" tone="warning">That leaves some GPUs’ cost out.</s>
    <s test="idle_cost > 0">Of the spend, {idle_cost}<s> ({idle_share})</s> paid for
      {choose(held_idle_cost > 0, 'GPUs that we held and did not use', 'commitments that stood idle')}.</s>
    <s test="not gpu_cost">No GPUs were found on the
      {plural(all.file[format in 'focus aws-cur azure-cost gcp-billing'], 'bill', 'bills')}<s test="from != until"> from {from} to {until}</s><s test="from = until"> on {from}</s>, in {effective_cost} of spend.</s>
  </each>
</template>
