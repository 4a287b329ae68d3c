<!-- Why the current option is ruled out, as a clause to follow “because”. -->
<template version="1">
  <let name="ruled_out" value="it"/>
  <s from="ruled_out_by.items">
    <if test="it = 'failures'">it fails more often than it can recover</if>
    <else test="it = 'bridge'">the bridge rental fails too often to cover its lead time</else>
    <else test="it = 'cooling'">it needs liquid cooling, which the site does not have</else>
    <else test="it = 'power'">it is rated at {ruled_out.it_kw} where the site has {need.site_kw}</else>
    <else test="it = 'capex'">its capital cost goes {ruled_out.capex_room|abs} over the budget of {need.budget_capex}</else>
    <else>its total cash goes {ruled_out.cash_room|abs} over the budget of {need.budget_cash}</else><s
      test="it != ruled_out.ruled_out_by.items.last">, and</s></s>
</template>
