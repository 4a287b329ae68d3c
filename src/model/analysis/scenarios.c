#include "model/analysis/scenarios.h"

#include "model/inputs.h"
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

static void add_outcome(const Model *model, const char *name, const char *changes, const Ledger *outcome) {
    const Entity *decision = ledger_entity(outcome, "decision"), *winner = entity_link(decision, "best");
    const Entity *today = entity_link(ledger_entity(model->ledger, "decision"), "best");
    const Figure *headline = model_headline(outcome);
    const char *same = text_is(winner ? winner->id : NULL, today ? today->id : NULL) ? "yes" : "no";
    series_add_row(ledger_series(model->ledger, "scenarios"),
                   (Value[]){value_text(name), value_text(changes),
                             value_text(winner     ? ledger_entity(model->ledger, winner->key)->name
                                        : decision ? "None is feasible"
                                                   : NULL),
                             value_text(entity_text(decision, "recommended")),
                             headline ? headline->value : value_none(), value_number(entity_number(decision, "margin")),
                             value_number(entity_number(today ? ledger_entity(outcome, today->key) : NULL, "gap")),
                             value_text(decision ? same : NULL)});
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        const Entity *option = ledger_entity(outcome, ((Entity *)options->pdata[i])->key);
        series_add_row(entity_series(options->pdata[i], "scenarios"),
                       (Value[]){value_text(name), value_number(entity_number(option, "present_cost")),
                                 value_text(entity_text(option, "feasible"))});
    }
}

static void add_scenario(Model *model, const Record *record) {
    const Entity *scenario = inputs_add_entity(model, SECTION_SCENARIOS, record);
    g_autoptr(Briefing) changed = briefing_copy(model->briefing);
    g_autoptr(GPtrArray) sets = record_lines(record, "set");
    g_autoptr(Problems) problems = problems_new();
    for (guint i = 0; i < sets->len; i++) {
        const Fact *fact = sets->pdata[i];
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        set_input(changed, model->ledger, fact->key + strlen("set."),
                  fact->value.text ? fact->value.text : format_round_trip(digits, fact->value.number), fact->place,
                  problems);
    }
    g_auto(Model) trial = {changed, NULL, problems, model->as_stated ? model->as_stated : model->ledger};
    if (!problems->len)
        model_work_out(&trial, model->ledger->date);
    for (guint i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        problems_add(model->problems, problem->place, "In scenario '%s': %s", scenario->id, problem->message);
    }
    if (!trial.ledger)
        return;
    g_autoptr(GString) changes = g_string_new(NULL);
    for (guint i = 0; i < sets->len; i++) {
        const Figure *figure = ledger_figure(trial.ledger, ((Fact *)sets->pdata[i])->key + strlen("set."));
        if (figure)
            g_string_append_printf(changes, "%s%s%s %s", changes->len ? "; " : "", figure_title(figure),
                                   figure->unit == UNIT_TEXT ? ":" : " at", figure_format(figure, FORMAT_FULL));
    }
    add_outcome(model, scenario->name, changes->str, trial.ledger);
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
    add_outcome(model, "As stated", NULL, model->ledger);
    for (guint i = 0; i < records->len; i++)
        add_scenario(model, records->pdata[i]);
}
