/* The networks that a config.json describes beside its language model, such as those that see or hear. */
#pragma once

#include "ingest/io/input.h"

/* Adds to `names` the members of `root`, other than `language_model`, that describe layers of their own. Returns about
 * how many weights those have, taken as plain transformers. */
double config_count_towers(json_object *root, const json_object *language_model, GPtrArray *names);
