<!-- The conventions, the assumptions in use, and the main formulas. -->
<template version="1">
  <section id="method" title="Method">
    <p test="all.offer or all.run.tokens_per_s_per_gpu or all.run.step_times">
      Every figure is an input with a source, or a formula over other figures. The workbook holds them all as live
      formulas. <s test="all.offer">Money is in {briefing.currency}, before tax.</s>
      <s test="all.run.mfu">
        MFU is worked out from the speed, never copied from a log, against the dense peak.
        <if test="assumption.attention = 'causal'">Attention is counted as causal, at half of the full count.</if>
        <else>Attention is counted in full, as in PaLM and NVIDIA’s tables.</else>
      </s>
      <s test="all.run.model[counted_by = 'size']">For {list(all.run.model[counted_by = 'size'], 3)}, only the size is
        known, so attention is left out.</s>
      <s test="all.run.step_times">A log’s step time is the median after warm-up.</s>
    </p>
    <let name="used" text="{choose(decision or plan or all.offer[kind = 'buy'], 'discount_rate', '')}
                           {choose(decision or plan, 'horizon_months', '')} {choose(plan, 'worth_after_horizon sales_tax', '')}
                           {choose(all.offer, 'electricity_per_kwh', '')}
                           {choose(all.job.energy_kwh or all.offer, 'pue power_draw host_overhead', '')}
                           {choose(all.job.energy_kwh or decision or plan, 'household_kwh grid_g_per_kwh', '')}"/>
    <table from="assumption.all.input" where="column in used or line" title="Assumptions" small="yes">
      <column heading="Assumption" value="label"/>
      <column heading="Value" align="right">{it|exact|unit}</column>
      <column heading="Source"><s tone="muted">{choose(basis = 'default', 'Default', place)}</s></column>
    </table>
    <let name="main" text="flops_per_token tokens_per_s mfu mbu cost_per_gpu_hour capital_per_month gpu_hours cost
                           energy_kwh households tco2e break_even_speedup saving payback_months goodput units
                           present_cost cost_per_useful_gpu_hour break_even_price break_even_resale
                           break_even_utilisation"/>
    <table kind="formula" where="column in main and owner.kind_name in 'run offer job compare option plan'
                                 and formula != 'offer.availability'" distinct="formula"
           order="owner.kind_name = 'run', owner.kind_name = 'offer', owner.kind_name = 'job', owner.kind_name, label"
           title="The main formulas" small="yes" group="{owner.kind_title}">
      <column heading="Figure" value="label"/>
      <column heading="Formula">{column} = {formula}</column>
    </table>
    <once name="goodput" test="all.job.goodput or decision"><note><include name="goodput-is"/></note></once>
  </section>
</template>
