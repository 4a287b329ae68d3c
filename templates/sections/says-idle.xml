<!-- Use against what there was. -->
<template version="1">
  <s>Jobs held {usage.occupancy} of the {usage.capacity_gpus} GPUs, which left {usage.idle_hours} unallocated.</s>
  <s>By their own meters, the GPUs were busy for {usage.busy_share} of the time.</s>
</template>
