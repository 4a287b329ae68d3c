/* A service's bill against its volume: a staircase on GPUs, a line for each API, and where they cross. */
#pragma once

#include "model/state.h"

void volume_add_curves(Model *model, Entity *workload);
