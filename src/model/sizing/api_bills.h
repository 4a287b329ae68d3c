/* What a service would pay by the token. */
#pragma once

#include "model/state.h"

/* After the workload's traffic and its deployments. */
void api_bills_add(Model *model, Entity *workload);
