/* What became of the orders that last quarter's briefing asked for. */
#pragma once

#include "model/state.h"

/* Gives `previous` its series `orders`. An order is signed where the fleet has grown by its GPUs. */
void last_orders_add(Model *model, const SavedBriefing *previous);
