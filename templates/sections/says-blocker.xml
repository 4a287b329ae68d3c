<!-- In a few words, why the current option is ruled out. -->
<template version="1">
  <let name="causes" value="ruled_out_by.items"/>
  <s from="causes">
    <if test="it = 'failures'">fails too often to finish</if>
    <else test="it = 'bridge'">its bridge cannot do the work</else>
    <else test="it = 'cooling'">needs liquid cooling</else>
    <else test="it = 'power'">over the site’s power</else>
    <else test="it = 'capex'">over the capital budget</else>
    <else>over the cash budget</else><s test="it != causes.last">;</s></s>
</template>
