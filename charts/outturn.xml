<!-- From the spend that was forecast to the spend that came. -->
<chart version="1" type="waterfall" test="outturn.gap">
  <title test="alike(outturn.actual_cost, outturn.forecast_cost)">Spend was as forecast, at {outturn.actual_cost}</title>
  <title>Spend was {outturn.gap|abs} {sign(outturn.gap, 'over', 'under', 'off')} the forecast</title>
  <subtitle>Rent and running costs, <include name="outturn-months"/></subtitle>
  <series>
    <point label="Forecast" y="outturn.forecast_cost" total="outturn"/>
    <point label="Volume" y="outturn.volume"/>
    <point label="Price" y="outturn.price"/>
    <point label="Mix" y="outturn.mix"/>
    <point label="Spent" y="outturn.actual_cost" total="outturn"/>
  </series>
</chart>
