<!-- Runs against NVIDIA's published reference, with the price to ask for. -->
<template version="1">
  <let name="known" value="all.reference[relative and flag != 'error']"/>
  <let name="checks" from="known[run.provider] or known" order="relative"/>
  <section id="providers" title="Against the reference" test="known[difference != 'none']">
    <lead from="checks[difference != 'none'].first or checks.first"><include name="says-reference"/></lead>
    <chart name="reference"/>
    <table from="checks" limit="10" small="yes" test="checks.second">
      <column heading="Run" value="name"/>
      <column heading="Per GPU" value="run.tokens_per_s_per_gpu"/>
      <column heading="Reference" value="tokens_per_s_per_gpu"/>
      <column heading="Gap" value="speed_change" format="signed"/>
      <column heading="Price" unit="" value="offer.price_per_gpu_hour"/>
      <column heading="Ask for" unit="" value="choose(speed_change below 0 and difference != 'none', fair_price, none)"/>
    </table>
    <note>
      <s from="checks[not checks.second]">The run gives {run.tokens_per_s_per_gpu} on each GPU, against
        {tokens_per_s_per_gpu}.</s>
      The reference is NVIDIA’s published result for the same model, accelerator and precision<s>, from
      {list(checks.release, 3)}</s>.
      <s test="checks.fair_price">At the price to ask for, the work costs what it would at the reference speed.</s>
    </note>
  </section>
</template>
