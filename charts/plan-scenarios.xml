<!-- Each case's cost, as what hindsight would have paid and the regret on top. -->
<chart version="1" type="stacked" test="plan and series.scenarios[cost].second">
  <let name="cases" from="series.scenarios" where="cost" limit="12"/>
  <title>The cost ranges from {least(cases, cost).cost} to {most(cases, cost).cost}</title>
  <subtitle>Present cost after today’s decisions</subtitle>
  <series label="{choose(cases[regret > 0], 'Cost with hindsight', 'Cost')}"><point from="cases" label="{name}" y="hindsight"/></series>
  <series test="cases[regret > 0]" label="Regret"><point from="cases" label="{name}" y="regret"/></series>
</chart>
