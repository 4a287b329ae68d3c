#include "model/usage/levels.h"

#include "base/text.h"

#include <math.h>

enum { MOST_TREND_WEEKS = 26, MONTH_HOURS = 730 };

static gboolean has_track(const History *history, HistoryQuantity quantity, gboolean any, const char *accelerator) {
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->quantity == quantity && (any || track->accelerator == accelerator))
            return TRUE;
    }
    return FALSE;
}

/* A bill is for the scheduler's own GPUs, unless it is said not to be, or has a kind that the scheduler lacks. */
static gboolean is_apart(const Briefing *briefing, const Track *rented) {
    const char *stated = record_text(briefing_single(briefing, SECTION_USAGE), "bill");
    if (stated)
        return text_is(stated, "separate");
    return rented->accelerator && !has_track(briefing->history, HISTORY_ALLOCATED, FALSE, rented->accelerator) &&
           !has_track(briefing->history, HISTORY_ALLOCATED, FALSE, NULL);
}

gboolean levels_know(const Levels *levels, int hour) {
    return !isnan(history_level(levels->history, levels->measure, hour)) &&
           (!levels->adds_rented || !isnan(history_level(levels->history, HISTORY_RENTED, hour)));
}

static void find_extent(Levels *levels) {
    int first = G_MAXINT, end = 0;
    for (guint i = 0; i < levels->tracks->len; i++) {
        const Track *track = levels->tracks->pdata[i];
        first = track->hours->len ? MIN(first, track->first_hour) : first;
        end = MAX(end, track_end(track));
    }
    for (first = MIN(first, end); first < end && !levels_know(levels, first);)
        first++;
    while (end > first && !levels_know(levels, end - 1))
        end--;
    levels->first_hour = first;
    levels->end_hour = end;
}

static void choose_tracks(Levels *levels, const Briefing *briefing, gboolean may_add_rented) {
    g_ptr_array_set_size(levels->tracks, 0);
    levels->adds_rented = FALSE;
    for (guint i = 0; i < levels->history->tracks->len; i++) {
        Track *track = levels->history->tracks->pdata[i];
        gboolean is_added = may_add_rented && track->quantity == HISTORY_RENTED && is_apart(briefing, track);
        if (track->quantity == levels->measure || is_added)
            g_ptr_array_add(levels->tracks, track);
        levels->adds_rented |= is_added;
    }
    find_extent(levels);
}

Levels *levels_new(const Briefing *briefing) {
    static const HistoryQuantity measures[] = {HISTORY_ALLOCATED, HISTORY_RENTED, HISTORY_BUSY};
    for (guint i = 0; briefing->history && i < G_N_ELEMENTS(measures); i++) {
        if (!has_track(briefing->history, measures[i], TRUE, NULL) ||
            isnan(history_total(briefing->history, measures[i])))
            continue;
        Levels *levels = g_new(Levels, 1);
        *levels = (Levels){briefing->history, measures[i], g_ptr_array_new()};
        choose_tracks(levels, briefing, measures[i] == HISTORY_ALLOCATED);
        if (levels->first_hour == levels->end_hour)
            choose_tracks(levels, briefing, FALSE);
        return levels;
    }
    return NULL;
}

void levels_free(Levels *levels) {
    g_ptr_array_unref(levels->tracks);
    g_free(levels);
}

gboolean levels_include(const Levels *levels, HistoryQuantity quantity, const char *accelerator) {
    for (guint i = 0; quantity == HISTORY_RENTED && i < levels->tracks->len; i++) {
        const Track *track = levels->tracks->pdata[i];
        if (track->quantity == quantity && track->accelerator == accelerator)
            return TRUE;
    }
    return quantity == levels->measure;
}

Hours levels_hours(const Levels *levels, const double *speeds) {
    int count = levels->end_hour - levels->first_hour;
    Hours hours = {g_new0(double, count + 1), count};
    for (int i = 0; i < count; i++) {
        hours.at[i] = levels_know(levels, levels->first_hour + i) ? 0 : NAN;
        for (guint k = 0; k < levels->tracks->len; k++) {
            double level = track_at(levels->tracks->pdata[k], levels->first_hour + i);
            hours.at[i] += isnan(level) ? 0 : level * (speeds ? speeds[k] : 1);
        }
    }
    return hours;
}

Hours hours_last(Hours hours, int count) {
    count = MIN(count, hours.count);
    return (Hours){hours.at + hours.count - count, count};
}

double hours_mean(Hours hours, int *known) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < hours.count; i++) {
        sum += isnan(hours.at[i]) ? 0 : hours.at[i];
        count += !isnan(hours.at[i]);
    }
    if (known)
        *known = count;
    return count ? sum / count : NAN;
}

static int ascending(gconstpointer first, gconstpointer second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

GArray *hours_sorted(Hours hours) {
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < hours.count; i++)
        if (!isnan(hours.at[i]))
            g_array_append_val(sorted, hours.at[i]);
    g_array_sort(sorted, ascending);
    return sorted;
}

/* Counted back from the last hour, from 0. The earliest may be short. */
static Hours week_of(Hours hours, int back) {
    return hours_last((Hours){hours.at, MAX(hours.count - back * WEEK_HOURS, 0)}, WEEK_HOURS);
}

gboolean hours_shape(Hours hours, double shape[SHAPE_LEVELS]) {
    double relative[SHAPE_HOURS];
    int count = 0;
    for (int back = 0; back < SHAPE_HOURS / WEEK_HOURS; back++) {
        Hours week = week_of(hours, back);
        double mean = hours_mean(week, NULL);
        for (int i = 0; mean > 0 && i < week.count; i++)
            relative[count++] = week.at[i] / mean;
    }
    g_autoptr(GArray) sorted = hours_sorted((Hours){relative, count});
    double share = (double)sorted->len / SHAPE_LEVELS;
    for (int level = 0; level < SHAPE_LEVELS; level++) {
        double from = level * share, to = from + share;
        shape[level] = 0;
        for (guint i = (guint)from; i < to && i < sorted->len; i++)
            shape[level] += g_array_index(sorted, double, i) * (fmin(to, i + 1) - fmax(from, i)) / share;
    }
    return sorted->len > 0;
}

double hours_trend(Hours hours, int *weeks) {
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (int back = 0; back < MOST_TREND_WEEKS; back++) {
        int known = 0;
        double mean = hours_mean(week_of(hours, back), &known);
        /* Part of a week is no measure of it, since its days differ. */
        if (known < WEEK_HOURS - 24 || !(mean > 0))
            continue;
        count++;
        x -= back;
        y += log(mean);
        xx += back * back;
        xy -= back * log(mean);
    }
    if (weeks)
        *weeks = (int)count;
    return count < TREND_WEEKS ? NAN : expm1((count * xy - x * y) / (count * xx - x * x) * MONTH_HOURS / WEEK_HOURS);
}
