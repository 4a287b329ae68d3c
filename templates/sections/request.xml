<!-- The first page of a purchase request. It holds no advice to whoever runs the program. -->
<template version="1">
  <section id="summary">
    <let name="best" value="decision.best"/>
    <lead from="best"><include name="says-ask"/></lead>
    <lead test="not best">
      <b tone="bad">No option is feasible,</b> so nothing can be approved yet.
      <s from="least(all.option, present_cost)">The cheapest would be {name}, at a present cost of {present_cost}.</s>
    </lead>
    <once name="why"><p><b>Why.</b> {need.why}</p></once>
    <p from="best[forecast_bridge > 0]"><b>Bridge rental.</b> <include name="says-bridge"/></p>

    <tiles most="4">
      <tile label="Due at signing">{best.cash_at_signing}</tile>
      <tile from="best.first_year[capex > 0]" label="Capital spending, FY{fiscal_year}" detail="And {opex} of expense">{capex}</tile>
      <tile from="best.first_year[not capex > 0]" label="Expense, FY{fiscal_year}"
            detail="{choose(depreciation > 0, 'Before depreciation, interest', 'No capital spending')}">{opex}</tile>
      <tile label="A useful GPU-hour" detail="One {need.accelerator.short_name}’s work">{best.cost_per_useful_gpu_hour|short}</tile>
      <tile test="best.cash_room" label="Budget left" detail="Of {need.budget_cash} in cash">{best.cash_room}</tile>
      <tile test="not best.cash_room" label="Budget left" detail="Of {need.budget_capex} for capital">{best.capex_room}</tile>
      <tile from="best[present_saving > 0]" label="Saved" detail="Against doing nothing">{present_saving}</tile>
    </tiles>
    <include name="reconciliation"/>
    <include name="options-table"/>
    <section id="options"/>

    <let name="cautions" from="all.finding[caution]" limit="3"/>
    <let name="nearest" kind="reversal" where="near or position &lt;= 2" per="subject.kind_name = 'offer'"
         limit="choose(cautions, 2, 3)"/>
    <p test="best"><b>What would reverse the answer.</b> <include name="says-margin"/>
      <s from="series.scenarios[same = 'no' and winner_id != 'none'].first">
        In the scenario “{name}”, {winner} wins<s test="regret > 0">, and this order costs {regret} more</s>.
      </s>
      <s from="least(all.option[feasible = 'no' and gap below 0], gap)">{short_name} would save {gap|abs}, but <include name="says-reason"/>.</s>
    </p>
    <each from="nearest.first"><let name="reversals" from="all.reversal[it in nearest]"/><include name="reversals-table"/></each>
    <callout test="not best" tone="bad" title="What blocks each option">
      <let name="blocked" kind="option" order="present_cost" limit="7"/>
      <item from="blocked">{name}: <include name="says-reason"/>.</item>
      <item>The workbook gives the {plural(blocked.more, 'reason', 'reasons')} for {blocked.more|words} more.</item>
    </callout>

    <callout test="best" tone="warning" title="Before you sign">
      <item from="cautions">{statement}</item>
      <item>Findings has {cautions.more|words} more like these.</item>
    </callout>
    <p test="best">
      <b>How solid it is.</b>
      <s>
        Of the {decision.drivers} inputs behind {choose(decision.second, 'the best two options', 'it')},
        {choose(decision.drivers_measured = 0, 'none', decision.drivers_measured)}
        {choose(decision.drivers_measured > 1, 'are', 'is')} measured,
        {choose(decision.drivers_quoted = 0, 'none', decision.drivers_quoted)} quoted or published, and
        {choose(decision.drivers_assumed = 0, 'none', decision.drivers_assumed)} our own assumptions.
      </s>
      <include name="says-stated-speeds"/>
      <let name="others" value="all.finding[severity != 'note' and code != 'infeasible' and not caution]"/>
      <s test="others">Findings has {others.count|words} <s test="cautions">other</s> {plural(others, 'warning', 'warnings')}.</s>
    </p>
    <p test="previous.orders[standing != 'signed' and again_gpus > 0]"><b>Last quarter’s orders.</b> <include name="says-last-orders"/></p>
    <p test="previous.change and not cautions"><b>Since last quarter.</b> <include name="says-change"/></p>
    <p from="best">
      <b>Power.</b>
      <if test="kw_room or offer.cooling and kind in 'buy lease'">
        <s>It is rated at {it_kw}<s>, of the site’s {need.site_kw}</s><s>, and
          {choose(offer.cooling.basis = 'default', 'we assume that it needs', 'needs')} {offer.cooling} cooling</s>.</s>
      </if>
      <else>The provider houses and cools it<s> ({it_kw})</s>.</else>
      <s>It uses {energy_kwh} a year ({choose(offer.power_basis = 'rated', 'by its ratings', offer.power_basis)}), as much as {households}, and emits {tco2e}.</s>
    </p>
  </section>
  <signatures test="decision.best">
    <item from="request.approvers.items">{it}</item>
    <item test="not request.approvers">Approved by</item>
  </signatures>
</template>
