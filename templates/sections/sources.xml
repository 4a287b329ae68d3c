<!-- Each input, and each file that was skipped. -->
<template version="1">
  <section id="sources" title="Sources">
    <let name="few" value="all.file and all.file.count &lt;= 4"/>
    <p test="few">
      The figures come from <s kind="file">{path}<s test="format != 'briefing'" tone="muted"> (read as {format})</s><s
        test="it != all.file.last">, </s></s>.
    </p>
    <table kind="file" limit="25" small="yes" test="not few">
      <column heading="File" value="path"/>
      <column heading="Read as" value="format"/>
    </table>
    <table kind="skipped" limit="10" small="yes" title="Not used">
      <column heading="File" value="path"/>
      <column heading="Why" value="reason"/>
    </table>
    <note>Made by {briefing.generator}. The file briefing.json, attached to this PDF, has the formula and source of every
      figure and the SHA-256 of every file.</note>
  </section>
</template>
