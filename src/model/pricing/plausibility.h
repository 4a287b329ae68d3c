/* Warns of a price, capital cost, tariff or resale value far outside anything real, as a slip of 100 or 1,000 times is.
 */
#pragma once

#include "model/state.h"

void plausibility_check(Model *model);
