#include "records/history.h"

#include "base/date.h"
#include "base/limits.h"

#include <math.h>
#include <string.h>

static guint hash_key(gconstpointer data) {
    const SumKey *key = data;
    guint hash = key->quantity * 31U + (guint)key->month + (guint)key->job_gpus;
    const char *texts[] = {key->accelerator, key->account, key->category, key->currency};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        hash = hash * 31 + g_direct_hash(texts[i]);
    return hash;
}

static gboolean is_same_key(gconstpointer first, gconstpointer second) {
    const SumKey *a = first, *b = second;
    return a->quantity == b->quantity && a->month == b->month && a->accelerator == b->accelerator &&
           a->account == b->account && a->category == b->category && a->currency == b->currency &&
           a->job_gpus == b->job_gpus;
}

static void free_track(void *data) {
    g_array_unref(((Track *)data)->hours);
    g_free(data);
}

History *history_new(void) {
    History *history = g_atomic_rc_box_new0(History);
    history->tracks = g_ptr_array_new_with_free_func(free_track);
    history->sums = g_ptr_array_new_with_free_func(g_free);
    history->index = g_hash_table_new(hash_key, is_same_key);
    return history;
}

History *history_ref(History *history) {
    return g_atomic_rc_box_acquire(history);
}

static void clear_history(void *data) {
    History *history = data;
    g_hash_table_unref(history->index);
    g_ptr_array_unref(history->sums);
    g_ptr_array_unref(history->tracks);
}

void history_unref(History *history) {
    g_atomic_rc_box_release_full(history, clear_history);
}

Track *history_track(History *history, HistoryQuantity quantity, const char *accelerator, Place place) {
    for (guint i = 0; i < history->tracks->len; i++) {
        Track *track = history->tracks->pdata[i];
        if (track->quantity == quantity && track->accelerator == accelerator)
            return track;
    }
    Track *track = g_new(Track, 1);
    *track = (Track){quantity, accelerator, 0, g_array_new(FALSE, FALSE, sizeof(double)), 1, place};
    g_ptr_array_add(history->tracks, track);
    return track;
}

Sum *history_sum(History *history, SumKey key, Place place) {
    Sum *sum = g_hash_table_lookup(history->index, &key);
    if (sum)
        return sum;
    sum = g_new(Sum, 1);
    *sum = (Sum){key, 0, place};
    g_ptr_array_add(history->sums, sum);
    g_hash_table_insert(history->index, &sum->key, sum);
    return sum;
}

void history_add(History *history, const History *other, HistoryRename rename, void *data) {
    history->zone = history->zone ? history->zone : other->zone;
    for (guint i = 0; i < other->tracks->len; i++) {
        const Track *from = other->tracks->pdata[i];
        const char *accelerator = rename ? rename(from->accelerator, from->place, data) : from->accelerator;
        Track *to = history_track(history, from->quantity, accelerator, from->place);
        to->step_hours = MAX(to->step_hours, from->step_hours);
        for (int hour = from->first_hour; hour < track_end(from); hour++)
            if (!isnan(track_at(from, hour)))
                track_add(to, hour, track_at(from, hour));
    }
    for (guint i = 0; i < other->sums->len; i++) {
        const Sum *from = other->sums->pdata[i];
        SumKey key = from->key;
        key.accelerator = rename ? rename(key.accelerator, from->place, data) : key.accelerator;
        history_sum(history, key, from->place)->amount += from->amount;
    }
}

double history_total(const History *history, HistoryQuantity quantity) {
    double total = NAN;
    for (guint i = 0; i < history->sums->len; i++) {
        const Sum *sum = history->sums->pdata[i];
        if (sum->key.quantity == quantity)
            total = sum->amount + (isnan(total) ? 0 : total);
    }
    return total;
}

double history_level(const History *history, HistoryQuantity quantity, int hour) {
    double level = NAN;
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->quantity == quantity && !isnan(track_at(track, hour)))
            level = track_at(track, hour) + (isnan(level) ? 0 : level);
    }
    return level;
}

gboolean history_holds(double seconds) {
    const double year_s = 365.25 * 86400;
    return seconds >= (LIMIT_HISTORY_FIRST_YEAR - 1970) * year_s - 86400 &&
           seconds < (LIMIT_HISTORY_LAST_YEAR + 1 - 1970) * year_s;
}

int history_month_of(int hour) {
    int year = 0, month = 0, day = 0;
    date_parts(hour / 24, &year, &month, &day);
    return hour / 24 - (day - 1);
}

int track_end(const Track *track) {
    return track->first_hour + (int)track->hours->len;
}

double track_at(const Track *track, int hour) {
    return hour >= track->first_hour && hour < track_end(track)
               ? g_array_index(track->hours, double, hour - track->first_hour)
               : NAN;
}

static void insert_gap(Track *track, guint at, guint count) {
    guint before = track->hours->len;
    g_array_set_size(track->hours, before + count);
    double *hours = &g_array_index(track->hours, double, 0);
    memmove(hours + at + count, hours + at, (before - at) * sizeof(double));
    for (guint i = 0; i < count; i++)
        hours[at + i] = NAN;
}

void track_add(Track *track, int hour, double amount) {
    if (!track->hours->len)
        track->first_hour = hour;
    if (hour < track->first_hour) {
        insert_gap(track, 0, (guint)(track->first_hour - hour));
        track->first_hour = hour;
    } else if (hour >= track_end(track)) {
        insert_gap(track, track->hours->len, (guint)(hour + 1 - track_end(track)));
    }
    double *held = &g_array_index(track->hours, double, hour - track->first_hour);
    *held = isnan(*held) ? amount : *held + amount;
}

void track_spread(Track *track, double from_s, double to_s, double per_hour) {
    for (int hour = (int)(from_s / 3600); from_s < to_s; hour++) {
        double until_s = fmin(to_s, (hour + 1) * 3600.0);
        track_add(track, hour, per_hour * (until_s - from_s) / 3600);
        from_s = until_s;
    }
}

gboolean history_reaches(const History *history, int day) {
    for (guint i = 0; history && i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (track->hours->len && history_month_of(track->first_hour) <= day)
            return TRUE;
    }
    return FALSE;
}
