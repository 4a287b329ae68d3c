<!-- The options that a table has room for, with the recommended one first. -->
<template version="1">
  <let name="kept" kind="option" where="present_cost" order="priority, present_cost" limit="5"/>
  <let name="leaders" from="kept" order="feasible = 'yes', present_cost"/>
</template>
