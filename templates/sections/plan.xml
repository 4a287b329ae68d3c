<!-- The sections on a capacity plan. -->
<template version="1">
  <section id="calendar" title="Decisions to come" test="plan">
    <table from="plan.calendar" order="date">
      <column heading="Decide by" value="date"/>
      <column heading="Decision">{what|capital} {units} × {name}</column>
    </table>
  </section>
</template>
