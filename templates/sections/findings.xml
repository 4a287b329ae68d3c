<!-- Errors, warnings and notes, without their advice. Of many alike, the first few stand for the rest. A template that
     has already told of some, as “Claims checked” does, lists their codes in `told_codes`. What a bid leaves out is not
     told again for those in `told_bids`, and the default workload is no news in a test of a machine that has no price. -->
<template version="1">
  <let name="told_codes" value="told_codes"/>
  <let name="told_bids" value="told_bids"/>
  <let name="is_unpriced_test" value="briefing.template = 'benchmark' and not all.offer"/>
  <let name="untold" kind="finding"
       where="not code in told_codes and not (code = 'not-quoted' and subject in told_bids) and
              not (is_unpriced_test and severity = 'note' and
                   (subject.default or code = 'missing-input' and subject.kind_name = 'accelerator'))"/>
  <section id="findings" title="Findings" test="untold">
    <let name="errors" value="untold[severity = 'error']"/>
    <let name="warnings" value="untold[severity = 'warning']"/>
    <let name="notes" value="untold[severity = 'note']"/>
    <callout test="errors" title="{errors.count|words|capital} {plural(errors, 'error', 'errors')}" tone="bad">
      <let name="some" from="errors" per="code" limit="choose(errors.count > 6, 4, 6)"/>
      <item from="some"><include name="says-finding"/></item>
      <item>The workbook lists {some.more|words} more like these.</item>
    </callout>
    <callout test="warnings" title="{warnings.count|words|capital} {plural(warnings, 'warning', 'warnings')}" tone="warning">
      <let name="some" from="warnings" per="code" limit="choose(warnings.count > 8, 3, 8)"/>
      <item from="some"><include name="says-finding"/></item>
      <item>The workbook lists {some.more|words} more like these.</item>
    </callout>
    <let name="some" from="notes" per="code" limit="choose(notes.count > 10, 4, 10)"/>
    <table from="some" limit="20" small="yes">
      <column heading="{plural(notes, 'Note', 'Notes')}">
        <if test="code = 'inferred'"><s test="subject.id and not subject.default">{subject}: </s>{statement}</if>
        <else><include name="says-finding"/></else>
      </column>
    </table>
  </section>
</template>
