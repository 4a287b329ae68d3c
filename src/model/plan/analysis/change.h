/* Why a plan's present cost differs from last quarter's. */
#pragma once

#include "model/analysis/hybrid.h"

/* An array of Driver, whose amounts sum to the change. Both briefings have a plan, and each hybrid is planned afresh.
 */
GArray *change_find_drivers(const Model *model, const SavedBriefing *previous);
