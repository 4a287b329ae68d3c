/* The GPUs in use, hour by hour, with each counted once; and what a forecast takes from them. */
#pragma once

#include "records/briefing.h"

enum { WEEK_HOURS = 168, RECENT_HOURS = 28 * 24, SHAPE_HOURS = 91 * 24, SHAPE_LEVELS = 20, TREND_WEEKS = 12 };

typedef struct {
    const History *history;
    HistoryQuantity measure; /* what counts as use: allocated GPUs, else rented ones, else busy ones */
    GPtrArray *tracks;       /* the borrowed Track * that are added up, which may include rented ones besides */
    gboolean adds_rented;
    int first_hour;
    int end_hour;
} Levels;

/* NULL where the briefing has no history of use. */
Levels *levels_new(const Briefing *briefing);
void levels_free(Levels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Levels, levels_free)

/* Whether a sum or a track is part of the use. */
gboolean levels_include(const Levels *levels, HistoryQuantity quantity, const char *accelerator);
gboolean levels_know(const Levels *levels, int hour);

/* A level for each hour from `first_hour` on, with NaN for a gap. */
typedef struct {
    double *at;
    int count;
} Hours;

/* `speeds`, unless NULL, has a weight for each of the tracks. The caller frees `at`. */
Hours levels_hours(const Levels *levels, const double *speeds);
/* The last so many of them, or all. */
Hours hours_last(Hours hours, int count);
/* NaN where none is known. `known`, unless NULL, gets how many are. */
double hours_mean(Hours hours, int *known);
/* The known ones, from the lowest up, as an array of double. */
GArray *hours_sorted(Hours hours);
/* The last 91 days' hours, each over the mean of its own week, from the lowest up and averaged in equal shares.
 * FALSE where nothing was used. */
gboolean hours_shape(Hours hours, double shape[SHAPE_LEVELS]);
/* The growth each month of the weekly means, by least squares on their logarithms, over at most the last 26 weeks.
 * NaN with fewer than 12 weeks. `weeks`, unless NULL, gets how many were used. */
double hours_trend(Hours hours, int *weeks);
