<!-- The inputs that most move the margin over the runner-up, or with none the cost. -->
<chart version="1" type="tornado">
  <title>“{series.tornado.first.name}” moves the {choose(decision.second, 'margin', 'cost')} most</title>
  <subtitle test="decision.second">What {decision.second.short_name} costs over {decision.best.short_name}, as each input moves alone. Below
    zero, the answer reverses</subtitle>
  <subtitle>Present cost of {decision.best}, as each input moves alone</subtitle>
  <y title="{choose(decision.second, 'Margin', 'Present cost')}" centre="decision.tornado_centre"/>
  <series><point from="series.tornado" label="{name}" detail="{low} to {high}" x="at_low" y="at_high"/></series>
  <marker test="decision.reversals > 0" y="0" label="Tie"/>
</chart>
