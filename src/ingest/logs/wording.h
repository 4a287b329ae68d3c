/* What the words beside a number mean. A phrase has a meaning only as a whole, so that "data time" is never taken for
 * "time". */
#pragma once

#include "ingest/logs/labels.h"

typedef enum { MEASURE_NONE, MEASURE_TIME, MEASURE_MEMORY, MEASURE_SHARE, MEASURE_MULTIPLE } Measure;

/* What some words say: "step time (ms)" is a time, in milliseconds. */
typedef struct {
    Label label; /* LABEL_COUNT for none */
    Measure measure;
    double scale;
    gboolean is_inverse;    /* steps a second */
    gboolean is_blank;      /* no words, or only a unit, or one that awaits a unit, as "speed" does */
    gboolean is_vague;      /* a time that may be of one step, of several or of all */
    gboolean is_evaluation; /* any of the words is of evaluation */
} Wording;

Wording wording_understand(const char *text);
