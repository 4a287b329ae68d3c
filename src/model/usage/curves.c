/* The series that the charts of use are drawn from. */
#include "model/usage/usage.h"

enum { MOST_DAYS = 120, CURVE_POINTS = 100, FEWEST_DAYS_FOR_DAYS = 8, MONDAY_HOUR = 4 * 24 };

static Series *add_series(Entity *usage, const char *name, const char *label, const SeriesColumn *columns,
                          guint count) {
    Series *series = ledger_add_series(usage->ledger, series_new(text_intern("usage.%s", name), label));
    series_add_columns(series, columns, count);
    series->place = usage->place;
    return series;
}

static double mean_of(const History *history, HistoryQuantity quantity, int from, int to) {
    g_autofree double *levels = g_new(double, to - from);
    for (int hour = from; hour < to; hour++)
        levels[hour - from] = history_level(history, quantity, hour);
    return hours_mean((Hours){levels, to - from}, NULL);
}

/* By the hour, the day or the week. A gap is a row with no GPUs, and a new stretch starts after it. */
static void add_over_time(Entity *usage, const Levels *levels, Hours hours) {
    static const SeriesColumn columns[] = {
        {"date", "From", UNIT_DATE},           {"hour", "Hours from the start", UNIT_HOURS},
        {"stretch", "Stretch", UNIT_COUNT},    {"gpus", "Mean GPUs", UNIT_NUMBER},
        {"low", "Quietest hour", UNIT_NUMBER}, {"high", "Busiest hour", UNIT_NUMBER},
        {"busy", "Busy GPUs", UNIT_NUMBER},    {"waiting", "GPUs waiting", UNIT_NUMBER}};
    int step = hours.count < FEWEST_DAYS_FOR_DAYS * 24 ? 1 : hours.count <= MOST_DAYS * 24 ? 24 : WEEK_HOURS;
    entity_set_text(usage, "period", step == 1 ? "hour" : step == 24 ? "day" : "week");
    Series *series = add_series(usage, "over_time", "GPUs in use over time", columns, G_N_ELEMENTS(columns));
    int stretch = 1;
    gboolean is_in_gap = FALSE;
    for (int start = levels->first_hour - (step > 1 ? levels->first_hour % 24 : 0); start < levels->end_hour;
         start += step) {
        int from = MAX(start, levels->first_hour), to = MIN(start + step, levels->end_hour), day = start / 24;
        Hours part = {hours.at + from - levels->first_hour, to - from};
        g_autoptr(GArray) sorted = hours_sorted(part);
        stretch += is_in_gap && 2 * (int)sorted->len >= step;
        gboolean was_in_gap = is_in_gap;
        is_in_gap = 2 * (int)sorted->len < step && series_rows(series);
        if (is_in_gap && !was_in_gap && to < levels->end_hour)
            series_add_row(series,
                           (Value[G_N_ELEMENTS(columns)]){value_number(day), value_number(start - levels->first_hour)});
        if (2 * (int)sorted->len < step)
            continue;
        series_add_row(
            series,
            (Value[]){
                value_number(day), value_number(start - levels->first_hour), value_number(stretch),
                value_number(hours_mean(part, NULL)), value_number(g_array_index(sorted, double, 0)),
                value_number(g_array_index(sorted, double, sorted->len - 1)),
                value_number(levels->measure == HISTORY_BUSY ? NAN : mean_of(levels->history, HISTORY_BUSY, from, to)),
                value_number(mean_of(levels->history, HISTORY_WAITING, from, to))});
    }
}

static int hour_of_week(GTimeZone *zone, int hour) {
    gint64 moment_s = (gint64)hour * 3600;
    moment_s +=
        zone ? g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, moment_s)) : 0;
    return (int)((moment_s / 3600 - MONDAY_HOUR) % WEEK_HOURS);
}

static void add_week(Entity *usage, const Levels *levels, Hours hours) {
    static const SeriesColumn columns[] = {
        {"day", "Day", UNIT_TEXT}, {"hour", "Hour", UNIT_COUNT}, {"gpus", "Mean GPUs", UNIT_NUMBER}};
    static const char *const days[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    g_autoptr(GTimeZone) zone =
        entity_text(usage, "zone") ? g_time_zone_new_identifier(entity_text(usage, "zone")) : NULL;
    double sums[WEEK_HOURS] = {0}, counts[WEEK_HOURS] = {0};
    for (int i = 0; i < hours.count; i++) {
        int at = hour_of_week(zone, levels->first_hour + i);
        sums[at] += isnan(hours.at[i]) ? 0 : hours.at[i];
        counts[at] += !isnan(hours.at[i]);
    }
    Series *series = add_series(usage, "week", "GPUs in use by hour of the week", columns, G_N_ELEMENTS(columns));
    for (int at = 0; at < WEEK_HOURS; at++)
        series_add_row(
            series, (Value[]){value_text(days[at / 24]), value_number(at % 24), value_number(sums[at] / counts[at])});
}

static void add_load_duration(Entity *usage, Hours hours) {
    static const SeriesColumn columns[] = {{"share", "Share of the hours", UNIT_RATIO},
                                           {"gpus", "GPUs in use", UNIT_NUMBER}};
    Series *series = add_series(usage, "load_duration", "GPUs in use, from the busiest hour to the quietest", columns,
                                G_N_ELEMENTS(columns));
    g_autoptr(GArray) sorted = hours_sorted(hours);
    guint count = MIN(sorted->len, CURVE_POINTS);
    for (guint i = 0; i < count; i++)
        series_add_row(
            series,
            (Value[]){value_number((double)i / count),
                      value_number(g_array_index(sorted, double, sorted->len - 1 - (gsize)i * sorted->len / count))});
}

void usage_add_curves(Entity *usage, const Levels *levels) {
    Hours hours = levels_hours(levels, NULL);
    gboolean is_hourly = entity_number(usage, "step_hours") == 1;
    if (hours.count > 2)
        add_over_time(usage, levels, hours);
    if (is_hourly && entity_number(usage, "hours") >= WEEK_HOURS)
        add_week(usage, levels, hours);
    if (entity_number(usage, "hours") >= 12 * entity_number(usage, "step_hours"))
        add_load_duration(usage, hours);
    g_free(hours.at);
}
