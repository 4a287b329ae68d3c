<!-- GPU-hours by team. -->
<chart version="1" type="bars" fewest="2">
  <title>“{all.used_account[is_named].first}” used {all.used_account[is_named].first.share} of the GPU-hours</title>
  <y title="Used"/>
  <series><point kind="used_account" limit="12" label="{name}" y="gpu_hours" detail="{share}"/></series>
</chart>
