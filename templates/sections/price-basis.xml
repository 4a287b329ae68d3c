<!-- What the current offer's price is for. -->
<template version="1">
  per {choose(per = 'gpu-hour', 'GPU-hour', choose(per = 'gpu-month', 'GPU-month', per or 'unit'))}
</template>
