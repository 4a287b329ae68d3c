<!-- Present cost against utilisation, with the value marked at which the answer changes. -->
<chart version="1" type="lines" test="decision.best_committed and all.option[kind = 'on-demand' and feasible = 'yes']">
  <let name="rental" value="least(all.option[kind = 'on-demand' and feasible = 'yes'], present_cost)"/>
  <let name="tip" value="all.reversal[input = 'utilisation' and subject = need].first"/>
  <title>{tip.winner.short_name} wins if utilisation {sign(tip.change, 'rises', 'falls', '')} to {tip.threshold}</title>
  <title test="tip">Nothing is feasible at {tip.threshold} utilisation</title>
  <title>{decision.best.short_name} wins at any utilisation</title>
  <subtitle>Present cost over {assumption.horizon_months}</subtitle>
  <x title="Utilisation"/>
  <y title="Present cost" from-zero="yes"/>
  <series kind="option" where="it = rental or it = decision.best_committed or it = tip.winner" label="{short_name}"
          colour="accelerator">
    <point from="by_utilisation" x="utilisation" y="present_cost"/>
  </series>
  <marker x="tip.threshold" label="{tip.threshold}"/>
  <marker x="need.utilisation" label="Planned {need.utilisation}"/>
</chart>
