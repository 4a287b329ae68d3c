#include "ingest/usage/gauges.h"

#include "base/date.h"

#include <math.h>

/* A wait of up to so many steps is no gap: months differ in length, and scrapes come late. */
static const double LONGEST_STEP = 1.5;

static void free_gauge(void *data) {
    g_array_unref(((Gauge *)data)->points);
    g_free(data);
}

GaugeSet *gauge_set_new(Place place, const char *cluster) {
    GaugeSet *set = g_new(GaugeSet, 1);
    *set = (GaugeSet){g_ptr_array_new_with_free_func(free_gauge), cluster, .place = place};
    return set;
}

void gauge_set_free(GaugeSet *set) {
    g_ptr_array_unref(set->gauges);
    g_free(set);
}

Gauge *gauge_set_add(GaugeSet *set, Gauge like) {
    like.points = g_array_new(FALSE, FALSE, sizeof(Point));
    g_ptr_array_add(set->gauges, g_memdup2(&like, sizeof like));
    return set->gauges->pdata[set->gauges->len - 1];
}

void gauge_add(Gauge *gauge, double moment_s, double level, guint line) {
    g_array_append_vals(gauge->points, &(Point){{(guint32)(moment_s + 0.5), 0, level}, line}, 1);
}

static Point *point_at(const Gauge *gauge, guint index) {
    return &g_array_index(gauge->points, Point, index);
}

GArray *gauge_first_times(const Gauge *gauge) {
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(Stretch), gauge->points->len);
    for (guint i = 0; i < gauge->points->len; i++)
        if (!point_at(gauge, i)->is_second_time)
            g_array_append_val(points, point_at(gauge, i)->stretch);
    return points;
}

/* Clocks go back in the small hours of a Sunday, in October or November, or south of the equator in April. */
static gboolean may_come_twice(guint32 moment_s) {
    int day = (int)(moment_s / DAY_S), hour = (int)(moment_s % DAY_S / HOUR_S), year = 0, month = 0, date = 0;
    date_parts(day, &year, &month, &date);
    return day % 7 == 3 && hour >= 1 && hour <= 3 &&
           ((month == 10 && date >= 25) || ((month == 11 || month == 4) && date <= 7));
}

/* Among rows in order of time, marks those of an hour that the file goes through again. */
static void mark_second_times(Gauge *gauge) {
    guint32 latest_s = 0, again_s = 0;
    for (guint i = 0; i < gauge->points->len; i++) {
        Point *point = point_at(gauge, i);
        guint32 moment_s = point->stretch.start_s;
        point->is_second_time = moment_s <= latest_s && moment_s / HOUR_S == latest_s / HOUR_S && moment_s > again_s &&
                                i >= 2 && point[-1].stretch.start_s != point[-2].stretch.start_s &&
                                may_come_twice(moment_s);
        again_s = point->is_second_time ? moment_s : again_s;
        latest_s = MAX(latest_s, moment_s);
    }
}

static gint32 offset_at(GTimeZone *zone, guint32 moment_s) {
    return g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, moment_s));
}

/* The same where the zone is known, so that they can be put an hour later, where they belong. */
static void move_second_times(Gauge *gauge, GTimeZone *zone) {
    for (guint i = 1; i < gauge->points->len; i++) {
        guint32 *moment_s = &point_at(gauge, i)->stretch.start_s, before_s = point_at(gauge, i - 1)->stretch.start_s;
        if (*moment_s <= before_s && *moment_s + HOUR_S > before_s &&
            offset_at(zone, *moment_s) == offset_at(zone, *moment_s + HOUR_S) + HOUR_S)
            *moment_s += HOUR_S;
    }
}

static int by_moment(gconstpointer first, gconstpointer second) {
    const Point *a = first, *b = second;
    if (a->stretch.start_s != b->stretch.start_s)
        return a->stretch.start_s > b->stretch.start_s ? 1 : -1;
    return a->is_second_time - b->is_second_time;
}

static void put_in_order(GaugeSet *set, Gauge *gauge, GHashTable *waits) {
    g_array_sort(gauge->points, by_moment);
    guint kept = 0;
    for (guint i = 0; i < gauge->points->len; i++) {
        gboolean is_repeat = kept > 0 && by_moment(point_at(gauge, kept - 1), point_at(gauge, i)) == 0;
        kept -= is_repeat;
        set->has_repeats |= is_repeat;
        if (is_repeat && !set->clash_line && point_at(gauge, kept)->stretch.level != point_at(gauge, i)->stretch.level)
            set->clash_line = point_at(gauge, i)->line;
        *point_at(gauge, kept++) = *point_at(gauge, i);
    }
    g_array_set_size(gauge->points, kept);
    for (guint i = 1; i < kept; i++) {
        void *wait_s = GUINT_TO_POINTER(point_at(gauge, i)->stretch.start_s - point_at(gauge, i - 1)->stretch.start_s);
        if (wait_s)
            g_hash_table_insert(waits, wait_s,
                                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(waits, wait_s)) + 1));
    }
}

static int by_size(gconstpointer a, gconstpointer b) {
    return (a > b) - (a < b);
}

/* The median wait; and whether at least half of the waits are within a tenth of it. */
static guint32 find_step(GHashTable *waits, gboolean *is_regular) {
    g_autoptr(GList) lengths = g_list_sort(g_hash_table_get_keys(waits), by_size);
    guint64 total = 0, passed = 0, near = 0;
    guint32 step_s = 0;
    for (const GList *at = lengths; at; at = at->next)
        total += GPOINTER_TO_UINT(g_hash_table_lookup(waits, at->data));
    for (const GList *at = lengths; at && 2 * passed < total; at = at->next) {
        passed += GPOINTER_TO_UINT(g_hash_table_lookup(waits, at->data));
        step_s = GPOINTER_TO_UINT(at->data);
    }
    for (const GList *at = lengths; at; at = at->next)
        if (fabs((double)GPOINTER_TO_UINT(at->data) - step_s) <= step_s / 10.0)
            near += GPOINTER_TO_UINT(g_hash_table_lookup(waits, at->data));
    *is_regular = 2 * near >= total;
    return step_s;
}

/* A row for a month holds to the end of that month. */
static guint32 last_length_s(guint32 moment_s, guint32 step_s) {
    int month = history_month_of((int)(moment_s / HOUR_S));
    gboolean is_monthly = step_s >= 28 * DAY_S && step_s <= 31 * DAY_S && moment_s == (guint32)month * DAY_S;
    return is_monthly ? (guint32)(history_month_of((month + 31) * 24) - month) * DAY_S : step_s;
}

static void give_lengths(Gauge *gauge, guint32 step_s, double longest_s, PointTiming timing) {
    guint32 later_s = 0, next_s = 0;
    for (guint i = gauge->points->len; i-- > 0;) {
        Stretch *stretch = &point_at(gauge, i)->stretch;
        later_s = next_s == stretch->start_s ? later_s : next_s;
        next_s = stretch->start_s;
        gboolean goes_on = later_s && later_s - stretch->start_s <= longest_s;
        stretch->length_s = goes_on ? later_s - stretch->start_s : last_length_s(stretch->start_s, step_s);
        stretch->start_s -= timing == POINTS_END ? MIN(step_s, stretch->start_s) : 0;
    }
}

void gauge_set_time(GaugeSet *set, PointTiming timing, gboolean has_zone, GTimeZone *zone) {
    g_autoptr(GHashTable) waits = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < set->gauges->len; i++) {
        if (zone)
            move_second_times(set->gauges->pdata[i], zone);
        else if (!has_zone)
            mark_second_times(set->gauges->pdata[i]);
        put_in_order(set, set->gauges->pdata[i], waits);
    }
    gboolean is_regular = TRUE;
    guint32 step_s = find_step(waits, &is_regular);
    set->step_s = step_s;
    /* Rows at no steady pace are written when the level changes. */
    double longest_s = is_regular || timing == POINTS_END ? LONGEST_STEP * step_s : INFINITY;
    for (guint i = 0; i < set->gauges->len; i++)
        give_lengths(set->gauges->pdata[i], step_s, longest_s, timing);
}

Spans *gauge_set_known(const GaugeSet *set, HistoryQuantity quantity) {
    Spans *known = spans_new();
    for (guint i = 0; i < set->gauges->len; i++) {
        const Gauge *gauge = set->gauges->pdata[i];
        for (guint k = 0; (quantity == gauge->quantity || quantity == USAGE_QUANTITIES) && k < gauge->points->len; k++)
            spans_add(known, point_at(gauge, k)->stretch.start_s, stretch_end_s(&point_at(gauge, k)->stretch));
    }
    spans_settle(known, 0);
    return known;
}

void gauge_sets_survey(const GPtrArray *sets, Spans *known, GHashTable *accelerators) {
    for (guint i = 0; i < sets->len; i++) {
        const GaugeSet *set = sets->pdata[i];
        g_autoptr(Spans) own = gauge_set_known(set, USAGE_QUANTITIES);
        spans_unite(known, own);
        for (guint k = 0; k < set->gauges->len; k++)
            g_hash_table_add(accelerators, (char *)((const Gauge *)set->gauges->pdata[k])->accelerator);
    }
}
