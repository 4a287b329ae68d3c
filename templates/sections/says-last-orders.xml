<!-- What became of last quarter's orders: those not signed first. -->
<template version="1">
  <let name="told" from="previous.orders" order="standing != 'signed', standing != 'due', -value" limit="3"/>
  <each from="told">
    {gpus} GPUs from “{name}”
    <if test="standing = 'signed'">were signed, and are in the fleet.</if>
    <else test="standing = 'due'">were planned for {date|month}, and are now due<s test="again_gpus = 0">, but are no longer
      asked for</s><s test="again_gpus > 0 and again_gpus != gpus">, as {again_gpus}</s>.</else>
    <else>
      were asked for in {date|month}, and
      <s test="standing = 'part-signed'">only {signed_gpus} are in the fleet.</s>
      <s test="standing = 'not-signed'">are not recorded as signed.</s>
      <b test="again_gpus > 0">This briefing asks for {again_gpus} in their place, not on top.</b>
    </else>
  </each>
  <s>There {plural(told.more, 'is', 'are')} {told.more|words} more under “Was last quarter right?”.</s>
</template>
