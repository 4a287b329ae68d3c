<!-- The electricity behind the use. -->
<template version="1">
  With servers and cooling, the GPUs drew <s test="not usage.gpu_kwh">an estimated</s> {usage.energy_kwh}<s
    test="usage.households >= 1">, as much as {usage.households} in the same time</s>.
</template>
