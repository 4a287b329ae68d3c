<!-- What others say, against what the inputs give. -->
<template version="1">
  <section id="claims" title="Claims checked" test="all.claim">
    <lead><include name="says-claims"/></lead>
    <table kind="claim" order="status = 'wrong', status = 'holds'" limit="40" small="yes">
      <column heading="Claim">{name}<s tone="muted"><br/>{caveat}</s><s tone="muted"><br/>Source: {source}</s></column>
      <column heading="Claimed" align="right">{value|exact}</column>
      <column heading="We find" align="right"><include name="says-actual"/></column>
      <column heading="Verdict">
        <if test="status = 'holds'"><b tone="good">Holds</b></if>
        <else test="status = 'wrong'"><b tone="bad">Wrong</b></else>
        <else>Unchecked</else>
        <s test="subject.flag = 'error'" tone="bad"><br/>on an impossible run</s>
      </column>
      <column heading="Its evidence">{strength|capital}</column>
      <note>A claim holds if it is within 2% of our figure, or within the rounding of its last digit.</note>
    </table>
  </section>
</template>
