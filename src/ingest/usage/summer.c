#include "ingest/usage/summer.h"

#include "ingest/usage/stretch.h"

#include <math.h>

/* What is left of a level once all that was added has been taken away again. */
static const double ROUNDING_DUST = 1e-7;

/* A level of any length takes the same few steps to add. */
typedef struct Hourly {
    Track *track;
    double *parts; /* what falls in part of an hour */
    double *steps; /* how the level of whole hours changes from this one on */
} Hourly;

struct Summer {
    History *history;
    int first_hour;
    int hours;
    GPtrArray *hourlies;
    Spans *known[USAGE_QUANTITIES];
};

static void free_hourly(void *data) {
    Hourly *hourly = data;
    g_free(hourly->parts);
    g_free(hourly->steps);
    g_free(hourly);
}

Summer *summer_new(Span hull) {
    Summer *summer = g_new0(Summer, 1);
    summer->history = history_new();
    summer->first_hour = (int)(hull.from_s / HOUR_S);
    summer->hours = (int)ceil(hull.to_s / HOUR_S) - summer->first_hour;
    summer->hourlies = g_ptr_array_new_with_free_func(free_hourly);
    for (guint i = 0; i < USAGE_QUANTITIES; i++)
        summer->known[i] = spans_new();
    return summer;
}

Feed summer_feed(Summer *summer, SumKey key, Place place, double step_s) {
    Track *track = history_track(summer->history, key.quantity, key.accelerator, place);
    track->step_hours = MAX(track->step_hours, (int)(step_s / HOUR_S));
    guint index = 0;
    g_ptr_array_find(summer->history->tracks, track, &index);
    if (index == summer->hourlies->len) {
        Hourly hourly = {track, g_new0(double, summer->hours + 2), g_new0(double, summer->hours + 2)};
        g_ptr_array_add(summer->hourlies, g_memdup2(&hourly, sizeof hourly));
    }
    return (Feed){summer, key, place, summer->hourlies->pdata[index]};
}

static void turn_to_month(Feed *feed, double moment_s, guint line) {
    feed->key.month = history_month_of((int)(moment_s / HOUR_S));
    feed->month =
        (Span){(double)feed->key.month * DAY_S, (double)history_month_of((feed->key.month + 31) * 24) * DAY_S};
    feed->place.line = line ? line : feed->place.line;
    feed->sum = history_sum(feed->summer->history, feed->key, feed->place);
}

void feed_add_to_sums(Feed *feed, Span span, double level, guint line) {
    while (span.from_s < span.to_s) {
        if (span.from_s < feed->month.from_s || span.from_s >= feed->month.to_s)
            turn_to_month(feed, span.from_s, line);
        double until_s = MIN(span.to_s, feed->month.to_s);
        feed->sum->amount += level * (until_s - span.from_s) / HOUR_S;
        span.from_s = until_s;
    }
}

static inline void change_level(const Summer *summer, Hourly *hourly, double moment_s, double amount) {
    double hours = CLAMP(moment_s - (double)summer->first_hour * HOUR_S, 0, (double)summer->hours * HOUR_S) / HOUR_S;
    int hour = (int)hours;
    hourly->parts[hour] += amount * (hour + 1 - hours);
    hourly->steps[hour + 1] += amount;
}

void feed_add(Feed *feed, Span span, double level, guint line) {
    feed_add_to_sums(feed, span, level, line);
    change_level(feed->summer, feed->hourly, span.from_s, level);
    change_level(feed->summer, feed->hourly, span.to_s, -level);
}

void summer_know(Summer *summer, HistoryQuantity quantity, const Spans *spans) {
    g_array_append_vals(summer->known[quantity], spans->data, spans->len);
}

static void fill_track(const Summer *summer, const Hourly *hourly) {
    double whole = 0;
    for (int i = 0; i < summer->hours; i++) {
        double from_s = (double)(summer->first_hour + i) * HOUR_S;
        double share =
            spans_seconds_in(summer->known[hourly->track->quantity], (Span){from_s, from_s + HOUR_S}) / HOUR_S;
        whole += hourly->steps[i];
        double amount = whole + hourly->parts[i];
        if (share >= 0.5)
            track_add(hourly->track, summer->first_hour + i, amount > ROUNDING_DUST ? amount / share : 0);
    }
}

History *summer_finish(Summer *summer) {
    History *history = summer->history;
    for (guint i = 0; i < USAGE_QUANTITIES; i++)
        spans_settle(summer->known[i], 0);
    for (guint i = 0; i < summer->hourlies->len; i++)
        fill_track(summer, summer->hourlies->pdata[i]);
    for (guint i = 0; i < USAGE_QUANTITIES; i++)
        g_array_unref(summer->known[i]);
    g_ptr_array_unref(summer->hourlies);
    g_free(summer);
    return history;
}
