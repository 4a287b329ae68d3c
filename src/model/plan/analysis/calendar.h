/* The plan laid out in time, as of the build: the dates of its orders, the decisions to come, and its curves. */
#pragma once

#include "model/state.h"

void calendar_add(Model *model, Entity *plan);
