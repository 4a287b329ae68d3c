<!-- What purchasing needs in order to raise the recommended order. -->
<template version="1">
  <section id="order" title="The order" test="decision.best.order_value > 0">
    <each from="decision.best"><include name="order-schedule"/></each>
  </section>
</template>
