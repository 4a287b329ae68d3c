/* What stands in the way of sizing a service, and what its answer rests on. */
#pragma once

#include "model/state.h"

/* `runs` are all that it could have used. */
void service_check(Model *model, const Entity *workload, const GPtrArray *runs);
