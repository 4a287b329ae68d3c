<!-- The unit that every option is priced in. -->
<template version="1">
  A useful GPU-hour is the work that one {need.accelerator.short_name} does in an hour when nothing fails<s>, as measured on
  {need.run.model}</s>. A GPU that is twice as fast gives two of them in an hour.
</template>
