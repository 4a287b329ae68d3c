<!-- The price at which the current option would win or, if it wins now, lose. -->
<template version="1">
  <if test="price_to_win">
    {name} {choose(it = decision.best, 'loses if its price rises', 'wins if its price falls')} from
    {price_to_win.stated|exact} to {price_to_win.threshold|exact} <s from="offer"><include name="price-basis"/></s>.
  </if>
  <else test="it = decision.best">{name} wins even at twice its price.</else>
  <else>No cut in its price alone makes {name} win.</else>
</template>
