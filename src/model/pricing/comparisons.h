/* One run and offer against another, and a run against its published reference. */
#pragma once

#include "model/state.h"

void comparisons_add(Model *model);
void comparisons_check(Model *model);
