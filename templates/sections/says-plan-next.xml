<!-- The first order of a plan's outlook. It needs let-plan. -->
<template version="1">
  <s from="later.first">
    The next order is expected by {sign_by}: to <include name="says-order"/>, for about {order_value}.
    <s test="later.second">It is the first of {later.count|words} later orders, none of them binding yet.</s>
    <s test="not later.second">It is not binding yet.</s>
  </s>
</template>
