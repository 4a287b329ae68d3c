/* Plans on the earlier part of the history as today's plan does on all of it, and prices that on the later part.
 *
 * With one commitment at a flat price for an hour, the best level is the one that demand passes in the share of the
 * hours that is that price over the burst price. So no solver is needed, and lead times and terms are left out. */
#include "model/inputs.h"
#include "model/usage/usage.h"

enum { FEWEST_WEEKS = 4, MOST_WEEKS = 13, MONTH_HOURS = 730 };

typedef struct {
    double committed; /* each for a useful GPU-hour */
    double burst;
} Prices;

static double best_level(Hours demand, Prices prices) {
    g_autoptr(GArray) sorted = hours_sorted(demand);
    double below = ceil(sorted->len * (1 - prices.committed / prices.burst));
    return below >= 1 ? g_array_index(sorted, double, MIN((guint)below, sorted->len) - 1) : 0;
}

static double add_case(Series *series, const char *code, double level, Hours actual, Prices prices, double least) {
    double burst = 0, idle = 0, committed = 0;
    for (int i = 0; i < actual.count; i++) {
        if (isnan(actual.at[i]))
            continue;
        burst += fmax(actual.at[i] - level, 0);
        idle += fmax(level - actual.at[i], 0);
        committed += level;
    }
    double cost = committed * prices.committed + burst * prices.burst;
    series_add_row(series, (Value[]){value_text(code), value_number(level), value_number(burst), value_number(idle),
                                     value_number(cost), value_number(cost - least), value_number(cost / least - 1)});
    return cost;
}

static Entity *cheapest_supply(const Ledger *ledger, double *price) {
    const GPtrArray *supplies = ledger_entities(ledger, "supply");
    Entity *cheapest = NULL;
    *price = INFINITY;
    for (guint i = 0; i < supplies->len; i++) {
        double own = entity_number(supplies->pdata[i], "useful_hour_cost");
        gboolean is_open = !text_among(entity_text(supplies->pdata[i], "left_out"), "limits cooling timing given");
        if (is_open && own > 0 && own < *price) {
            *price = own;
            cheapest = supplies->pdata[i];
        }
    }
    return cheapest;
}

/* Each level of the shape in each week. `at` is NULL where nothing was used before. */
static Hours forecast(const Entity *plan, Hours before, int weeks) {
    double shape[SHAPE_LEVELS], start = hours_mean(hours_last(before, RECENT_HOURS), NULL);
    if (isnan(start) || !hours_shape(before, shape))
        return (Hours){0};
    Hours levels = {g_new(double, (gsize)weeks *SHAPE_LEVELS), weeks * SHAPE_LEVELS};
    for (int week = 0; week < weeks; week++) {
        double mean =
            fmin(start * pow(1 + entity_number(plan, "growth"), floor((week + 0.5) * WEEK_HOURS / MONTH_HOURS)),
                 entity_number(plan, "ceiling"));
        for (int i = 0; i < SHAPE_LEVELS; i++)
            levels.at[week * SHAPE_LEVELS + i] = mean * shape[i];
    }
    return levels;
}

static void add_cases(Entity *usage, Hours expected, Hours actual, Prices prices) {
    static const SeriesColumn columns[] = {{"case", "Committed", UNIT_TEXT},
                                           {"gpus", "Useful GPUs committed", UNIT_NUMBER},
                                           {"burst_hours", "Hours on demand", UNIT_GPU_HOURS},
                                           {"idle_hours", "Idle hours", UNIT_GPU_HOURS},
                                           {"cost", "Cost", UNIT_MONEY},
                                           {"extra", "More than hindsight", UNIT_MONEY},
                                           {"extra_share", "As a share", UNIT_RATIO}};
    Series *series = ledger_add_series(usage->ledger, series_new("usage.back_test", "The back-test"));
    series_add_columns(series, columns, G_N_ELEMENTS(columns));
    series->place = usage->place;
    double least = add_case(series, "hindsight", best_level(actual, prices), actual, prices, NAN);
    add_case(series, "rule", best_level(expected, prices), actual, prices, least);
    add_case(series, "nothing", 0, actual, prices, least);
    entity_set(usage, "test_forecast", value_number(hours_mean(expected, NULL)), UNIT_NUMBER);
    entity_set(usage, "test_actual", value_number(hours_mean(actual, NULL)), UNIT_NUMBER);
    entity_set(usage, "test_price", value_number(prices.committed), UNIT_MONEY_PER_GPU_HOUR);
}

void usage_add_back_test(Model *model, Entity *usage, const Levels *levels) {
    const Entity *plan = ledger_entity(model->ledger, "plan");
    Prices prices = {.burst = entity_number(plan, "burst_price.1")};
    Entity *supply = cheapest_supply(model->ledger, &prices.committed);
    int weeks = MIN((levels->end_hour - levels->first_hour) / WEEK_HOURS / 2, MOST_WEEKS), known = 0;
    if (!supply || !(prices.committed < prices.burst) || weeks < FEWEST_WEEKS ||
        !entity_figure(usage, "recent_useful_gpus"))
        return;
    Hours hours = usage_useful_hours(model, levels), actual = hours_last(hours, weeks * WEEK_HOURS);
    Hours expected = forecast(plan, (Hours){hours.at, hours.count - actual.count}, weeks);
    if (expected.at && hours_mean(actual, &known) > 0 && 2 * known >= actual.count) {
        int first_day = (levels->end_hour - actual.count) / 24;
        add_cases(usage, expected, actual, prices);
        entity_set(usage, "test_from", value_number(first_day), UNIT_DATE);
        entity_set(usage, "test_weeks", value_number(weeks), UNIT_COUNT);
        entity_set_link(usage, "test_offer", entity_link(supply, "offer"));
    }
    g_free(expected.at);
    g_free(hours.at);
}
