<!-- The part that the current workload has in a plan. -->
<template version="1">
  <p from="it.all.project">
    That is its cost on its own. In the plan it is the project “{name}”, a demand of {gpus} useful GPUs<s
    test="months_needed"> for at least {months_needed}</s>, which is met together with the rest.
  </p>
</template>
