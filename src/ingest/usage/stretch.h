/* A level that holds for some time: the GPUs of a job, or one sample of a metric. */
#pragma once

#include <glib.h>

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S };

typedef struct {
    guint32 start_s; /* from 1970 */
    guint32 length_s;
    double level;
} Stretch;

static inline guint32 stretch_end_s(const Stretch *stretch) {
    return stretch->start_s + stretch->length_s;
}

/* The most that their levels add up to at any one second. Each of `arrays` is a GArray whose items start with a
 * Stretch. */
double stretches_peak(const GPtrArray *arrays);
