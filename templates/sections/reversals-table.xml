<!-- Needs `reversals`, a list. Each was found by trying the value, so `set` on the command line confirms it. -->
<template version="1">
  <table from="reversals" small="yes">
    <column heading="If this alone changes"><include name="reversal-input"/></column>
    <column heading="From" align="right">
      <if test="input in 'price renewal_price'">{stated|exact}</if><else>{stated|exact|unit}</else>
    </column>
    <column heading="To" align="right">
      <if test="input in 'price renewal_price'">{threshold|exact}</if><else>{threshold|exact|unit}</else>
    </column>
    <column heading="Change" value="change" format="signed"/>
    <column heading="The answer becomes">{winner.short_name or 'Nothing is feasible'}</column>
  </table>
</template>
