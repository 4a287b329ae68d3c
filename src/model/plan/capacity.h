/* Committed capacity: what is held, and what is ordered. Each holding and each offer in the plan gets the rows
 * `capacity` and `cash`, and where its power is known `site_load` and `energy`. */
#pragma once

#include "model/state.h"

/* Adds a problem where the holding cannot be costed. */
void capacity_check_holding(Model *model, const Entity *holding);
void capacity_derive_holding(Model *model, Entity *holding);

/* Adds the offer as a `supply`, with an `order` for each order month. */
void capacity_add_offer(Model *model, Entity *offer);
