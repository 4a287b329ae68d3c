<!-- MFU against the number of GPUs, where one model was scaled at several precisions. Templates of release 0.1 draw it. -->
<chart version="1" type="lines" fewest="4">
  <let name="trends" kind="trend" where="over = 'gpus' and first.mfu and last.mfu" order="change" limit="4"/>
  <let name="runs" value="trends.all.point.run"/>
  <title test="distinct(trends.precision_name).second">
    In {trends.first.precision_name}, MFU goes from {trends.first.first.mfu} on {trends.first.first.gpus} GPUs to
    {trends.first.last.mfu} on {trends.first.last.gpus}
  </title>
  <subtitle>Each against the dense peak at its own precision</subtitle>
  <x title="GPUs" log="yes"/>
  <y title="MFU" from-zero="yes"/>
  <series from="trends" label="{name}" stroke="marked" colour="accelerator">
    <point from="it.all.point" x="run.gpus" y="run.mfu"/>
  </series>
  <note><include name="speed-source"/></note>
</chart>
