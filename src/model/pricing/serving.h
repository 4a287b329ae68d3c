/* Throughput and cost at a latency target, between the two points of a sweep's frontier that straddle it. */
#pragma once

#include "model/state.h"

gboolean serving_has_target(const Entity *workload);
/* The sweeps among the runs, each held to the workload's targets; or with no target, at its fastest. */
GPtrArray *serving_add_sweeps(Model *model, Entity *workload, const GPtrArray *runs);
/* The same for a workload with a target and an amount of work, with each sweep's cost on its offers. */
void serving_add(Model *model, Entity *workload, const GPtrArray *runs);
/* Reports a target that no sweep meets. */
void serving_check(Model *model, const Entity *workload, Severity severity);
