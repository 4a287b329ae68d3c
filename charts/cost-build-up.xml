<!-- Each option's present cost, by part. -->
<chart version="1" type="stacked">
  <let name="kept" kind="option" where="present_cost" order="priority, present_cost" limit="7"/>
  <let name="leaders" from="kept" order="feasible = 'yes', present_cost"/>
  <title test="decision.margin > 0">{decision.best.short_name} has the lowest present cost<s test="all.option[gap below 0]"> of the
    feasible options</s></title>
  <title test="decision.margin = 0">The best two options tie at {decision.present_cost}</title>
  <title>{least(leaders, present_cost)} has a present cost of {least(leaders, present_cost).present_cost}</title>
  <subtitle>Present cost over {assumption.horizon_months}, at {assumption.discount_rate|exact}</subtitle>
  <each from="'present_capital present_rent present_renewal present_running present_fleet present_bridge
               present_resale'.words" as="part">
    <series label="{get(leaders, part).first.label}" test="get(leaders, part)[it != 0]">
      <point from="leaders" label="{short_name}{choose(feasible = 'no', ' (ruled out)', '')}" y="get(it, part) or 0"/>
    </series>
  </each>
</chart>
