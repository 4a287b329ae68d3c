<!-- What a GPU-hour costs with each offer, what owning is made of, and when it pays back. -->
<template version="1">
  <section id="prices" title="Prices" test="all.offer.second or all.offer[kind = 'buy'] or not all.job.cost">
    <let name="offers" kind="offer" where="cost_per_gpu_hour" order="cost_per_gpu_hour"/>
    <let name="owned" value="offers[kind = 'buy']"/>
    <lead test="offers.second">
      <if test="alike(offers.first.cost_per_gpu_hour, offers.last.cost_per_gpu_hour)">
        Every offer costs {offers.first.cost_per_gpu_hour}.
      </if>
      <else>
        A GPU-hour costs between {offers.first.cost_per_gpu_hour|short} ({offers.first}) and
        {offers.last.cost_per_gpu_hour|short} ({offers.last}).
        <s test="distinct(offers.accelerator).second">The GPUs differ in speed, so the cheapest hour may not give the
          cheapest work.</s>
      </else>
    </lead>
    <lead from="offers[not offers.second]">
      {name} costs {cost_per_gpu_hour}, or {cost_per_unit_month|short} a month for {gpus_per_unit}
      {plural(gpus_per_unit, 'GPU', 'GPUs')}.
    </lead>
    <chart name="prices" test="offers.count > 2"/>
    <table from="offers" limit="20" test="offers.second" small="yes">
      <column heading="Offer">{name}<s test="expired" tone="bad"> (expired)</s></column>
      <column heading="Per GPU-hour" unit="" value="cost_per_gpu_hour"/>
      <column heading="Premium" value="premium" format="signed"/>
      <column heading="GPUs in a unit" value="gpus_per_unit" varied="yes"/>
      <column heading="Per unit a month" unit="" value="cost_per_unit_month"/>
      <column heading="Electricity" unit="share" value="choose(kind in 'buy lease', electricity_share, none)"/>
      <column heading="Source"><s tone="muted">{place}</s></column>
      <note>
        The costs are at full use, {assumption.hours_per_month} a month, and include electricity.
        <s test="offers.premium">The premium is over the cheapest offer of the same kind.</s>
      </note>
    </table>
    <section title="Owning" test="owned">
      <chart name="ownership"/>
      <chart name="purchase-price" from="owned[not owned.second]"/>
      <table from="owned" limit="4" across="yes" small="yes">
        <column value="name"/>
        <column heading="Purchase price of a unit" value="capex"/>
        <column heading="Life" value="life_years" format="full"/>
        <column heading="Capital, a month" unit="" value="capital_per_month"/>
        <column heading="Colocation, a month" unit="" align="right">
          {choose(colo_per_kw_month.basis = 'default', 'not quoted', colo_per_month)|short}
        </column>
        <column heading="Electricity, a month" unit="" value="electricity_per_month"/>
        <column heading="Other running costs, a month" unit="" align="right">
          {choose(opex_per_month.basis = 'default', 'not quoted', opex_per_month)|short}
        </column>
        <column heading="In all, a month" unit="" value="cost_per_unit_month" bold="yes"/>
        <column heading="Per GPU-hour" unit="" value="cost_per_gpu_hour"/>
        <note>
          Capital is spread over its life at {assumption.discount_rate|exact} a year, with no resale.
          <s>Source: {cite(owned.place)}.</s>
        </note>
      </table>
      <list>
        <item kind="compare" where="other_offer.kind = 'buy' and base_offer.kind != 'buy' and fair_price
                                    and flag != 'error'" limit="8">
          Against {base_offer}, {other_offer}
          <if test="payback_months"><b>pays back in {payback_months}</b>, if it is always in use.</if>
          <else><b>never pays back</b>: it costs more to run than the rent it saves.</else>
        </item>
      </list>
    </section>
    <list>
      <item kind="compare" where="premium and not speedup and other_offer.kind != 'buy'" limit="8">
        {other_offer} costs {premium|abs} {sign(premium, 'more', 'less', 'more')} an hour than {base_offer}, so it must run
        {break_even_speedup} as fast to break even.
      </item>
    </list>
  </section>
</template>
