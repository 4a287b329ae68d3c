/* How much useful work a GPU of a holding or an offer does. */
#pragma once

#include "model/state.h"

/* Adds problems with the plan's `runs`, and one for each of `offers` (which may be holdings) whose speed is unknown. */
void speed_check(Model *model, Entity *plan, const GPtrArray *offers);

/* Gives an entity that links to an accelerator its `relative_speed`. NULL where the plan has none for it. */
const Figure *speed_derive_relative(Model *model, Entity *entity);

/* Links `entity` to `offer`, and gives it `goodput` and `speed`. No failure rate is borrowed from another offer. */
void speed_derive(Model *model, Entity *entity, Entity *offer);

/* After that, what one unit gives and draws: `unit_capacity`, and where its power is known `unit_kw` and `unit_kwh`. */
void speed_derive_unit(Entity *entity);
