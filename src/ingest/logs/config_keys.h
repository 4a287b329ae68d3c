/* The members of a Hugging Face config.json: those that give a model's shape, and those that might. */
#pragma once

#include "ingest/logs/settings.h"

/* Under the keys of model_weights.h, where one fits. */
extern const Setting config_members[];

/* The names of the members that are not understood, are switched on, and sound as if they change the count of weights.
 * The array borrows them. */
GPtrArray *config_unknown_members(json_object *config);
