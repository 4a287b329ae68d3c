/* Telemetry as tools print it for people: boxed tables, indented reports and lines of labels. Any of them may recur,
 * with a date on a line above. */
#pragma once

#include "ingest/telemetry/fields.h"

typedef struct {
    const FieldNames *names;
    /* Regular expressions for a line, NULL-terminated; the first that matches counts. The group `gpu` says which GPU
     * this line and the next are about. The groups `name`, `power`, `limit`, `memory` and `busy` are values, and so is
     * `value`, under the name in `label`. The indented lines after a match of `gpu` alone are a report on that GPU,
     * whose values are named by their heading and their label: "FB Memory Usage Total". */
    const char *const *patterns;
    gboolean lists_parts; /* see meter_expect_parts */
} Screens;

/* Gives no record for a file that is mostly something else, such as a log that starts with one look at its GPUs. */
void screens_read(Input *input, Reading *reading, const Screens *screens);
