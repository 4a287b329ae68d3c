/* Levels that were sampled over time, as metrics, tables of times and Slurm's reports give them. */
#pragma once

#include "ingest/reader.h"
#include "ingest/usage/spans.h"
#include "ingest/usage/stretch.h"

typedef struct {
    Stretch stretch;
    guint32 line;
    gboolean is_second_time; /* in the hour that comes twice when clocks go back: it counts in the sums alone */
} Point;

/* Strings are interned, and may be NULL. */
typedef struct {
    HistoryQuantity quantity;
    const char *device; /* what tells its GPU or its pod from all others. Gauges that share it count once */
    const char *accelerator;
    const char *account;
    Place place;
    GArray *points; /* Point. A level is in GPUs, or in kW for HISTORY_KWH */
} Gauge;

/* The gauges of one export. */
typedef struct {
    GPtrArray *gauges;
    const char *cluster; /* interned; or NULL */
    gboolean is_summary; /* it has one mean for a whole period, and gives way to anything finer */
    double step_s;
    gboolean has_repeats; /* some gauge had two points at one moment */
    guint clash_line;     /* of the first point that differs from another at its moment; or 0 */
    Place place;
} GaugeSet;

GaugeSet *gauge_set_new(Place place, const char *cluster);
void gauge_set_free(GaugeSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GaugeSet, gauge_set_free)

/* Adds an empty gauge that is otherwise as `like`. */
Gauge *gauge_set_add(GaugeSet *set, Gauge like);
/* A point's length is 0 until gauge_set_time gives it one. */
void gauge_add(Gauge *gauge, double moment_s, double level, guint line);

/* The Stretch of each of its points, without those of an hour that came a second time. */
GArray *gauge_first_times(const Gauge *gauge);

typedef enum {
    POINTS_START, /* a point holds from its time on */
    POINTS_END,   /* it is the mean of the step before its time */
} PointTiming;

/* Finds the set's step, and how long each point holds. Longer waits between points are gaps. Of points at one moment
 * the last is kept. `zone`, unless NULL, is the one that the file's times were read in. */
void gauge_set_time(GaugeSet *set, PointTiming timing, gboolean has_zone, GTimeZone *zone);
/* The time that the gauges of a quantity cover; or with USAGE_QUANTITIES, all of them. */
Spans *gauge_set_known(const GaugeSet *set, HistoryQuantity quantity);
/* Adds the time that any of the sets covers to `known`, and their accelerators to that set. */
void gauge_sets_survey(const GPtrArray *sets, Spans *known, GHashTable *accelerators);

/* gauge_sums.c: what the sets come to, beside `jobs`, which may be NULL. What two of them both describe counts once,
 * and `findings` are told. */
History *gauge_sets_sum(const GPtrArray *sets, const History *jobs, const char *jobs_cluster, Findings *findings);
