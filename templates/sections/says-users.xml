<!-- The largest team and the most used accelerator. -->
<template version="1">
  <let name="teams" from="all.used_account[is_named]" order="-gpu_hours"/>
  <s test="all.used_account.second">“{teams.first}” used the most, at {teams.first.share} of the GPU-hours<s>, and
    “{teams.second}” {teams.second.share}</s>.</s>
  <s from="most(all.used_accelerator[accelerator], gpu_hours)" test="all.used_accelerator.second">The {name} did {share} of
    the hours.</s>
</template>
