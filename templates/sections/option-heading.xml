<!-- An option's name over a column. -->
<template version="1">
  {short_name}<s test="feasible = 'no'"> (ruled out)</s>
</template>
