<!-- The power behind the use, as homes. -->
<chart version="1" type="pictogram" test="usage.households >= 5">
  <title>The GPUs drew as much electricity as {usage.households}</title>
  <series><point label="With servers and cooling" y="usage.households"/></series>
</chart>
