/* A service: the replicas that carry a rate of requests, and their bill beside that of each API. */
#pragma once

#include "model/state.h"

gboolean service_is(const Entity *workload);
/* Whether a run can size one. */
gboolean service_can_use(const Entity *run);
void service_add(Model *model, Entity *workload, const GPtrArray *runs);
