/* What an offer costs for a GPU-hour, and the power it draws. */
#pragma once

#include "model/state.h"

void offers_add(Model *model);
void offers_check(Model *model);
/* " * LINKfx" where the offer is in another currency, else "". */
const char *offer_fx(const Entity *offer, const char *link);
/* Those of the run's accelerator that have a cost, cheapest first; or NULL. */
const GPtrArray *offers_for(const Model *model, const Entity *run);
