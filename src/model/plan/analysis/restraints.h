/* What holds a plan back: its capital budget, its site's power, and the orders and sales that were given. */
#pragma once

#include "model/plan/analysis/planned.h"

/* Plans again without each, and tells the plan what that would save, weighted by any chances. */
void restraints_add_costs(const Planned *planned);
