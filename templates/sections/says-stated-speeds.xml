<!-- Each speed in the decision that was typed, with no log behind it. -->
<template version="1">
  <s kind="option" where="not run and accelerator != need.accelerator" distinct="accelerator" order="priority" limit="3">
    That one {accelerator.short_name} does {relative_speed} the work of one {need.accelerator.short_name} is an
    <b>estimate</b>, not a measurement.
  </s>
</template>
