<!-- Cash paid so far, month by month. -->
<chart version="1" type="lines">
  <let name="leaders" kind="option" where="present_cost and (feasible = 'yes' or not decision.best)"
       order="priority, present_cost" limit="5"/>
  <let name="leanest" value="least(leaders, total_cash)"/>
  <title test="leaders.second and not leaders[it != leanest and total_cash = leanest.total_cash]">
    Of these, {leanest.short_name} takes the least cash
  </title>
  <title>{leanest.short_name} takes {leanest.total_cash} by month {assumption.horizon_months|bare}</title>
  <subtitle>Cash paid so far, before discounting and resale<s test="leaders[settled > 0]">. The last step adds what falls due
    after the horizon</s><s test="not decision.best">. None of these is feasible</s></subtitle>
  <x title="Months from signing"/>
  <y title="Cumulative cash" from-zero="yes"/>
  <series from="leaders" label="{short_name}" colour="choose(distinct(leaders.accelerator).second, accelerator, none)"><point from="by_month" x="month" y="cumulative_cash"/></series>
  <marker y="need.budget_cash" label="Budget {need.budget_cash}"/>
</chart>
