<!-- Measured bandwidth between GPUs, and the least time to share gradients. -->
<template version="1">
  <section id="interconnect" title="Interconnect"
           test="all.collective or all.run[allreduce_s and gpus &lt;= 8].second or all.claim[subject.allreduce_s]">
    <let name="runs" kind="run" where="allreduce_s and (collective or gpus &lt;= 8)"
         order="-allreduce_s" distinct="model, accelerator" limit="8"/>
    <lead from="most(all.collective, peak_busbw_gb_s)">
      {name} reaches {peak_busbw_gb_s}<s test="not nodes > 1">, which is {link_share} of the link’s rated speed</s>.
    </lead>
    <lead from="runs.first" test="not all.collective">
      Sharing the gradients of {model} among {gpus} {accelerator.short_name} GPUs takes at least {allreduce_s} a step.
    </lead>
    <p test="all.collective[not nodes > 1 and link_share > 1]">
      A test can pass the rated speed where the switch does part of the work.
    </p>
    <p from="runs[collective and not runs.second]">
      At the measured speed, sharing the gradients of {model} among {gpus} GPUs takes {allreduce_measured_s} a step.
    </p>
    <chart name="bandwidth"/>
    <table kind="collective" limit="12" small="yes" test="all.collective.second or not all.collective.first.bandwidth.second">
      <column heading="Test" value="name"/>
      <column heading="GPUs" value="gpus"/>
      <column heading="Nodes" value="nodes"/>
      <column heading="Peak" value="peak_busbw_gb_s"/>
      <column heading="Mean" value="avg_busbw_gb_s"/>
      <column heading="Of the link" value="choose(nodes > 1, none, link_share)"/>
      <column heading="Source"><s tone="muted">{peak_busbw_gb_s.place or place}</s></column>
    </table>
    <table from="runs" small="yes" title="Time to share the gradients in each step" test="runs.second">
      <column heading="Model and GPUs">{model} on <include name="run-size"/></column>
      <column heading="Link, both ways" value="accelerator.link_gb_s"/>
      <column heading="At least" value="allreduce_s"/>
      <column heading="At the measured speed" value="allreduce_measured_s"/>
      <note>The times are for a ring all-reduce of 16-bit gradients within one node. Between nodes it is slower.</note>
    </table>
  </section>
</template>
