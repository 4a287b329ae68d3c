/* Adds levels that hold for some time into a History: into its sums by month, and its tracks by hour. */
#pragma once

#include "ingest/usage/spans.h"
#include "records/history.h"

typedef struct Summer Summer;

/* Where the levels of one quantity, accelerator and account go. */
typedef struct {
    Summer *summer;
    SumKey key;
    Place place;
    struct Hourly *hourly;
    Sum *sum; /* of the month that was last added to, which is `month` */
    Span month;
} Feed;

/* Its tracks will lie within `hull`. */
Summer *summer_new(Span hull);
/* `step_s` is the time that one row covers, or 0. */
Feed summer_feed(Summer *summer, SumKey key, Place place, double step_s);
/* The line, unless 0, is that of the row. */
void feed_add(Feed *feed, Span span, double level, guint line);
/* The same, for time that has no place among the hours. */
void feed_add_to_sums(Feed *feed, Span span, double level, guint line);
/* Says that the quantity's levels are complete over this time. An hour that is less than half so is a gap. */
void summer_know(Summer *summer, HistoryQuantity quantity, const Spans *spans);

/* Frees the summer. */
History *summer_finish(Summer *summer);
