<!-- Pass or fail against each stated limit. -->
<template version="1">
  <section id="acceptance" title="Acceptance">
    <lead><include name="says-failed-limits"/></lead>
    <table kind="accept" order="status = 'fail'" limit="60">
      <column heading="Test" value="name"/>
      <column heading="Limit" align="right">
        <s>at least {at_least}</s><s test="at_least and at_most">, </s><s>at most {at_most}</s>
      </column>
      <column heading="Result" align="right">
        <if test="alike(actual, at_least) or alike(actual, at_most)">{actual|exact}</if>
        <else test="actual">{actual}</else>
        <else>not measured</else>
      </column>
      <column heading="Verdict"><b test="status = 'pass'" tone="good">Pass</b><b test="status != 'pass'" tone="bad">Fail</b></column>
      <note>The limits are from {cite(all.accept.place)}.</note>
    </table>
  </section>
</template>
