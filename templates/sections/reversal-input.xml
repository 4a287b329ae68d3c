<!-- The input of the current reversal, in words. -->
<template version="1">
  <if test="accelerator">Speed of {accelerator.short_name}</if>
  <else test="subject.kind_name = 'offer'">{subject.short_name}: {label|lower}<s test="input in 'price renewal_price'"> <s from="subject"><include name="price-basis"/></s></s></else>
  <else test="input = 'horizon_months' and all.option.resale_age">Horizon, with resale values held at the same age</else>
  <else>{name}</else>
</template>
