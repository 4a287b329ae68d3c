<!-- The current order of a plan, as a clause that starts with its verb. -->
<template version="1">
  {choose(offer.kind = 'reserved', 'reserve', offer.kind)} {gpus} {offer.accelerator.short_name}
  {plural(gpus, 'GPU', 'GPUs')}<s> from {offer.provider}</s><s test="not offer.provider and not
  mentions(offer.name, offer.accelerator.short_name)"> ({offer})</s><s> for {offer.term_months}</s>
</template>
