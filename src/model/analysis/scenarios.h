/* Named scenarios. Each sets some inputs, under the same rules as --set. */
#pragma once

#include "model/state.h"

void scenarios_add(Model *model);
