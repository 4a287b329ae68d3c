/* What stops a plan from being made. Each adds problems. */
#pragma once

#include "model/state.h"

/* Before the plan has figures. `offers` are those that may be ordered. */
void input_checks_before(Model *model, const Entity *plan, const GPtrArray *offers);

/* Once it has them, with only the typed orders and sales: what those and the holdings already break. */
void input_checks_after(Model *model, const Entity *plan);
