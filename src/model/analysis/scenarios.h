/* Named scenarios. Each is a whole build with its inputs set, so it obeys the same rules as --set. */
#pragma once

#include "model/state.h"

void scenarios_add(Model *model);
