<!-- What purchasing needs in order to raise a plan's orders at signing. -->
<template version="1">
  <include name="let-plan"/>
  <section id="plan-orders" title="{plural(signed, 'The order', 'The orders')}">
    <each from="signed">
      <if test="signed.second"><section title="{offer}"><include name="order-schedule"/></section></if>
      <else><include name="order-schedule"/></else>
    </each>
  </section>
</template>
