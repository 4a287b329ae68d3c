/* Series found among the runs: those that differ in just one respect. */
#pragma once

#include "model/state.h"

/* Arrays of the runs that differ only in `over`: date, gpus, global_batch or concurrency. */
GPtrArray *trends_group(const Model *model, const GPtrArray *runs, const char *over);
void trends_add(Model *model);
