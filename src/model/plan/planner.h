/* Chooses a plan's orders and sales, and then questions the choice. */
#pragma once

#include "model/plan/analysis/planned.h"

/* Does nothing without a plan. Otherwise it puts the choices into the ledger, works its figures out again, and adds
 * what is as of the build: regrets, alternatives, the calendar and findings. `progress` may be NULL. */
void planner_run(Model *model, PlanProgress progress);
