<!-- The decisions to come, each with its last date. -->
<template version="1">
  <section id="calendar" title="Decisions to come" test="plan.calendar">
    <include name="let-plan"/>
    <lead>
      <if test="signed or sales">Only what is decided by {plan.decide_by} is binding.</if>
      <else>Nothing must be signed now.</else>
      <s test="later">Later orders are an outlook, to be planned again on that day’s demand and prices.</s>
    </lead>
    <table from="plan.calendar" order="date, what = 'order', -amount" limit="40" small="yes"
           highlighted="what = 'sell' or entity(about).standing = 'now' and what = 'order'">
      <column heading="Decide by" align="left">
        <if test="what = 'lapse' and entity(about).notice_by below briefing.date">Now</if><else>{date}</else>
      </column>
      <column heading="Decision">
        <if test="what = 'order'">{choose(entity(about).offer.kind = 'reserved', 'reserve', entity(about).offer.kind)|capital}</if>
        <else test="what = 'lapse'">Give notice</else>
        <else>{what|capital}</else><s test="entity(about).standing = 'leaning'"> *</s>
      </column>
      <column heading="What" value="name"/>
      <column heading="Units" value="units"/>
      <column heading="GPUs" value="gpus"/>
      <column heading="Takes effect" align="right">
        <if test="what = 'order'">{entity(about).serves_from|month}</if>
        <else test="what = 'sell'">At once</else>
        <else>Ends {entity(about).ends|month}</else>
      </column>
      <column heading="Value" value="amount"/>
      <note>
        An order’s date allows for its lead time.
        <s test="plan.calendar[what = 'lapse' and not entity(about).offer.notice_days]">Where no period of notice was given,
          we assume 90 days: check the contract.</s>
        <s test="later[standing = 'leaning']">* Orders from {plan.leaning_from|month} on lean on what we take them to be worth
          at the horizon, so they are the least sure.</s>
      </note>
    </table>
  </section>
</template>
