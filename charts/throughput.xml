<!-- Speed of the sound runs that count their work as the fastest does. -->
<chart version="1" type="bars" fewest="2">
  <let name="top" value="highlights.fastest_run"/>
  <let name="runs" kind="run" order="-tokens_per_s, -samples_per_s"
       where="choose(top.tokens_per_s, tokens_per_s, samples_per_s) and flag != 'error' and mode = top.mode"/>
  <title>{top} has the highest throughput</title>
  <subtitle>{choose(top.tokens_per_s, top.tokens_are, 'samples')|capital} a second, for the whole run</subtitle>
  <series><point from="runs" limit="12" label="{name}" y="choose(top.tokens_per_s, tokens_per_s, samples_per_s)" colour="accelerator"/></series>
  <note><include name="speed-source"/></note>
</chart>
