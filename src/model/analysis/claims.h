/* Claims to check and limits to accept by: both set a stated value against a figure. */
#pragma once

#include "model/state.h"

void claims_add(Model *model);
void claims_check(Model *model);
