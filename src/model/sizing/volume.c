#include "model/sizing/volume.h"

#include "model/pricing/workload_parts.h"

enum { MOST_STEPS_SEARCHED = 1000, MOST_STEPS_DRAWN = 300 };

/* The chart runs this far past today's volume, or past a crossing that is within REACH times of it. */
#define MARGIN 1.5
#define REACH 20

/* Every volume above `from`, up to `to`, has this bill. */
typedef struct {
    double from, to, bill;
} Step;

/* The cheapest deployment stays the cheapest until it is full, since no other's bill can fall. A step is at least
 * `stride` long. They end early where nothing on offer is large enough. */
static GArray *climb(Trial *trial, const Entity *workload, double end, double stride, guint most) {
    const Figure *rate = entity_figure(workload, "requests_per_minute");
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (double from = 0; from < end && steps->len < most;) {
        trial_set(trial, rate, value_number(from * (1 + 1e-8) + 1e-9));
        const char *choice = trial_value(trial, entity_figure(workload, "gpu_choice")).text;
        const Entity *best = choice ? ledger_entity(workload->ledger, text_intern("sizing.%s", choice)) : NULL;
        if (!best)
            break;
        Step step = {from, fmax(trial_number(trial, best, "most_requests_per_minute"), from + stride),
                     trial_number(trial, best, "bill")};
        g_array_append_val(steps, step);
        from = step.to;
    }
    trial_reset(trial);
    return steps;
}

static Series *add_series(const Entity *owner, const char *name, const char *label) {
    static const SeriesColumn columns[] = {{"requests_per_minute", "Requests a minute", UNIT_NUMBER},
                                           {"cost_per_month", "Bill for a month", UNIT_MONEY}};
    Series *series = ledger_add_series(owner->ledger, series_new(text_intern("%s.%s", owner->key, name), label));
    series_add_columns(series, columns, G_N_ELEMENTS(columns));
    return series;
}

static void add_point(Series *series, double volume, double bill) {
    series_add_row(series, (Value[]){value_number(volume), value_number(bill)});
}

/* What each further request a minute adds to the bill. */
static double slope_of(const Entity *bill) {
    return entity_number(bill, "cost_per_month") / entity_number(entity_link(bill, "workload"), "requests_per_minute");
}

/* Each new step can put the GPUs back above the line. They are taken to stay below it once they have done so over half
 * of the volumes searched. */
static void find_crossings(Entity *bill, const GArray *steps) {
    double slope = slope_of(bill), first = NAN, last = NAN, end = 0;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        double even = step->bill / slope;
        end = step->to;
        if (even > step->from)
            last = even <= step->to ? even : NAN;
        first = isnan(first) ? last : first;
    }
    gboolean is_unlimited = steps->len == MOST_STEPS_SEARCHED;
    entity_set(bill, "gpus_from", value_number(first), UNIT_NUMBER);
    entity_set(bill, "gpus_always_from", value_number(is_unlimited && 2 * last < end ? last : NAN), UNIT_NUMBER);
    entity_set_text(bill, "gpus_never",
                    isnan(first) && entity_number(bill, "cost_per_month") <=
                                        entity_number(entity_link(bill, "workload"), "gpu_bill")
                        ? "yes"
                        : NULL);
}

/* A line stops where it leaves the chart, which is a little above the staircase. */
static void add_line(const Entity *bill, double end, double top) {
    double slope = slope_of(bill), reach = fmin(end, top / slope);
    Series *line = add_series(bill, "by_volume", "An API's bill against volume");
    add_point(line, 0, 0);
    add_point(line, reach, reach * slope);
    double first = entity_number(bill, "gpus_from"), last = entity_number(bill, "gpus_always_from");
    if (!(first <= reach))
        return;
    Series *crossings = add_series(bill, "crossings", "Where GPUs become cheaper than an API");
    add_point(crossings, first, first * slope);
    if (last > first && last <= reach)
        add_point(crossings, last, last * slope);
}

void volume_add_curves(Model *model, Entity *workload) {
    g_autoptr(GPtrArray) bills = workload_parts(workload, "api_bill");
    g_autoptr(GArray) searched = climb(model->trial, workload, INFINITY, 0, bills->len ? MOST_STEPS_SEARCHED : 1);
    if (!searched->len)
        return;
    for (guint i = 0; i < bills->len; i++)
        find_crossings(bills->pdata[i], searched);
    const Entity *rival = entity_link(workload, "best_api");
    double rate = entity_number(workload, "requests_per_minute"), crossing = entity_number(rival, "gpus_from");
    double end = MARGIN * (crossing <= REACH * rate ? fmax(rate, crossing) : rate), top = 0, reached = 0;
    g_autoptr(GArray) drawn = climb(model->trial, workload, end, end / MOST_STEPS_DRAWN, G_MAXUINT);
    Series *staircase = add_series(workload, "by_volume", "The bill on GPUs against volume");
    for (guint i = 0; i < drawn->len; i++) {
        const Step *step = &g_array_index(drawn, Step, i);
        add_point(staircase, step->from, top = step->bill);
        reached = fmin(step->to, end);
    }
    add_point(staircase, reached, top);
    for (guint i = 0; i < bills->len; i++)
        add_line(bills->pdata[i], end, fmax(MARGIN * top, fmin(end * slope_of(rival), 2 * MARGIN * top)));
}
