<!-- What a plan does at signing, what it expects to order later, and the warnings that bear on it. -->
<template version="1">
  <let name="signed" kind="order" where="standing = 'now'" order="-order_value"/>
  <let name="sales" kind="holding" where="sold > 0" order="-proceeds"/>
  <let name="later" kind="order" where="standing and standing != 'now'" order="sign_by, -order_value"/>
  <let name="given" value="all.order[units.basis != 'planned'] or all.holding[sold and sold.basis != 'planned']"/>
  <let name="weighed" value="plan.expected_cost"/>
  <let name="plan_warnings" kind="finding" order="severity = 'error', subject in signed.offer, code != 'over-budget'"
       where="severity = 'error' or (severity = 'warning' and (subject = plan or subject in signed.offer
              or subject.kind_name = 'holding' or code in 'implausible windfall provisional'))"/>
</template>
