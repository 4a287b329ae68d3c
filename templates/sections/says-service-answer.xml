<!-- How the current workload, a service, is best served. -->
<template version="1">
  <if test="answer = 'gpus'">
    Serve {requests_per_minute|exact} requests a minute on {best_sizing.gpus} × {best_sizing.accelerator.short_name}<s> from
    {best_sizing.offer.provider}</s>, for {gpu_bill|short} a month.
    <s>The cheapest API, {best_api}, would cost {api_bill|short}.</s>
  </if>
  <else test="answer = 'api'">
    <s test="gpu_bill">Pay by the token.</s>
    <s test="not gpu_bill">No GPUs could be sized, so only the APIs are priced.</s>
    At {requests_per_minute|exact} requests a minute, {best_api} costs {api_bill|short} a month.
    <s>The cheapest GPUs, {best_sizing.gpus} × {best_sizing.accelerator.short_name}<s> from {best_sizing.offer.provider}</s>,
      would cost {gpu_bill|short}.</s>
  </else>
  <else>
    Nothing here can serve {requests_per_minute|exact} requests a minute<s test="it.all.target"> within the latency
    target</s>.
  </else>
</template>
