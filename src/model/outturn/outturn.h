/* Last quarter's forecast against what happened: demand, spend, and the gap in spend by volume, price and mix. */
#pragma once

#include "model/state.h"

/* After quarter_add, once every other figure stands. */
void outturn_add(Model *model, const SavedBriefing *previous);
