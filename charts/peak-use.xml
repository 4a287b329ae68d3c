<!-- One run's arithmetic beside its GPU's peak. -->
<chart version="1" type="bars">
  <let name="known" value="all.run[tflops_per_gpu and peak_tflops]"/>
  <let name="main" value="highlights.efficient_run[tflops_per_gpu and peak_tflops].first or most(known[flag != 'error'], mfu) or known.first"/>
  <title test="main.mfu > 1">The speed given would take {main.mfu} of each GPU’s peak</title>
  <title>The run uses {main.mfu} of its GPUs’ peak compute</title>
  <subtitle>{main}</subtitle>
  <series colour="main.accelerator">
    <point label="Dense {main.precision_name} peak" y="main.peak_tflops"/>
    <point label="Work on the model" y="main.tflops_per_gpu" highlighted="main"/>
  </series>
  <note>Source: {main.speed_source}.</note>
</chart>
