<!-- Each input, and each file that was skipped. -->
<template version="1">
  <section id="sources" title="Sources">
    <table kind="file" limit="25" small="yes">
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
