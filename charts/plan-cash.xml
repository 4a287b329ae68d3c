<!-- A plan's cash by fiscal quarter, against a quarter of the yearly budget. -->
<chart version="1" type="columns" test="plan">
  <let name="quarters" value="all.plan_quarter[months > 0]"/>
  <let name="dearest" value="most(quarters, cash)"/>
  <title>Cash peaks at {dearest.cash} in Q{dearest.fiscal_quarter} of fiscal {dearest.fiscal_year}</title>
  <y title="Cash paid"/>
  <series test="quarters[commitments != 0]" label="Contracts and running costs{choose(plan.sale_proceeds > 0, ', less sales', '')}">
    <point from="quarters" label="Q{fiscal_quarter} {fiscal_year}" y="commitments"/>
  </series>
  <series test="quarters[burst_cash != 0]" label="Burst"><point from="quarters" label="Q{fiscal_quarter} {fiscal_year}" y="burst_cash"/></series>
  <series test="quarters[purchases != 0]" label="Purchases"><point from="quarters" label="Q{fiscal_quarter} {fiscal_year}" y="purchases"/></series>
  <marker y="dearest.budget" label="A quarter of the budget: {dearest.budget}"/>
</chart>
