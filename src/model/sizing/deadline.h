/* The GPUs that finish a job in the days given. */
#pragma once

#include "model/state.h"

/* Gives the job PACEgpus: the fewest whole units that do `hours` of work, a formula, in time. It is none where no size
 * can. Failures have no closed form, so where they count the size is found by search, and is a planned input. */
void deadline_derive_gpus(Entity *job, const char *pace, const char *hours, gboolean may_fail);
/* How many GPUs it takes to hold the model, where that is known. */
void deadline_derive_fewest(Entity *job);
/* Says why a job is late or does not fit, and what would mend that. */
void deadline_check(Model *model, const Entity *job);
