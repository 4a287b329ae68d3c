/* The searches that lead to the plan itself, from the cheap to the dear, until it is proved well enough. */
#pragma once

#include "model/plan/analysis/planned.h"

#define PROVED_WELL_ENOUGH 0.005

/* Fills in `best`, once the cases are read. FALSE where no plan keeps what is given within the limits. */
gboolean choose_plan(Planned *planned);
