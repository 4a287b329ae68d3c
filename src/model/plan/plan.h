/* The capacity plan's figures. docs/plan.md has the arithmetic. */
#pragma once

#include "model/state.h"

/* Adds the plan with only the orders and sales that were typed or set. planner.h chooses the rest. Which figures exist
 * never depends on what is chosen, so that the workbook can be typed over. */
void plan_add(Model *model);
