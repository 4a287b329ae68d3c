<!-- What is sold of the current holding, as a clause that starts with its verb. -->
<template version="1">
  sell <if test="kept > 0">{sold} of the {units} units</if><else test="units > 1">all {units} units</else><else>the one
  unit</else> of “{name}” for {proceeds}
</template>
