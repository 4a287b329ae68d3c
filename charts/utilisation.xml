<!-- Present cost against utilisation, with the crossing marked. -->
<chart version="1" type="lines" test="decision.best_committed and all.option[kind = 'on-demand' and feasible = 'yes']">
  <let name="rental" value="least(all.option[kind = 'on-demand' and feasible = 'yes'], present_cost)"/>
  <let name="crossing" value="rental.break_even_utilisation"/>
  <title test="crossing >= 1">Renting on demand is cheaper at any utilisation</title>
  <title test="crossing &lt;= 0">Renting on demand is dearer at any utilisation</title>
  <title>Renting on demand is cheaper only below {crossing} utilisation</title>
  <subtitle>Present cost over {assumption.horizon_months}</subtitle>
  <x title="Utilisation"/>
  <y title="Present cost" from-zero="yes"/>
  <series kind="option" where="it = rental or it = decision.best_committed" label="{short_name}" colour="accelerator">
    <point from="by_utilisation" x="utilisation" y="present_cost"/>
  </series>
  <marker test="crossing > 0 and crossing below 1" x="crossing" y="rental.break_even_cost" label="Tie at {crossing}"/>
  <marker x="need.utilisation" label="Planned {need.utilisation}"/>
</chart>
