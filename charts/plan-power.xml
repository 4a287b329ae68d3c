<!-- The rated power of what is owned or leased, against the site's. -->
<chart version="1" type="lines" test="plan.dated.second and plan.peak_kw > 0 and (plan.site_kw or plan.dated[site_load != plan.peak_kw])">
  <title>The site has {plan.kw_room} to spare at the peak</title>
  <title>The site must supply {plan.peak_kw} at the peak</title>
  <y title="Rated IT power"/>
  <series label="Owned and leased" stroke="area"><point from="plan.dated" x="date" y="site_load"/></series>
  <marker y="plan.site_kw" label="The site: {plan.site_kw}"/>
</chart>
