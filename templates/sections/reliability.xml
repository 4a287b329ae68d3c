<!-- Goodput against cluster size, and what failures do to a break-even. -->
<template version="1">
  <section id="reliability" title="Reliability" test="all.offer.goodput_by_size and (all.job or not plan)">
    <let name="failing" kind="compare" where="failures and break_even_speedup and flag != 'error'" limit="4"/>
    <if test="failing">
      <lead from="failing.first">
        On price alone, {other_name} needs to be {bare_price_ratio} as fast. With failures, downtime and labour at
        {other_gpus} GPUs, it needs {break_even_speedup}<s>, and it reaches {speedup}</s>.
      </lead>
    </if>
    <else test="decision.best.failures">
      <lead>In jobs of {need.job_gpus} GPUs, the recommended option turns {decision.best.goodput} of paid time into
        work.</lead>
    </else>
    <else><lead>The larger a job, the more often one of its GPUs fails and stops it.</lead></else>
    <include name="explain-goodput"/>
    <chart name="goodput" test="failing or not decision"/>
    <table from="failing" across="yes" small="yes" title="What moves the break-even">
      <column value="name"/>
      <column heading="Price ratio alone" value="bare_price_ratio"/>
      <column heading="Labour and other running costs" value="labour_effect" format="cents"/>
      <column heading="Downtime" value="downtime_effect" format="cents"/>
      <column heading="Failures" value="failure_effect" format="cents"/>
      <column heading="Speed-up to break even" value="break_even_speedup" bold="yes"/>
      <column heading="Speed-up reached" value="speedup"/>
      <column heading="Goodput" align="right">{other_goodput} against {base_goodput}</column>
    </table>
    <chart name="break-even-by-size" from="failing" limit="2" suffix="{id}"/>
  </section>
</template>
