<!-- Each offer in a plan, and the price at which one that is left out would come in. -->
<template version="1">
  <section id="plan-offers" title="The offers" test="all.supply">
    <let name="used" value="all.supply[units > 0]"/>
    <let name="unused" kind="supply" where="left_out" order="entry_cut"/>
    <lead>
      <if test="not all.supply.second">The one offer is {choose(used, 'ordered', 'not ordered')}.</if>
      <else test="not unused">The plan orders from every offer.</else>
      <else>The plan orders from {choose(used, used.count, 'none')|words} of the {all.supply.count|words} offers.</else>
      <s from="unused.first[entry_cut > 0.005]">{name} would come in at {entry_cut} off its price.</s>
      <s from="unused.first[entry_cut &lt;= 0.005]">{name} is left out by a hair.</s>
    </lead>
    <table kind="supply" order="units > 0, useful_hour_cost" small="yes" highlighted="now.units > 0">
      <column heading="Offer" value="name"/>
      <column heading="Useful speed" value="speed"/>
      <column heading="A useful hour" unit="if never idle" value="useful_hour_cost" format="short"/>
      <column heading="Beats burst" unit="if busy over" align="right"><if test="pays_from >= 1">Never</if><else>{pays_from}</else></column>
      <column heading="Units" unit="now" value="now.units"/>
      <column heading="Units" unit="later" value="later_units"/>
      <column heading="With it alone" unit="the plan costs" value="extra_alone" format="signed" test="all.supply.second"/>
      <note>
        The hour is of the first order that could be placed, after what is left in hand and before set-up and fixed costs. A
        useful hour of burst costs {plan.curve_burst_price|short} in {plan.curve_date|month}.
        <s test="plan.expected_cost and all.supply.extra_alone">The last column is weighted by the scenarios’ chances.</s>
      </note>
    </table>
    <table from="unused" small="yes" title="What would bring the others in">
      <column heading="Offer left out" value="name"/>
      <column heading="Price now" align="right">{price_now|short} {choose(kind = 'buy', 'a unit', 'a GPU-hour')}</column>
      <column heading="Comes in at" value="entry_price" format="short"/>
      <column heading="A cut of" value="entry_cut"/>
      <column heading="Why not">
        <if test="left_out = 'any-price'">Not even free</if>
        <else test="left_out = 'cooling'">It needs liquid cooling</else>
        <else test="left_out = 'timing'">It cannot be ordered in time</else>
        <else test="left_out = 'given'">Its orders were given as none</else>
        <else test="left_out = 'limits'">The limits leave no room for it</else>
      </column>
      <note test="unused.entry_price">At that price, before sales tax, the plan would order it in some month, with all else
        planned again. It may come in a little sooner.</note>
    </table>
  </section>
</template>
