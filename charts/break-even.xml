<!-- The speed-up needed against the one found. -->
<chart version="1" type="grouped" fewest="4">
  <let name="pairs" kind="compare" where="saving and flag != 'error' and base_offer != other_offer" order="-saving" limit="6"/>
  <title test="pairs.first.saving > 0 and pairs.last.saving below 0">
    The same work costs from {pairs.first.saving} less to {pairs.last.saving|abs} more
  </title>
  <title test="pairs.last.saving > 0">In each case, the speed is worth the price</title>
  <title test="pairs.first.saving &lt;= 0">In no case is the speed worth the price</title>
  <title>In each case, the speed at least makes up for the price</title>
  <subtitle>
    Speed per GPU, as a multiple of {choose(distinct(pairs.base_name).second, 'what each is set against', pairs.base_name)}
  </subtitle>
  <series label="Needed to break even" colour="4"><point from="pairs" label="{name}" y="break_even_speedup"/></series>
  <series label="Found" colour="1"><point from="pairs" label="{name}" y="speedup"/></series>
</chart>
