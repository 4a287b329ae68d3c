/* How sure the decision is, by evaluating the ledger again: a tornado, and cost against utilisation. */
#pragma once

#include "model/state.h"

void sensitivity_add(Model *model);
/* By how much an input might plausibly be off; 0 where it is not one to vary. */
double sensitivity_step(const Figure *input);
/* A plausible lower (-1) or higher (1) value for an input; none where it is not one to vary. */
Value sensitivity_nudge(const Figure *input, int direction);
