#include "model/plan/analysis/curves.h"

#include "model/plan/months.h"

#define TOO_THIN_TO_SEE 0.005 /* of a level: less burst than this is not counted as passing capacity */

static void add_months(Entity *plan) {
    static const char *const rows[] = {"trough", "demand", "peak", "capacity", "site_load"};
    Series *series = ledger_add_series(plan->ledger, series_new("plan.dated", "The plan by month"));
    series_add_column(series, "date", "Month", UNIT_DATE);
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        series_add_column(series, rows[i], kind_figure(plan->kind, rows[i])->label,
                          kind_figure(plan->kind, rows[i])->unit);
    for (int month = 1; month <= plan->ledger->last_month; month++) {
        Value values[G_N_ELEMENTS(rows) + 1] = {value_number(months_first_day(plan->ledger, month))};
        for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
            values[i + 1] = value_number(months_number(plan, rows[i], month));
        series_add_row(series, values);
    }
}

/* The capacity of `entity`, less that of `apart` unless it is NULL. */
static void add_layer(const Entity *entity, const Entity *apart, double unit_capacity, const char *label) {
    Ledger *ledger = entity->ledger;
    g_autoptr(Series) layer = series_new(text_intern("%s.layer", entity->key), label);
    series_add_column(layer, "date", "Month", UNIT_DATE);
    series_add_column(layer, "gpus", "Useful GPUs", UNIT_NUMBER);
    gboolean serves = FALSE;
    for (int month = 1; month <= ledger->last_month; month++) {
        double units =
            months_number(entity, "units_serving", month) - (apart ? months_number(apart, "units_serving", month) : 0);
        series_add_row(layer,
                       (Value[]){value_number(months_first_day(ledger, month)), value_number(units * unit_capacity)});
        serves |= units > 0;
    }
    if (serves)
        ledger_add_series(ledger, g_steal_pointer(&layer));
}

static void add_layers(const Ledger *ledger) {
    const GPtrArray *holdings = ledger_entities(ledger, "holding"), *supplies = ledger_entities(ledger, "supply");
    for (guint i = 0; i < holdings->len; i++)
        add_layer(holdings->pdata[i], NULL, entity_number(holdings->pdata[i], "unit_capacity"), "Capacity kept");
    for (guint i = 0; i < supplies->len; i++) {
        const Entity *supply = supplies->pdata[i], *now = entity_link(supply, "now");
        add_layer(now, NULL, entity_number(supply, "unit_capacity"), "Capacity signed now");
        add_layer(supply, now, entity_number(supply, "unit_capacity"), "Capacity of later orders");
    }
}

static double share_above(const GPtrArray *levels, int month) {
    double above = 0;
    for (guint i = 0; i < levels->len; i++)
        above += months_number(levels->pdata[i], "over", month) >
                 TOO_THIN_TO_SEE * months_number(levels->pdata[i], "gpus", month);
    return above / levels->len;
}

/* The month in which all that is signed now has arrived, or with nothing signed the first. */
static int arrival_month(const Ledger *ledger) {
    const GPtrArray *supplies = ledger_entities(ledger, "supply");
    double month = 1;
    for (guint i = 0; i < supplies->len; i++)
        if (entity_number(entity_link(supplies->pdata[i], "now"), "units") > 0)
            month = fmax(month, entity_number(entity_link(supplies->pdata[i], "now"), "arrives") + 1);
    return (int)month;
}

/* Of the months from then, the one whose demand passes capacity about as often as they do on average. */
static int typical_month(const Ledger *ledger, const GPtrArray *levels) {
    int first = arrival_month(ledger), last = ledger->last_month, typical = first;
    double mean = 0;
    for (int month = first; month <= last; month++)
        mean += share_above(levels, month) / (last - first + 1);
    for (int month = first; month <= last; month++)
        if (fabs(share_above(levels, month) - mean) < fabs(share_above(levels, typical) - mean))
            typical = month;
    return typical;
}

static int by_falling_weight(const void *a, const void *b) {
    double first = entity_number(*(Entity *const *)a, "weight"), second = entity_number(*(Entity *const *)b, "weight");
    return (first < second) - (first > second);
}

static void add_load_duration(Entity *plan) {
    static const SeriesColumn columns[] = {{"share", "Share of the hours", UNIT_RATIO},
                                           {"committed", "Met by committed capacity", UNIT_NUMBER},
                                           {"burst", "Met by burst", UNIT_NUMBER},
                                           {"unmet", "Not met", UNIT_NUMBER}};
    Ledger *ledger = plan->ledger;
    g_autoptr(GPtrArray) levels = g_ptr_array_new();
    g_ptr_array_extend(levels, ledger_entities(ledger, "level"), NULL, NULL);
    g_ptr_array_sort(levels, by_falling_weight);
    int month = typical_month(ledger, levels);
    Series *curve = ledger_add_series(ledger, series_new("plan.load_duration", "Demand, from the busiest hours down"));
    series_add_columns(curve, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < levels->len; i++) {
        double over = months_number(levels->pdata[i], "over", month);
        double unmet = fmax(months_number(levels->pdata[i], "unmet", month), 0);
        series_add_row(curve, (Value[]){value_number((double)i / levels->len),
                                        value_number(months_number(levels->pdata[i], "gpus", month) - over),
                                        value_number(over - unmet), value_number(unmet)});
    }
    months_set(plan, "curve_date", month);
    entity_set(plan, "curve_capacity", value_number(months_number(plan, "capacity", month)), UNIT_NUMBER);
    entity_set(plan, "curve_above", value_number(share_above(levels, month)), UNIT_RATIO);
    entity_set(plan, "curve_burst_price", value_number(months_number(plan, "burst_price", month)),
               UNIT_MONEY_PER_GPU_HOUR);
}

void curves_add(Entity *plan) {
    add_months(plan);
    add_layers(plan->ledger);
    add_load_duration(plan);
}
