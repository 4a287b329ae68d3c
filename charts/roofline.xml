<!-- The current run, and those like it, under its accelerator's roof. -->
<chart version="1" type="lines">
  <let name="main" value="it"/>
  <title test="bound = 'compute'">Compute is the limit, not memory bandwidth</title>
  <title test="bound = 'bandwidth'">Memory bandwidth is the limit, not compute</title>
  <title>Neither compute nor memory bandwidth is the limit</title>
  <subtitle>{name}. Under the slope, reading the weights limits speed; under the flat, compute does</subtitle>
  <x title="Arithmetic for each byte of weights read" log="yes"/>
  <y title="Per GPU" log="yes"/>
  <series label="The most possible" stroke="guide"><point from="roof" x="flops_per_byte" y="tflops_per_gpu"/></series>
  <series stroke="dots" colour="accelerator">
    <point from="accelerator.all.run" where="precision = main.precision and flag != 'error'" x="flops_per_byte"
           y="tflops_per_gpu" label="{mfu} of peak" highlighted="it = main"/>
  </series>
  <note>Source: {speed_source}.</note>
</chart>
