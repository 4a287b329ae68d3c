<!-- The volume at which GPUs become cheaper than the current item, an API's bill. -->
<template version="1">
  <if test="gpus_from">
    Below {gpus_from} requests a minute, {name} is cheaper than any GPUs.
    <if test="gpus_always_from > gpus_from">
      GPUs are always cheaper above {gpus_always_from}; in between, it depends on how full the last ones are.
    </if>
    <else test="gpus_always_from">Above that, GPUs are always cheaper.</else>
    <else>Above that, it depends on how full the last GPUs are.</else>
  </if>
  <else test="gpus_never">{name} stays cheaper than these GPUs however much the traffic grows.</else>
</template>
