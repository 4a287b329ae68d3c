<!-- The demand that a plan must meet, and what is already held. -->
<template version="1">
  <section id="demand" title="Demand, and what we hold" test="plan">
    <lead>
      Demand starts at {plan.gpus|short} useful GPUs on average in {plan.start|month}, and
      <if test="plan.growth = 0">stays there</if>
      <else>{sign(plan.growth, 'grows', 'falls', '')} by {plan.growth|abs|exact} a month<s test="plan.growth > 0">, to at most
        {plan.ceiling}</s></else>.
      <if test="not all.holding">We hold no GPUs yet.</if>
      <else test="plan.short_date">What we hold falls short of it
        <if test="plan.short_from = 1">from the start</if><else>in {plan.short_date|month}</else>.</else>
      <else>What we hold covers that throughout.</else>
    </lead>
    <p test="plan.gpus.formula or usage.trend"><include name="says-demand-source"/></p>
    <once name="why"><p>{plan.why}</p></once>
    <let name="standard" value="all.burst[relative_speed = 1 or not relative_speed].first.accelerator
                                or all.supply[relative_speed = 1].first.accelerator or all.holding[relative_speed = 1].first.accelerator"/>
    <p>
      A useful GPU is one that is busy, at speed 1<s test="standard">, which is that of one {standard.short_name}</s>. A faster GPU counts for more, and downtime and failures take some away.
      <if test="least(all.level, factor).factor = most(all.level, factor).factor">Demand is taken as the same in every hour.</if>
      <else>Within a month, demand ranges from {least(all.level, factor).factor} to {most(all.level, factor).factor} the average.</else>
    </p>
    <once name="capacity-chart"><chart name="plan-capacity"/></once>
    <table kind="holding" where="not last_month below 1" order="-gpus" limit="20" small="yes">
      <column heading="Held" value="name"/>
      <column heading="GPUs" align="right">{gpus} × {accelerator.short_name}</column>
      <column heading="Useful speed" value="speed"/>
      <column heading="From" value="from" format="month" align="right"/>
      <column heading="Until" value="until" format="month" align="right"/>
      <column heading="Keeping it costs" unit="per useful hour" value="useful_hour_cost" format="short"/>
      <column heading="The plan" align="right">
        <if test="kept = 0">Sell</if><else test="sold > 0">Sell {sold} of {units}</else>
        <else test="notice_by">Let it lapse</else><else>Keep</else>
      </column>
      <note test="all.holding.useful_hour_cost">The cost of keeping a unit counts its running costs and the value that it loses,
        but no fixed cost of the whole holding. What it once cost is sunk.</note>
    </table>
    <table kind="project" order="from" limit="20" small="yes">
      <column heading="Project, on top" value="name"/>
      <column heading="Useful GPUs" value="gpus"/>
      <column heading="From" value="from or plan.start" format="month" align="right"/>
      <column heading="Until" value="until or plan.last_date" format="month" align="right"/>
    </table>
    <callout title="Risks" tone="warning"><item from="plan.risks.items">{it}</item></callout>
  </section>
</template>
