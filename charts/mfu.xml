<!-- The sound runs with the highest MFU. -->
<chart version="1" type="bars" fewest="3">
  <include name="let-unswept"/>
  <let name="runs" from="unswept" where="mfu and flag != 'error'" order="-mfu"/>
  <let name="mixed" value="runs[speed_basis = 'measured']"/>
  <title>The best run uses {runs.first.mfu} of its GPUs’ peak compute</title>
  <subtitle>Model FLOPs utilisation<s test="runs.count > 10">: the best run of each model, accelerator and precision</s></subtitle>
  <let name="runs" test="runs.count > 10" from="runs" distinct="model, accelerator, precision"/>
  <series>
    <point from="runs" limit="12" label="{name}" y="mfu" colour="accelerator" assumed="mixed and speed_basis = 'stated'"/>
  </series>
  <note><include name="speed-source"/></note>
</chart>
