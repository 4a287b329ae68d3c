/* A job: one workload on one run and one offer. With no offer it still has a time and an energy. */
#pragma once

#include "model/state.h"

/* Those that the workload names, else the cheapest few. */
GPtrArray *workload_offers(Model *model, const Entity *workload, const Entity *run);
Entity *job_add(Model *model, Entity *workload, Entity *run, Entity *offer);
void jobs_check(Model *model);
