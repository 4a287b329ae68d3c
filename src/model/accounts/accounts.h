/* The accounts of the options: charges, fiscal periods, tax, and payback against doing nothing. */
#pragma once

#include "model/state.h"

void accounts_add(Model *model);
void accounts_check(Model *model);
