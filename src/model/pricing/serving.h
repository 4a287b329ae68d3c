/* Throughput and cost at a latency target, between the two points of a sweep's frontier that straddle it. */
#pragma once

#include "model/state.h"

void serving_add(Model *model, Entity *workload, const GPtrArray *runs);
