/* What is impossible, doubtful or missing in a run. */
#pragma once

#include "model/state.h"

void runs_check(Model *model);
void runs_check_alike(Model *model, const Entity *subject, const Entity *run, const Entity *other);
