/* Which of a model's layers are of which kind, from the several ways in which a config.json lists them. */
#pragma once

#include "ingest/logs/settings.h"

/* Adds the counts of each kind of layer to a shape that holds the `config_members`. Returns NULL, or the name of a kind
 * of layer that cannot be counted (interned). */
const char *config_count_layers(Record *shape, json_object *config, const char *family);
