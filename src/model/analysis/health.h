/* The routine checks of a machine, which need no stated limit. docs/acceptance.md gives their thresholds. */
#pragma once

#include "model/state.h"

/* Comes after highlights_add, which judges the gaps to the reference. */
void health_add(Model *model);
