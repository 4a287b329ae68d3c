/* The gates, the recommendation, and the break-evens that would reverse it. */
#pragma once

#include "model/state.h"

void decision_add(Model *model);
