<!-- Each speed in the decision that was typed, with no log behind it. -->
<template version="1">
  <let name="guessed" kind="option" where="not run and accelerator != need.accelerator" distinct="accelerator"
       order="priority, present_cost" limit="4"/>
  <s test="guessed">
    <b>{plural(guessed, 'One speed is an estimate', 'Some speeds are estimates')},</b> not measured. Against
    {need.accelerator.short_name}, we take
    <s from="guessed">{accelerator.short_name} as {relative_speed|exact|unit}{choose(it = guessed.last, '.', ', ')}</s>
  </s>
</template>
