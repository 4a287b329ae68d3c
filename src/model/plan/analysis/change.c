#include "model/plan/analysis/change.h"

#include "base/parallel.h"
#include "model/plan/months.h"
#include "model/plan/solver/solve.h"
#include "model/stages.h"

#define CLEAR_SAVING 0.003 /* of the cost; less than this may only be a longer search */

typedef struct {
    Briefing *briefing;
    const Model *today;
    const SavedBriefing *previous;
} Hybrid;

/* Last quarter's value of a figure, or with no `previous` today's. */
static double number_of(const Model *model, const SavedBriefing *previous, const char *id) {
    const Figure *figure = ledger_figure(model->ledger, id);
    return previous ? value_as_number(saved_briefing_value(previous, id))
           : figure ? value_as_number(figure->value)
                    : NAN;
}

static Record *plan_of(const Briefing *briefing) {
    return briefing_single(briefing, SECTION_PLAN);
}

static double months_gone(const Hybrid *hybrid) {
    const Model *today = hybrid->today;
    return 12 * (number_of(today, NULL, "plan.start_year") - number_of(today, hybrid->previous, "plan.start_year")) +
           number_of(today, NULL, "plan.start_month") - number_of(today, hybrid->previous, "plan.start_month");
}

static void state_project(const Hybrid *hybrid, const SavedBriefing *previous, Record *project) {
    double last = number_of(hybrid->today, previous, text_intern("project.%s.last_month", project->id));
    record_remove(project, "workload");
    record_set_number(project, "gpus", number_of(hybrid->today, previous, text_intern("project.%s.gpus", project->id)),
                      project->place);
    last -= previous ? months_gone(hybrid) : 0;
    if (isfinite(last))
        record_set_text(project, "until",
                        date_iso(months_first_day(hybrid->today->ledger, (int)CLAMP(last, -1e5, 1e5))), project->place);
}

/* A hybrid has neither the exports of usage nor today's workloads, so it states the demand that they gave. */
static void state_demand(const Hybrid *hybrid, const SavedBriefing *previous) {
    Record *plan = plan_of(hybrid->briefing);
    const GPtrArray *projects = hybrid->briefing->records[SECTION_PROJECTS];
    for (guint i = 0; i < projects->len; i++)
        state_project(hybrid, previous, projects->pdata[i]);
    record_set_number(plan, "gpus", number_of(hybrid->today, previous, "plan.gpus"), plan->place);
    record_set_number(plan, "job_gpus", number_of(hybrid->today, previous, "plan.job_gpus"), plan->place);
    record_remove(plan, "shape");
    for (int n = 1; isfinite(number_of(hybrid->today, previous, text_intern("plan.shape.%d", n))); n++)
        record_set_number(plan, text_intern("shape.%d", n),
                          number_of(hybrid->today, previous, text_intern("plan.shape.%d", n)), plan->place);
}

static void state_start(const Hybrid *hybrid, const SavedBriefing *previous) {
    Record *plan = plan_of(hybrid->briefing);
    record_set_number(plan, "start_year", number_of(hybrid->today, previous, "plan.start_year"), plan->place);
    record_set_number(plan, "start_month", number_of(hybrid->today, previous, "plan.start_month"), plan->place);
}

static void take_section(const Hybrid *hybrid, Section section) {
    const GPtrArray *records = hybrid->today->briefing->records[section];
    g_ptr_array_set_size(hybrid->briefing->records[section], 0);
    for (guint i = 0; i < records->len; i++)
        g_ptr_array_add(hybrid->briefing->records[section], record_copy(records->pdata[i]));
}

static void drop_ended(GPtrArray *records, int start) {
    for (guint i = records->len; i-- > 0;) {
        const char *until = record_text(records->pdata[i], "until");
        int days = 0;
        if (until && date_parse(until, DATE_ORDER_UNKNOWN, &days) == DATE_OK && days < start)
            g_ptr_array_remove_index(records, i);
    }
}

static void take_nothing(const Hybrid *hybrid) {
    state_demand(hybrid, hybrid->previous);
    state_start(hybrid, hybrid->previous);
}

static void take_catalog(const Hybrid *hybrid) {
    hybrid_take_catalog(hybrid->briefing, hybrid->today->briefing);
}

static void take_assumptions(const Hybrid *hybrid) {
    hybrid_take_assumptions(hybrid->briefing, hybrid->today->briefing);
}

/* The horizon moves on. Demand has grown as it was forecast to, and what has ended or fallen due has gone. */
static void take_time(const Hybrid *hybrid) {
    Record *plan = plan_of(hybrid->briefing);
    double months = months_gone(hybrid);
    double grown = record_number(plan, "gpus", NAN) * pow(1 + record_number(plan, "growth", 0), months);
    state_start(hybrid, NULL);
    record_set_number(plan, "gpus", grown, plan->place);
    drop_ended(hybrid->briefing->records[SECTION_FLEET], months_first_day(hybrid->today->ledger, 1));
    drop_ended(hybrid->briefing->records[SECTION_PROJECTS], months_first_day(hybrid->today->ledger, 1));
    GPtrArray *orders = hybrid->briefing->records[SECTION_ORDERS];
    for (guint i = orders->len; i-- > 0;) {
        double month = record_number(orders->pdata[i], "month", 0) - months;
        record_set_number(orders->pdata[i], "month", month, plan->place);
        if (month < 0)
            g_ptr_array_remove_index(orders, i);
    }
}

/* A new holding may be of an accelerator that had no speed. */
static void take_fleet(const Hybrid *hybrid) {
    Record *plan = plan_of(hybrid->briefing);
    g_autoptr(GPtrArray) speeds = record_lines(plan_of(hybrid->today->briefing), "speeds");
    take_section(hybrid, SECTION_FLEET);
    drop_ended(hybrid->briefing->records[SECTION_FLEET], months_first_day(hybrid->today->ledger, 1));
    for (guint i = 0; i < speeds->len; i++)
        if (!record_fact(plan, ((Fact *)speeds->pdata[i])->key))
            record_put(plan, ((Fact *)speeds->pdata[i])->key, speeds->pdata[i]);
}

static void take_demand(const Hybrid *hybrid) {
    hybrid_take_keys(plan_of(hybrid->briefing), plan_of(hybrid->today->briefing),
                     "growth ceiling spot_share unmet_price");
    take_section(hybrid, SECTION_PROJECTS);
    state_demand(hybrid, NULL);
}

static void take_speeds(const Hybrid *hybrid) {
    hybrid_take_speeds(hybrid->briefing, hybrid->today->briefing);
}

static void take_prices(const Hybrid *hybrid) {
    hybrid_take_prices(hybrid->briefing, hybrid->today->briefing);
}

static void take_limits(const Hybrid *hybrid) {
    hybrid_take_keys(plan_of(hybrid->briefing), plan_of(hybrid->today->briefing),
                     "site_kw liquid_cooling budget_capex burst_gpus every_months");
    take_section(hybrid, SECTION_ORDERS);
}

static const struct {
    const char *name;
    const char *label;
    void (*take)(const Hybrid *hybrid); /* NULL for all that is left */
} steps[] = {{"method", "Method", take_nothing},
             {"catalog", "Catalog", take_catalog},
             {"assumptions", "Assumptions", take_assumptions},
             {"time", "The horizon moving on", take_time},
             {"fleet", "Changes to the fleet", take_fleet},
             {"demand", "Demand", take_demand},
             {"speed", "Speed", take_speeds},
             {"price", "Prices and terms", take_prices},
             {"limits", "Limits and given orders", take_limits},
             {"options", "Offers added or gone", NULL}};

enum { STEPS = G_N_ELEMENTS(steps) };

typedef struct {
    const Model *model;
    const SavedBriefing *previous;
    Outlook *outlooks[STEPS]; /* NULL where the hybrid is unsound, or is the same as the last that has one */
    gboolean is_unsound[STEPS];
    double costs[STEPS];
} Chain;

/* The orders and sales that were chosen last quarter, or with no `previous` today. */
static double *units_chosen(const Model *model, const SavedBriefing *previous, const Outlook *outlook) {
    double *units = g_new0(double, outlook->choices->len + 1);
    for (guint i = 0; i < outlook->choices->len; i++) {
        const Source *source = outlook_source(outlook, outlook_choice(outlook, i)->source);
        double chosen = fmax(number_of(model, previous, outlook_choice(outlook, i)->id), 0);
        units[i] = source->is_held ? source->most - chosen : chosen;
    }
    return units;
}

static Outlook *read_hybrid(const Hybrid *hybrid) {
    g_autoptr(Problems) problems = problems_new();
    g_auto(Model) built = {hybrid->briefing, NULL, problems};
    model_work_out(&built, hybrid->today->ledger->date);
    return built.ledger ? outlook_read(built.ledger, 1) : NULL;
}

static void read_chain(Chain *chain) {
    g_autoptr(Briefing) briefing = briefing_copy(chain->previous->briefing);
    const Hybrid hybrid = {briefing, chain->model, chain->previous};
    const Outlook *last = NULL;
    for (guint i = 0; i < STEPS; i++) {
        if (steps[i].take)
            steps[i].take(&hybrid);
        g_autoptr(Outlook) outlook = steps[i].take ? read_hybrid(&hybrid) : outlook_read(chain->model->ledger, 1);
        chain->is_unsound[i] = !outlook;
        if (outlook && !(last && outlook_is_same(last, outlook)))
            last = chain->outlooks[i] = g_steal_pointer(&outlook);
    }
}

static void plan_step(guint index, void *data) {
    Chain *chain = data;
    const Outlook *outlook = chain->outlooks[index];
    g_autofree double *start = outlook ? units_chosen(chain->model, index ? NULL : chain->previous, outlook) : NULL;
    g_auto(Solution) best = outlook ? solve_one(outlook, start, EFFORT_CLOSE) : (Solution){NULL, NAN};
    chain->costs[index] = best.cost;
}

/* Each step is planned for the stated case alone, so what the two plans pay to allow for scenarios is left over. */
GArray *change_find_drivers(const Model *model, const SavedBriefing *previous) {
    Chain chain = {model, previous};
    read_chain(&chain);
    parallel_for(STEPS, plan_step, &chain);
    double before = number_of(model, previous, "plan.present_cost"), now = number_of(model, NULL, "plan.present_cost");
    guint last = STEPS - 1;
    while (!chain.outlooks[last])
        last--;
    if (!entity_attribute(ledger_entity(model->ledger, "plan"), "expected_cost") ||
        !(chain.costs[last] < (1 - CLEAR_SAVING) * now))
        chain.costs[last] = now;
    GArray *drivers = g_array_new(FALSE, FALSE, sizeof(Driver));
    double level = before, left = now - before;
    for (guint i = 0; i < STEPS; i++) {
        double next = chain.outlooks[i] || chain.is_unsound[i] ? chain.costs[i] : level;
        g_autofree double *chosen =
            i == 0 && chain.outlooks[i] ? units_chosen(model, previous, chain.outlooks[i]) : NULL;
        double as_chosen = chosen ? outlook_cost(chain.outlooks[i], chosen) : next;
        Driver driver = {steps[i].name, steps[i].label, as_chosen - level};
        g_array_append_val(drivers, driver);
        left -= isnan(driver.amount) ? 0 : driver.amount;
        level = isnan(as_chosen) ? level : next < (1 - CLEAR_SAVING) * as_chosen ? next : as_chosen;
        outlook_free(chain.outlooks[i]);
    }
    g_array_append_val(drivers, ((Driver){"scenarios", "Allowing for scenarios", left}));
    return drivers;
}
