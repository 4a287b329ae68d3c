<!-- How long jobs waited, and whether the cluster was full. -->
<template version="1">
  <s test="usage.long_waits > 0">{usage.long_wait_share} of the {usage.timed_jobs} jobs waited over an hour to start.</s>
  <s test="usage.long_waits = 0">No job waited over an hour to start.</s>
  <s test="not usage.timed_jobs > 0 and usage.waiting_hours > 0">Work waited in the queue for {usage.waiting_hours}.</s>
  <s test="usage.full_share >= 5%">The cluster was full in {usage.full_share} of the hours, so demand was higher than use
    shows.</s>
</template>
