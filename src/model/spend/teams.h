/* What each team's GPUs cost on the bills. */
#pragma once

#include "model/state.h"

void teams_add(Model *model);
