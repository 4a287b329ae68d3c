/* The plan against what else could be done. With chances, each cost here is weighted by them. */
#pragma once

#include "model/plan/analysis/planned.h"

/* Gives each offer in the plan `cost_alone`, the least cost with no other offer ordered, and links the plan to the best
 * of them as `single`. Returns that one's plan, which may have no units. */
Solution alternatives_add_singles(const Planned *planned);

/* Gives each offer that the plan never orders the price at which it would. */
void alternatives_add_entry_prices(const Planned *planned);

/* Plans again with a longer horizon, and warns if other decisions at signing would then cost much less. */
void alternatives_check_horizon(const Planned *planned);
