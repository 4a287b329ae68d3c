<!-- Needs `reversals`, a list. Each was found by trying the value, so `set` on the command line confirms it. -->
<template version="1">
  <table from="reversals" small="yes">
    <column heading="If this alone changes"><include name="reversal-input"/></column>
    <column heading="From" align="right">{stated|exact}<s test="input = 'horizon_months'"> months</s></column>
    <column heading="To" align="right">{threshold|exact}<s test="input = 'horizon_months'"> months</s></column>
    <column heading="Change" value="change" format="signed"/>
    <column heading="The answer becomes">{winner.short_name or 'Nothing is feasible'}</column>
  </table>
</template>
