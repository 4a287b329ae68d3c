<!-- What a plan takes of its capital budget and its site. -->
<template version="1">
  <s test="plan.capex > 0">The whole plan spends {plan.capex} of capital<s>, against a budget of {plan.budget_capex}</s>.</s>
  <s test="plan.peak_kw > 0">It needs up to {plan.peak_kw} at our site<s>, which has {plan.site_kw}</s>.</s>
</template>
