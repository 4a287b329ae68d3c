<!-- The first page of a quarterly briefing that has a plan. -->
<template version="1">
  <section id="summary" title="In brief">
    <lead>The plan costs {plan.present_cost} in today’s money over {assumption.horizon_months}.</lead>
  </section>
</template>
