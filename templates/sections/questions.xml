<!-- What was assumed or not measured that would most change the cost. -->
<template version="1">
  <section id="questions" title="What is not known" test="all.question[code != 'power']">
    <table kind="question" where="effect" small="yes">
      <column heading="Input">{label}<s tone="muted" test="subject.id"><br/>{subject}</s></column>
      <column heading="Taken as" align="right">{stated}</column>
      <column heading="Basis">{choose(code = 'default', 'A default', choose(code = 'stated', 'Stated, with no log', 'Assumed'))}</column>
      <column heading="If it were" align="right">{tried}</column>
      <column heading="The cost would be" align="right">{effect|abs} {sign(effect, 'higher', 'lower', '')}</column>
    </table>
    <p from="all.question[code = 'failures']">
      No failure rate is known for {choose(extent = 'all', 'this work', 'some of this work')}, so the cost leaves out the
      time that failures would lose.
    </p>
  </section>
</template>
