/* A job: one workload on one run and one offer. With no offer it still has a time and an energy. */
#pragma once

#include "model/state.h"

/* Of those for the accelerator that `run` links to: any that the workload names, else the cheapest few. */
GPtrArray *workload_offers(Model *model, const Entity *workload, const Entity *run);
/* `speed` is a run, or an estimate. */
Entity *job_add(Model *model, Entity *workload, Entity *speed, Entity *offer);
void jobs_check(Model *model);
