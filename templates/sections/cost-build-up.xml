<!-- What each option's present cost is made of, and the steps from an hourly rate to it. -->
<template version="1">
  <section id="cost-build-up" title="What the cost is made of" test="all.option.present_cost">
    <include name="let-leaders"/>
    <lead from="leaders.first">
      With <include name="option-heading"/>, a GPU-hour costs {hourly_at_full_use|short} at full use.
      <if test="alike(cost_per_useful_gpu_hour, hourly_at_full_use)">A useful GPU-hour costs the same.</if>
      <else>With idle time and all else counted, a useful GPU-hour costs {cost_per_useful_gpu_hour|short}.</else>
    </lead>
    <p><include name="useful-hour-is"/></p>
    <chart name="cost-build-up"/>
    <table from="leaders" across="yes" small="yes" title="Present cost, line by line">
      <column><include name="option-heading"/></column>
      <column heading="Purchase" value="present_capital"/>
      <column heading="Rent" value="present_rent"/>
      <column heading="Rent after renewal" value="present_renewal[it != 0].first"/>
      <column heading="Running costs" value="present_running[it != 0].first"/>
      <column heading="Set-up and fixed costs" value="present_fleet[it != 0].first"/>
      <column heading="Bridge rental" value="present_bridge[it != 0].first"/>
      <column heading="Less resale" value="choose(kind = 'buy' or buyout_price, present_resale, none)"/>
      <column heading="Less months past the horizon"
              value="choose(kind = 'buy' or buyout_price, none, present_resale[it != 0].first)"/>
      <column heading="Present cost" value="present_cost" bold="yes"/>
      <note>Discounted at {assumption.discount_rate|exact} a year<s> ({assumption.discount_rate.place})</s><s
        test="assumption.discount_rate.basis = 'default'">, a default that finance should confirm</s>.</note>
    </table>
    <table from="leaders" across="yes" small="yes" title="From the hourly rate to the cost of a useful hour">
      <column><include name="option-heading"/></column>
      <column heading="A GPU-hour at full use" unit="" value="hourly_at_full_use" format="cents"/>
      <column heading="Speed and failures" unit="" value="hourly_for_speed" format="cents"
              test="leaders[abs(hourly_for_speed) >= 0.005]"/>
      <column heading="Idle hours and whole units" unit="" value="hourly_for_idle" format="cents"/>
      <column heading="Set-up and fixed costs" unit="" value="hourly_for_fleet" format="cents"
              test="leaders[abs(hourly_for_fleet) >= 0.005]"/>
      <column heading="Terms, bridge, renewal, resale" unit="" value="hourly_for_terms" format="cents"/>
      <column heading="A useful GPU-hour" unit="" value="cost_per_useful_gpu_hour" format="cents" bold="yes"/>
    </table>
  </section>
</template>
