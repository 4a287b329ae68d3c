<!-- The main formulas, as the workbook has them. No built-in template prints them; include this part to add them. -->
<template version="1">
  <let name="main" text="flops_per_token tokens_per_s mfu mbu cost_per_gpu_hour capital_per_month gpu_hours cost
                         energy_kwh households tco2e break_even_speedup saving payback_months goodput units
                         present_cost cost_per_useful_gpu_hour break_even_price break_even_resale
                         break_even_utilisation"/>
  <table kind="formula" where="column in main and owner.kind_name in 'run offer job compare option plan'
                               and formula != 'offer.availability'" distinct="formula"
         order="owner.kind_name = 'run', owner.kind_name = 'offer', owner.kind_name = 'job', owner.kind_name, label"
         title="The main formulas" small="yes" group="{owner.kind_title}">
    <column heading="Figure" value="label"/>
    <column heading="Formula">{column} = {formula}</column>
  </table>
</template>
