/* Accelerators, models and interconnect tests. */
#pragma once

#include "model/state.h"

void hardware_add(Model *model);
void hardware_check(Model *model);
void hardware_add_fits(Model *model);
void hardware_add_rooflines(Model *model);
