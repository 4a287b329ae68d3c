<!-- The months in which last quarter's forecast is set against what happened. -->
<template version="1">
  <s test="outturn.from != outturn.until">{outturn.from|month} to </s>{outturn.until|month}
</template>
