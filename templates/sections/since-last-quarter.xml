<!-- What has moved since the last briefing, for a first page. -->
<template version="1">
  <callout test="previous" title="Since last quarter" tone="accent" most="4">
    <item><include name="says-change"/></item>
    <item from="series.changes"><include name="says-move"/></item>
  </callout>
</template>
