/* Demand, and the hours of it that committed capacity leaves to the burst rentals. */
#pragma once

#include "model/state.h"

/* The projects, the levels, and the plan's rows `demand`, `trough` and `peak`. */
void demand_add(Model *model, Entity *plan);

/* The burst rentals, and the plan's row `burst_price`. `spot` may be NULL. */
void demand_add_burst(Model *model, Entity *plan, Entity *on_demand, Entity *spot);

/* The plan's rows PREFIXover_hours and PREFIXunmet_hours, with the capacity in its row `capacity`. */
void demand_derive_beyond(Entity *plan, const char *prefix, const char *capacity);
