/* Workloads: pairing runs with offers, and the verdict on each. */
#pragma once

#include "model/state.h"

void workloads_add_defaults(Briefing *briefing);
void workloads_add(Model *model);
void workloads_check(Model *model);
