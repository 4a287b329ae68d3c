/* What would reverse the decision: for every input that a person chose, the nearest value at which another option wins;
 * and for every option, the price at which it would win. */
#pragma once

#include "model/state.h"

void reversals_add(Model *model);
