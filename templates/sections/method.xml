<!-- How the figures were worked out, in words, and the assumptions in use. -->
<template version="1">
  <section id="method" title="Method">
    <p test="all.offer or all.run.tokens_per_s_per_gpu or all.run.step_times">
      <s test="all.offer">Money is in {briefing.currency},
        {choose(all.offer[tax_factor > 1] or all.holding[tax_factor > 1], 'with sales tax and before income tax', 'before tax')}.</s>
      <s test="decision or plan">A present cost is every payment discounted to the day of signing, less the value of what is
        left at the end.</s>
      <s test="all.job.cost">The cost of a job is the GPU-hours that it needs, times the cost of one.</s>
      <s test="all.sizing">A service takes its peak output over that of one replica, rounded up, plus its spares.</s>
      <s test="all.compare.break_even_speedup">A GPU that costs twice as much must be twice as fast to break even.</s>
      <s test="all.run.step_times">A log’s step time is the median after warm-up.</s>
      <s test="all.run.mfu">
        MFU is worked out from the speed, against the GPU’s dense peak, and is not copied from a log.
        <if test="assumption.attention = 'causal'">It counts attention as causal, which is half of the full count.</if>
        <else>It counts attention in full, as NVIDIA’s tables do.</else>
      </s>
      <s test="all.run.model[counted_by = 'size'] and all.run.mfu">For {list(all.run.model[counted_by = 'size'], 3)}, only the
        size is known, so attention is left out.</s>
      The workbook has every formula, and you can change any input there.
    </p>
    <let name="buying" value="decision or plan"/>
    <let name="energy" value="all.job[energy_kwh and (cost or not workload.default or briefing.template != 'benchmark')]"/>
    <let name="used" text="{choose(buying or all.offer[kind = 'buy'], 'discount_rate', '')}
                           {choose(buying, 'horizon_months', '')} {choose(plan, 'worth_after_horizon sales_tax', '')}
                           {choose(all.offer, 'electricity_per_kwh', '')} {choose(assumption.sales_tax > 0, 'sales_tax', '')}
                           {choose(buying, 'income_tax borrowing_rate', '')}
                           {choose(energy or all.offer or all.run.gpu_w, 'pue host_overhead', '')}
                           {choose(energy or all.offer, 'power_draw', '')}
                           {choose(energy or buying, 'household_kwh grid_g_per_kwh', '')}"/>
    <let name="inputs" from="assumption.all.input" where="column in used or line"/>
    <table from="inputs" test="inputs[basis != 'default']" small="yes">
      <column heading="Assumption" value="label"/>
      <column heading="Value" align="right">{it|exact|unit}</column>
      <column heading="Source"><s tone="muted">{choose(basis = 'default', 'Default', place)}</s></column>
    </table>
    <note test="inputs and not inputs[basis != 'default']">
      Every assumption is the default. <s from="inputs">{label}: {it|exact|unit}. </s>
    </note>
    <once name="goodput" test="all.job[failures] or all.option[goodput below 1]"><note><include name="goodput-is"/></note></once>
  </section>
</template>
