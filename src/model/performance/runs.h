/* A run's speed, its use of the hardware, and its energy. */
#pragma once

#include "model/state.h"

void runs_add(Model *model);
/* The column that is the speed of both, tokens where both have them; or NULL. */
const char *runs_rate(const Entity *run, const Entity *other);
gboolean run_has_failures(const Entity *run);
gboolean run_is_guessing(const Model *model, const Entity *run, const char *key);
/* Whether the size of a weight is a guess. A log's precision is that of the arithmetic, and weights that are not being
 * trained are often kept in fewer bits. */
gboolean run_is_guessing_weights(const Model *model, const Entity *run);
/* The key of the accelerator's dense peak at the run's precision. */
const char *run_peak_key(const Entity *run);
