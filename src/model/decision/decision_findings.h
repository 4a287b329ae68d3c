/* Why an option is out, and how solid the recommendation is. */
#pragma once

#include "model/state.h"

void decision_check(Model *model);
