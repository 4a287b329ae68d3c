/* Turns a model's shape (see model_weights.h) into the facts of a model, and holds it against what else is known. */
#pragma once

#include "ingest/logs/model_weights.h"

/* Gives `to` the keys of a model, each after `prefix`: those that the shape has, and the sizes if it is whole. Returns
 * whether it is. A shape's `window` is the most tokens that each of its `window_layers` attends to. */
gboolean shape_describe(const Record *shape, Record *to, const char *prefix);

/* Whether the shape's count of parameters is the `printed` one, which may be rounded to `rounding`. */
gboolean shape_gives(const Record *shape, double printed, double rounding);

/* Counts the layers of each kind in a pattern such as "M-M*E": Mamba, feed-forward, attention and experts. Returns
 * FALSE if it has a kind that is not known. */
gboolean shape_take_pattern(Record *shape, const char *pattern, Place place);

/* The first count of parameters in a name ("Llama-3-8B"), or NAN. One expert's, as in 8x7B, is not the model's. */
double shape_size_in_name(const char *name);

/* Removes a run's `model_name` where the size in it is not the size that the log shows, as when a model has been cut
 * down for a test. */
void shape_check_name(Record *run);
