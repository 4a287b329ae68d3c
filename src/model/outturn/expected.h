/* The GPUs that last quarter's briefing expected to pay for, and their cost, in the terms of model/spend: rent and
 * running costs as they fall, with no purchase, prepayment or set-up. */
#pragma once

#include "model/state.h"

/* Adds an `expected` for each holding, order and rental of its month `number`, which is this `spend_month`. */
void expected_add(Model *model, const SavedBriefing *previous, Entity *month, int number);
