#include "model/analysis/questions.h"

#include "model/analysis/sensitivity.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/runs.h"
#include "model/stages.h"

enum { MOST_TRIED = 40, MOST_ASKED = 4 };

#define LEAST_EFFECT 0.005

typedef struct {
    const Figure *input;
    Value tried;
    double effect;
} Doubt;

static int by_effect(const void *a, const void *b) {
    double first = fabs(((const Doubt *)a)->effect), second = fabs(((const Doubt *)b)->effect);
    return (first < second) - (first > second);
}

/* The entities whose costs make the headline. */
static GPtrArray *winners(const Ledger *ledger) {
    GPtrArray *found = g_ptr_array_new();
    const Entity *decision = ledger_entity(ledger, "decision");
    const GPtrArray *workloads = ledger_entities(ledger, "workload");
    if (entity_link(decision, "best"))
        g_ptr_array_add(found, entity_link(decision, "best"));
    for (guint i = 0; !decision && i < workloads->len; i++)
        if (entity_link(workloads->pdata[i], "best_job"))
            g_ptr_array_add(found, entity_link(workloads->pdata[i], "best_job"));
    return found;
}

static gboolean is_assumed(const Figure *input) {
    return input->basis == BASIS_STATED || input->basis == BASIS_DEFAULT ||
           (inputs_key(input) && inputs_key(input)->policy & KEY_IS_FORECAST);
}

static GArray *find_doubts(Trial *trial, const GPtrArray *entities, const Figure *headline) {
    GArray *doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (guint e = 0; e < entities->len && g_hash_table_size(tried) < MOST_TRIED; e++) {
        const Figure *cost = entity_figure(entities->pdata[e], "present_cost");
        const Figure *result = cost ? cost : headline;
        g_autoptr(GPtrArray) inputs = figure_sources(cost ? cost : entity_figure(entities->pdata[e], "cost"));
        for (guint i = 0; i < inputs->len; i++) {
            Figure *input = inputs->pdata[i];
            Value up = sensitivity_nudge(input, 1);
            Doubt doubt = {input, value_equal(up, input->value) ? sensitivity_nudge(input, -1) : up};
            if (!is_assumed(input) || up.kind == VALUE_NONE || !g_hash_table_add(tried, input))
                continue;
            doubt.effect = trial_outcome(trial, input, doubt.tried, result) - result->value.number;
            if (fabs(doubt.effect) > LEAST_EFFECT * headline->value.number)
                g_array_append_val(doubts, doubt);
        }
    }
    g_array_sort(doubts, by_effect);
    return doubts;
}

/* The pages word a question from its entity. The series gives it as plain text, for the JSON and the workbook. */
static Entity *ask(Ledger *ledger, const char *code, const char *about, const char *text, double effect) {
    Series *questions = ledger_series(ledger, "questions");
    series_add_row(questions, (Value[]){value_text(about), value_text(text), value_number(effect)});
    Entity *question = ledger_add_entity(ledger, "question", text_intern("%u", series_rows(questions)), about);
    entity_set_text(question, "code", code);
    entity_set(question, "effect", value_number(effect), UNIT_MONEY);
    return question;
}

static void ask_about_input(const Model *model, const Doubt *doubt) {
    static const struct {
        const char *code, *words;
    } hows[] = {
        {"default", "is a default"}, {"stated", "is stated, with no log behind it"}, {"assumed", "is an assumption"}};
    const Figure *input = doubt->input;
    guint how = input->basis == BASIS_DEFAULT ? 0 : text_is(input->entity->kind->name, "run") ? 1 : 2;
    g_autofree char *tried = format_value(doubt->tried, input->unit, input->currency, FORMAT_FULL);
    const char *text =
        text_intern("%s %s. At %s the cost would be %s %s.", figure_format(input, FORMAT_FULL), hows[how].words, tried,
                    model_say(model, fabs(doubt->effect), UNIT_MONEY), doubt->effect > 0 ? "higher" : "lower");
    Entity *question = ask(model->ledger, hows[how].code, figure_title(input), text, doubt->effect);
    entity_set_text(question, "label", input->label);
    entity_set_like(question, "stated", input->value, input);
    entity_set_like(question, "tried", doubt->tried, input);
    entity_set_link(question, "subject", input->entity);
}

static void ask_about_inputs(const Model *model, const GPtrArray *entities) {
    const Figure *headline = model_headline(model->ledger);
    if (!headline || headline->value.kind != VALUE_NUMBER)
        return;
    g_autoptr(GArray) doubts = find_doubts(model->trial, entities, headline);
    for (guint i = 0; i < MIN(doubts->len, MOST_ASKED); i++)
        ask_about_input(model, &g_array_index(doubts, Doubt, i));
}

static void ask_about_failures(Ledger *ledger, const GPtrArray *entities) {
    guint unmodelled = 0;
    for (guint i = 0; i < entities->len; i++)
        unmodelled +=
            !entity_text(entities->pdata[i], "failures") && run_has_failures(entity_link(entities->pdata[i], "run"));
    if (!unmodelled)
        return;
    gboolean all = unmodelled == entities->len;
    const char *text = text_intern("They are not modelled in %sthe headline cost, so real runs will take longer. Ask "
                                   "for the GPU-hours between failures.",
                                   all ? "" : "part of ");
    entity_set_text(ask(ledger, "failures", "Failures", text, NAN), "extent", all ? "all" : "some");
}

static void ask_about_power(Ledger *ledger) {
    const GPtrArray *runs = ledger_entities(ledger, "run");
    guint rated = 0;
    for (guint i = 0; i < runs->len; i++)
        rated += entity_is(runs->pdata[i], "power_basis", "rated");
    if (!rated)
        return;
    gboolean all = rated == runs->len;
    const char *text = text_intern("It was not measured for %s, so energy and carbon rest on ratings or stated values. "
                                   "Record telemetry during a run.",
                                   runs->len == 1 ? "the run"
                                   : all          ? "any run"
                                                  : "every run");
    entity_set_text(ask(ledger, "power", "Power", text, NAN), "extent", all ? "all" : "some");
}

void questions_add(Model *model) {
    Series *questions = ledger_add_series(model->ledger, series_new("questions", "Open questions"));
    series_add_column(questions, "about", "About", UNIT_TEXT);
    series_add_column(questions, "text", "Question", UNIT_TEXT);
    series_add_column(questions, "effect", "Effect on the cost", UNIT_MONEY);
    g_autoptr(GPtrArray) entities = winners(model->ledger);
    ask_about_inputs(model, entities);
    ask_about_failures(model->ledger, entities);
    ask_about_power(model->ledger);
}
