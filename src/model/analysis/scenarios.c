#include "model/analysis/scenarios.h"

#include "model/inputs.h"
#include "model/pricing/offers.h"
#include "model/set.h"
#include "model/stages.h"

#include <string.h>

enum { MOST_SCENARIOS = 50 };

static const SeriesColumn columns[] = {{"name", "Scenario", UNIT_TEXT},
                                       {"changes", "What changes", UNIT_TEXT},
                                       {"winner", "Winner", UNIT_TEXT},
                                       {"winner_id", "Winner's id", UNIT_TEXT},
                                       {"cost", "Cost", UNIT_MONEY},
                                       {"margin", "Margin over the runner-up", UNIT_MONEY},
                                       {"regret", "Extra cost of today's choice", UNIT_MONEY},
                                       {"same", "Same answer", UNIT_TEXT}};

/* The present value of the option's cash in the months after `month`. */
static double present_after(Trial *trial, const Entity *option, int month) {
    const Row *cash = entity_row(option, "cash"),
              *discount = entity_row(ledger_entity(option->ledger, "timeline"), "discount");
    double sum = 0;
    while (++month <= option->ledger->last_month)
        sum += value_as_number(trial_value(trial, row_figure(cash, month))) *
               value_as_number(trial_value(trial, row_figure(discount, month)));
    return sum;
}

/* What today's order costs if the scenario comes about. Its quantity is signed for. Once its first term is over it may
 * be renewed at the size that is then needed, or be left to lapse for an on-demand option. */
static double cost_once_signed(Trial *trial, const Ledger *outcome, const Entity *today) {
    const Entity *option = ledger_entity(outcome, today->key);
    double resized = trial_number(trial, option, "present_cost"), ends = trial_number(trial, option, "term_ends");
    gboolean renews = entity_row(option, "renewal") && ends < outcome->last_month;
    double best_later = INFINITY;
    const GPtrArray *options = ledger_entities(outcome, "option");
    for (guint i = 0; renews && i < options->len; i++) {
        const Entity *other = options->pdata[i];
        if ((other == option || offer_has(entity_link(other, "offer"), OFFER_CAN_BRIDGE)) &&
            trial_number(trial, other, "viable") == 1)
            best_later = fmin(best_later, present_after(trial, other, (int)ends));
    }
    trial_set(trial, entity_figure(option, "units"), entity_figure(today, "units")->value);
    double held = trial_number(trial, option, "present_cost");
    if (isnan(held))
        return resized;
    return renews ? held - fmax(present_after(trial, option, (int)ends) - best_later, 0) : held;
}

/* The trial, on the ledger `outcome`, holds the scenario's inputs. It is left reset. */
static void add_outcome(const Model *model, const char *name, const char *changes, const Ledger *outcome,
                        Trial *trial) {
    const Entity *decision = ledger_entity(outcome, "decision");
    const Entity *today = entity_link(ledger_entity(model->ledger, "decision"), "best");
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        const Entity *option = ledger_entity(outcome, ((Entity *)options->pdata[i])->key);
        series_add_row(entity_series(options->pdata[i], "scenarios"),
                       (Value[]){value_text(name), trial_value(trial, entity_figure(option, "present_cost")),
                                 trial_value(trial, entity_figure(option, "feasible"))});
    }
    Value id = trial_value(trial, entity_figure(decision, "recommended")),
          cost = trial_value(trial, model_headline(outcome));
    Value margin = trial_value(trial, entity_figure(decision, "margin"));
    const Entity *winner = id.text ? ledger_entity(model->ledger, text_intern("option.%s", id.text)) : NULL;
    double regret = today ? cost_once_signed(trial, outcome, today) - value_as_number(cost) : NAN;
    trial_reset(trial);
    series_add_row(ledger_series(model->ledger, "scenarios"),
                   (Value[]){value_text(name), value_text(changes),
                             value_text(winner     ? winner->name
                                        : decision ? "None is feasible"
                                                   : NULL),
                             id, cost, margin, value_number(regret < 0 ? 0 : regret),
                             value_text(!decision         ? NULL
                                        : winner == today ? "yes"
                                                          : "no")});
}

/* A new value for one of the ledger's own inputs needs no new build, unless it could make a run impossible. */
static gboolean can_be_tried(const Figure *figure, Value value) {
    if (!figure || figure->formula || figure->validity.fixed ||
        !text_among(figure->entity->kind->name, "assumption need offer workload"))
        return FALSE;
    return value.kind != VALUE_NUMBER || (value.number <= figure->validity.most &&
                                          !(inputs_key(figure) && inputs_key(figure)->policy & KEY_IS_SETTLED));
}

static const char *describe_changes(const GPtrArray *sets, const Ledger *outcome, Trial *trial) {
    g_autoptr(GString) changes = g_string_new(NULL);
    for (guint i = 0; i < sets->len; i++) {
        const Figure *figure = ledger_figure(outcome, ((Fact *)sets->pdata[i])->key + strlen("set."));
        g_autofree char *value =
            figure ? format_value(trial_value(trial, figure), figure->unit, figure->currency, FORMAT_FULL) : NULL;
        if (figure)
            g_string_append_printf(changes, "%s%s%s %s", changes->len ? "; " : "", figure_title(figure),
                                   figure->unit == UNIT_TEXT ? ":" : " at", value);
    }
    return intern(changes->str);
}

static void add_scenario(Model *model, const Record *record) {
    const Entity *scenario = inputs_add_entity(model, SECTION_SCENARIOS, record);
    g_autoptr(Briefing) changed = briefing_copy(model->briefing);
    g_autoptr(GPtrArray) sets = record_lines(record, "set");
    g_autoptr(Problems) problems = problems_new();
    gboolean needs_build = FALSE;
    for (guint i = 0; i < sets->len; i++) {
        const Fact *fact = sets->pdata[i];
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        const char *id = fact->key + strlen("set.");
        Value value = set_input(changed, model->ledger, id,
                                fact->value.text ? fact->value.text : format_round_trip(digits, fact->value.number),
                                fact->place, problems);
        if (can_be_tried(ledger_figure(model->ledger, id), value))
            trial_set(model->trial, ledger_figure(model->ledger, id), value);
        else
            needs_build = TRUE;
    }
    g_auto(Model) rebuilt = {changed, NULL, problems, model->as_stated ? model->as_stated : model->ledger};
    if (needs_build && !problems->len)
        model_work_out(&rebuilt, model->ledger->date);
    for (guint i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        problems_add(model->problems, problem->place, "In scenario '%s': %s", scenario->id, problem->message);
    }
    rebuilt.trial = rebuilt.ledger ? trial_new(rebuilt.ledger) : NULL;
    const Model *outcome = needs_build ? &rebuilt : model;
    if (!problems->len)
        add_outcome(model, scenario->name, describe_changes(sets, outcome->ledger, outcome->trial), outcome->ledger,
                    outcome->trial);
    trial_reset(model->trial);
}

void scenarios_add(Model *model) {
    if (ledger_entity(model->ledger, "plan"))
        return;
    const GPtrArray *records = model->briefing->records[SECTION_SCENARIOS];
    if (records->len > MOST_SCENARIOS)
        problems_add(model->problems, ((Record *)records->pdata[MOST_SCENARIOS])->place,
                     "There are more than %d scenarios, which is the limit. Keep those that matter.", MOST_SCENARIOS);
    if (!records->len || records->len > MOST_SCENARIOS)
        return;
    series_add_columns(ledger_add_series(model->ledger, series_new("scenarios", "Scenarios")), columns,
                       G_N_ELEMENTS(columns));
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        Series *costs =
            series_new(text_intern("%s.scenarios", ((Entity *)options->pdata[i])->key), "Present cost by scenario");
        series_add_column(costs, "name", "Scenario", UNIT_TEXT);
        series_add_column(costs, "present_cost", "Present cost", UNIT_MONEY);
        series_add_column(costs, "feasible", "Feasible", UNIT_TEXT);
        ledger_add_series(model->ledger, costs);
    }
    add_outcome(model, "As stated", NULL, model->ledger, model->trial);
    for (guint i = 0; i < records->len; i++)
        add_scenario(model, records->pdata[i]);
}
