#include "model/plan/analysis/cases.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/set.h"
#include "model/stages.h"

#include <string.h>

/* What all weighed cases must share, since what is done at signing has to be possible in each. */
#define SHARED_INPUTS                                                                                                  \
    "horizon_months every_months start_year start_month site_kw budget_capex liquid_cooling cooling min_units "        \
    "max_units order_from order_from_year order_from_month order_until order_until_year order_until_month units sold"

static const char *say_changes(const Ledger *ledger, const GPtrArray *sets) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++) {
        const Fact *fact = sets->pdata[i];
        const char *id = fact->key + strlen("set."), *column = strrchr(id, '.');
        const Figure *figure = ledger_figure(ledger, id);
        const Entity *dated = column ? ledger_entity(ledger, text_intern("%.*s", (int)(column - id), id)) : NULL;
        if (figure)
            g_ptr_array_add(parts,
                            (char *)text_intern("%s at %s", figure_title(figure), figure_format(figure, FORMAT_FULL)));
        else if (dated)
            g_ptr_array_add(parts, (char *)text_intern("%s: %s %s", dated->name, column + 1,
                                                       date_month_words((int)entity_number(dated, column + 1))));
    }
    g_ptr_array_add(parts, NULL);
    g_autofree char *text = g_strjoinv("; ", (char **)parts->pdata);
    return intern(text);
}

/* Builds the case with the horizon `longer` by so many months. NULL if there are problems. */
static Outlook *build_case(const Model *model, PlanCase *one, double chance, int longer, Problems *problems) {
    g_autoptr(Briefing) changed = briefing_copy(model->briefing);
    g_autoptr(GPtrArray) sets = record_lines(one->record, "set");
    for (guint i = 0; i < sets->len; i++) {
        const Fact *fact = sets->pdata[i];
        set_input(changed, model->ledger, fact->key + strlen("set."), fact->value.text, fact->place, problems);
    }
    if (longer)
        record_set_number(briefing_ensure(changed, SECTION_ASSUMPTIONS), "horizon_months",
                          model->ledger->last_month + longer, (Place){0});
    g_auto(Model) built = {changed, NULL, problems, model->as_stated ? model->as_stated : model->ledger};
    built.is_longer = longer > 0;
    if (!problems->len)
        model_work_out(&built, model->ledger->date);
    if (!built.ledger)
        return NULL;
    one->changes = say_changes(built.ledger, sets);
    return outlook_read(built.ledger, chance);
}

static void check_shared(const Record *scenario, Problems *problems) {
    g_autoptr(GPtrArray) sets = record_lines(scenario, "set");
    for (guint i = 0; i < sets->len; i++) {
        const Fact *fact = sets->pdata[i];
        if (text_among(strrchr(fact->key, '.') + 1, SHARED_INPUTS))
            problems_add(problems, fact->place,
                         "With a 'chance' it may change demand, prices, speeds and lead times, but not %s. Take out "
                         "one or the other.",
                         fact->key + strlen("set."));
    }
}

static void add_scenario(Planned *planned, const Record *record) {
    Model *model = planned->model;
    double chance = record_number(record, "chance", 0);
    g_autoptr(Problems) problems = problems_new();
    Entity *scenario = inputs_add_entity(model, SECTION_SCENARIOS, record);
    entity_set(scenario, "chance", value_number(record_number(record, "chance", NAN)), UNIT_RATIO);
    if (chance > 0)
        check_shared(record, problems);
    PlanCase one = {record, scenario->name};
    one.outlook = build_case(model, &one, chance, 0, problems);
    for (guint i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        problems_add(model->problems, problem->place, "In scenario '%s': %s", record->id, problem->message);
    }
    g_array_append_val(planned->cases, one);
    if (chance > 0)
        g_ptr_array_add(planned->weighed, one.outlook);
}

/* What is left for the stated case; or NaN, with a problem. */
static double check_chances(Model *model, const GPtrArray *records) {
    double left = 1;
    guint weighed = 0;
    for (guint i = 0; i < records->len && !model->problems->len; i++) {
        const Record *record = records->pdata[i];
        left -= record_number(record, "chance", 0);
        weighed += record_number(record, "chance", 0) > 0;
        if (left < 1e-9)
            problems_add(model->problems, record_place(record, "chance"),
                         "With this one the scenarios' chances come to %s. The stated case has what is left, so they "
                         "must come to less than 100%%. Lower them.",
                         model_say(model, 1 - left, UNIT_RATIO));
        else if (weighed > LIMIT_PLAN_CHANCES || i >= LIMIT_SCENARIOS)
            problems_add(model->problems, record->place,
                         "The limit is %d scenarios, and %d with a 'chance'. Keep those that matter.", LIMIT_SCENARIOS,
                         LIMIT_PLAN_CHANCES);
    }
    return model->problems->len ? NAN : left;
}

gboolean cases_read(Planned *planned) {
    Model *model = planned->model;
    const GPtrArray *records = model->briefing->records[SECTION_SCENARIOS];
    planned->cases = g_array_new(FALSE, TRUE, sizeof(PlanCase));
    planned->weighed = g_ptr_array_new();
    double chance = check_chances(model, records);
    if (isnan(chance))
        return FALSE;
    PlanCase stated = {NULL, "As stated", NULL, outlook_read(model->ledger, chance)};
    g_array_append_val(planned->cases, stated);
    g_ptr_array_add(planned->weighed, stated.outlook);
    for (guint i = 0; i < records->len; i++)
        add_scenario(planned, records->pdata[i]);
    return !model->problems->len;
}

void cases_clear(Planned *planned) {
    for (guint i = 0; i < planned->cases->len; i++)
        outlook_free(g_array_index(planned->cases, PlanCase, i).outlook);
    g_array_unref(planned->cases);
    g_ptr_array_unref(planned->weighed);
}

GPtrArray *cases_read_longer(const Planned *planned, int months) {
    g_autoptr(GPtrArray) outlooks = outlooks_new();
    g_autoptr(Problems) problems = problems_new();
    for (guint i = 0; i < planned->cases->len && !problems->len; i++) {
        PlanCase one = g_array_index(planned->cases, PlanCase, i);
        if (one.outlook->chance > 0)
            g_ptr_array_add(outlooks, build_case(planned->model, &one, one.outlook->chance, months, problems));
    }
    return problems->len ? NULL : g_steal_pointer(&outlooks);
}

typedef struct {
    const Planned *planned;
    Solution *after; /* by case: with today's decisions, and with hindsight */
    Solution *hindsight;
} Regrets;

static void find_regret(guint index, void *data) {
    const Regrets *regrets = data;
    const Planned *planned = regrets->planned;
    Outlook *outlook = g_array_index(planned->cases, PlanCase, index).outlook;
    Solution *after = &regrets->after[index];
    guint at = 0, choices = outlook->choices->len;
    if (g_ptr_array_find(planned->weighed, outlook, &at)) {
        after->units = g_memdup2(planned->best.units + (gsize)at * choices, (choices + 1) * sizeof(double));
        after->cost = outlook_cost(outlook, after->units);
    } else {
        g_autoptr(Outlook) bound = outlook_copy(outlook);
        outlook_pin_signing(bound, planned->weighed->pdata[0], planned->best.units);
        *after = solve_one(bound, NULL, EFFORT_CLOSE);
    }
    if (index || planned->weighed->len > 1)
        regrets->hindsight[index] = solve_one(outlook, after->units, EFFORT_CLOSE);
}

/* A scenario may set an order, and then hindsight keeps it too, so it can come out dearer than today's decisions. */
static void add_regret(const Planned *planned, Series *series, const PlanCase *one, const Solution *after,
                       const Solution *hindsight) {
    const Solution *best = hindsight->units && !(after->cost <= hindsight->cost) ? hindsight : after;
    const char *instead = best->units ? planned_say_signing(planned, one->outlook, best->units) : NULL;
    gboolean is_same = after->units && instead == planned_say_signing(planned, one->outlook, after->units);
    double cost = is_same && one->record ? best->cost : after->cost;
    series_add_row(
        series,
        (Value[]){value_text(one->name), value_text(one->changes),
                  value_number(one->outlook->chance > 0 && planned->weighed->len > 1 ? one->outlook->chance : NAN),
                  value_number(cost), value_number(is_same ? cost : best->cost),
                  value_number(is_same ? 0 : cost - best->cost), value_text(is_same ? "yes" : "no"),
                  value_text(is_same ? NULL : instead)});
}

void cases_add_regrets(const Planned *planned) {
    static const SeriesColumn columns[] = {{"name", "Scenario", UNIT_TEXT},
                                           {"changes", "What changes", UNIT_TEXT},
                                           {"chance", "Chance", UNIT_RATIO},
                                           {"cost", "Cost after today's decisions", UNIT_MONEY},
                                           {"hindsight", "Cost with hindsight", UNIT_MONEY},
                                           {"regret", "Regret", UNIT_MONEY},
                                           {"same", "Same decisions", UNIT_TEXT},
                                           {"instead", "With hindsight", UNIT_TEXT}};
    guint count = planned->cases->len;
    if (count == 1)
        return;
    g_autofree Solution *after = g_new0(Solution, count);
    g_autofree Solution *hindsight = g_new0(Solution, count);
    planned_run(planned, "scenarios", count, find_regret, &(Regrets){planned, after, hindsight});
    Series *series = ledger_add_series(planned->model->ledger, series_new("scenarios", "Scenarios"));
    series_add_columns(series, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < count; i++) {
        add_regret(planned, series, &g_array_index(planned->cases, PlanCase, i), &after[i], &hindsight[i]);
        solution_clear(&after[i]);
        solution_clear(&hindsight[i]);
    }
}
