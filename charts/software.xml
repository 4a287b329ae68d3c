<!-- Speed over time on the same hardware. -->
<chart version="1" type="lines" fewest="2">
  <let name="trends" kind="trend" where="over = 'date'" order="-abs(change)" limit="4"/>
  <let name="runs" value="trends.all.point.run"/>
  <let name="by_mfu" value="not runs[not mfu]"/>
  <title test="trends.first.difference = 'none'">The same hardware runs as fast as in {trends.first.first.date|month}</title>
  <title>
    The same hardware runs <s test="trends.second">up to</s> {trends.first.change|abs}
    {sign(trends.first.change, 'faster', 'slower', 'faster')} than in {trends.first.first.date|month}
  </title>
  <y title="{choose(by_mfu, 'MFU', 'Speed, of the first run')}" from-zero="yes"/>
  <series from="trends" label="{name}" stroke="marked" colour="accelerator">
    <point from="it.all.point" x="run.date" y="choose(by_mfu, run.mfu, relative)"/>
  </series>
  <note><include name="speed-source"/></note>
</chart>
