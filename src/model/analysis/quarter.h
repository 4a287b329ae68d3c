/* What moved since last quarter, and the steps from its headline cost to this one's. */
#pragma once

#include "model/state.h"

void quarter_add(Model *model, const SavedBriefing *previous);
