<!-- Why now, what is being bought, and the risks that the author sees. -->
<template version="1">
  <section id="case" title="The need" test="decision">
    <once name="why"><lead>{need.why}</lead></once>
    <p>
      {plural(all.option, 'The option is sized for this', 'Every option is sized for the same')} useful work:
      {need.gpus} {need.accelerator.short_name}
      {plural(need.gpus, 'GPU', 'GPUs')}, busy {need.utilisation} of the time for {assumption.horizon_months}.
      <s test="all.option[gpus > need.gpus]">Slower or less reliable hardware takes more GPUs, and they come in whole nodes or
        racks.</s>
      <s test="all.option[offer.lead_months > 0]">An option that arrives late pays for {bridge.offer} until it does.</s>
    </p>
    <callout title="Risks" tone="warning"><item from="need.risks.items">{it}</item></callout>
  </section>
</template>
