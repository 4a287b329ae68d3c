/* The peak is found in linear time: the changes of level are dealt out by hour, and only an hour that could hold a new
 * peak is gone through by the second. */
#include "ingest/usage/stretch.h"

#include <math.h>

typedef struct {
    float amount;
    guint32 second; /* within its hour */
} Change;

typedef struct {
    guint32 next; /* where its next change goes; once all are dealt, the end of its changes */
    double rise;
    double net;
} Hour;

typedef struct {
    guint32 first_hour;
    guint32 last_hour;
    Hour *hours;
    Change *changes;
} Deal;

typedef enum { PASS_MEASURE, PASS_COUNT, PASS_DEAL } Pass;

static inline void take_change(Deal *deal, Pass pass, guint32 moment_s, double amount) {
    guint32 number = moment_s / HOUR_S;
    if (pass == PASS_MEASURE) {
        deal->first_hour = MIN(deal->first_hour, number);
        deal->last_hour = MAX(deal->last_hour, number);
        return;
    }
    Hour *hour = &deal->hours[number - deal->first_hour];
    if (pass == PASS_DEAL) {
        deal->changes[hour->next] = (Change){(float)amount, moment_s % HOUR_S};
        hour->rise += MAX(amount, 0);
        hour->net += amount;
    }
    hour->next++;
}

static inline void take_changes(Deal *deal, Pass pass, const GPtrArray *arrays) {
    for (guint i = 0; i < arrays->len; i++) {
        GArray *array = arrays->pdata[i];
        gsize size = g_array_get_element_size(array);
        for (guint k = 0; k < array->len; k++) {
            const Stretch *stretch = (const void *)(array->data + k * size);
            take_change(deal, pass, stretch->start_s, stretch->level);
            take_change(deal, pass, stretch_end_s(stretch), -stretch->level);
        }
    }
}

static double peak_within(const Change *changes, guint count, double level) {
    double by_second[HOUR_S] = {0}, peak = 0;
    for (guint i = 0; i < count; i++)
        by_second[changes[i].second] += changes[i].amount;
    for (guint second = 0; second < HOUR_S; second++) {
        level += by_second[second];
        peak = MAX(peak, level);
    }
    return peak;
}

double stretches_peak(const GPtrArray *arrays) {
    Deal deal = {.first_hour = G_MAXUINT32};
    take_changes(&deal, PASS_MEASURE, arrays);
    if (deal.first_hour > deal.last_hour)
        return 0;
    guint count = deal.last_hour - deal.first_hour + 1, total = 0;
    g_autofree Hour *hours = deal.hours = g_new0(Hour, count);
    take_changes(&deal, PASS_COUNT, arrays);
    for (guint i = 0; i < count; i++) {
        guint32 own = hours[i].next;
        hours[i].next = total;
        total += own;
    }
    g_autofree Change *changes = deal.changes = g_new0(Change, total + 1);
    take_changes(&deal, PASS_DEAL, arrays);
    double level = 0, peak = 0;
    for (guint i = 0, first = 0; i < count; i++) {
        if (hours[i].rise > 0 && level + hours[i].rise > peak)
            peak = fmax(peak, peak_within(changes + first, hours[i].next - first, level));
        level += hours[i].net;
        first = hours[i].next;
    }
    return round(peak * 1e4) / 1e4;
}
