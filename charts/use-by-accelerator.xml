<!-- Mean GPUs by month and accelerator. -->
<chart version="1" type="columns" test="all.used_accelerator.second and all.used_month[hours >= 72].second">
  <let name="months" from="all.used_month[hours >= 72]" order="-month" limit="24"/>
  <title>{most(all.used_accelerator, gpu_hours)} did {most(all.used_accelerator, gpu_hours).share} of the GPU-hours</title>
  <y title="GPUs in use, on average"/>
  <series kind="used_accelerator" order="-gpu_hours" limit="8" as="own" label="{name}" colour="accelerator">
    <point kind="used_part" where="used = own and month in months" label="{month}" y="mean_gpus"/>
  </series>
</chart>
