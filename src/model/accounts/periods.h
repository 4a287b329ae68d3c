/* An option's months, summed by fiscal year and by fiscal quarter. There are enough of each for any start month, so
 * that the workbook's can be changed. What is settled for months past the horizon is in none of them. */
#pragma once

#include "model/state.h"

/* They become the option's group `years`. One that lies past the horizon has no values. */
void periods_add_years(Entity *option);

/* The option needs its balances. A quarter that lies past the horizon has 0 `months`. */
void periods_add_quarters(Entity *option);
