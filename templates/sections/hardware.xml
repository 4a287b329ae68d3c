<!-- Specifications side by side, dense against dense. -->
<template version="1">
  <section id="hardware" title="{plural(all.accelerator, 'Hardware', 'Hardware side by side')}"
           test="all.accelerator[used = 'yes'].second or not (all.run or all.offer or all.collective or usage or spend)">
    <let name="chips" from="all.accelerator[used = 'yes'] or all.accelerator" order="dense_bf16_tflops, memory_gb"/>
    <lead from="highlights.step_up">
      On paper, {short_name} has
      <if test="alike(dense_bf16_tflops, base.dense_bf16_tflops)">the same compute as</if>
      <else>{bf16_ratio} the compute of</else>
      {base.short_name}<s> and {bandwidth_ratio} the memory bandwidth</s><s
        test="not alike(tdp_w, base.tdp_w)">, and draws {tdp_ratio} the power</s>.
    </lead>
    <table from="chips" limit="16" small="yes">
      <column heading="Accelerator" value="name"/>
      <column heading="BF16 peak" unit="TFLOPS" align="right">
        {dense_bf16_tflops|exact}<s test="dense_bf16_tflops != base.dense_bf16_tflops" tone="muted"><br/>{bf16_ratio}</s>
      </column>
      <column heading="FP8 peak" value="dense_fp8_tflops" format="exact"/>
      <column heading="Memory" unit="GB" align="right">
        {memory_gb|exact}<s test="memory_gb != base.memory_gb" tone="muted"><br/>{memory_ratio}</s>
      </column>
      <column heading="Bandwidth" unit="GB/s" align="right">
        {memory_bw_gb_s|exact}<s test="memory_bw_gb_s != base.memory_bw_gb_s" tone="muted"><br/>{bandwidth_ratio}</s>
      </column>
      <column heading="Link" unit="GB/s" align="right">
        {link_gb_s|exact}<s test="link_gb_s != base.link_gb_s" tone="muted"><br/>{link_ratio}</s>
      </column>
      <column heading="Power" unit="W" align="right">
        {tdp_w|exact}<s test="tdp_w != base.tdp_w" tone="muted"><br/>{tdp_ratio}</s>
      </column>
      <note>
        The peaks are for dense matrices. Vendors often print the figure with sparsity, which is twice as high.
        <s>Ratios are to {chips.base.first.short_name}.</s>
      </note>
    </table>
    <callout kind="finding" where="code = 'sparse-peak'" limit="2" title="A peak that looks like the sparse figure"
             tone="warning"><item>{statement}</item></callout>
  </section>
  <section id="models" title="Models" test="not all.run">
    <table kind="model" limit="20" small="yes">
      <column heading="Model" value="name"/>
      <column heading="Kind" value="architecture"/>
      <column heading="Parameters" unit="" value="params"/>
      <column heading="Active" unit="" value="active_params"/>
      <column heading="Layers" value="layers"/>
      <column heading="Source"><s tone="muted">{place}</s></column>
    </table>
  </section>
</template>
