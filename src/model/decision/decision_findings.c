#include "model/decision/decision_findings.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/performance/run_findings.h"
#include "model/pricing/offers.h"

#define MOST_ROUNDING 0.1

static void append_text(Entity *option, const char *name, const char *separator, const char *text) {
    const char *before = entity_text(option, name);
    entity_set_text(option, name, before ? text_intern("%s%s%s", before, separator, text) : text);
}

/* The pages word it from the code. The plain texts are for the finding and the JSON. */
static void add_reason(Entity *option, const char *code, const char *few_words, const char *clause) {
    append_text(option, "ruled_out_by", "\n", code);
    append_text(option, "blocker", "; ", few_words);
    append_text(option, "reason", ", and ", clause);
}

/* As the gate itself rounds. */
static gboolean is_over(const Entity *option, const char *room) {
    return round(entity_number(option, room) * 1e6) < 0;
}

static void check_feasible(Model *model, Entity *option) {
    const Entity *need = ledger_entity(model->ledger, "need");
    if (entity_is(option, "feasible", "yes"))
        return;
    if (entity_number(option, "speed") <= 0) {
        add_reason(option, "failures", "fails too often to finish", "it fails more often than it can recover");
        model_find(model, "no-progress", SEVERITY_ERROR, option, NULL,
                   "%s: a job on %s would fail every %s, sooner than it can restart and save its work.", option->name,
                   entity_say_gpus(need, "job_gpus"), entity_say(option, "mtbf_s"));
    } else if (isnan(entity_number(option, "present_cost"))) {
        add_reason(option, "bridge", "its bridge cannot do the work",
                   "the bridge rental fails too often to cover its lead time");
    }
    if (entity_is(option, "cooled", "no"))
        add_reason(option, "cooling", "needs liquid cooling", "it needs liquid cooling, which the site does not have");
    if (is_over(option, "kw_room"))
        add_reason(option, "power", "over the site's power",
                   text_intern("it is rated at %s where the site has %s", entity_say(option, "it_kw"),
                               entity_say(need, "site_kw")));
    if (is_over(option, "capex_room"))
        add_reason(option, "capex", "over the capital budget",
                   text_intern("its capital cost goes %s over the budget of %s",
                               model_say(model, -entity_number(option, "capex_room"), UNIT_MONEY),
                               entity_say(need, "budget_capex")));
    if (is_over(option, "cash_room"))
        add_reason(option, "cash", "over the cash budget",
                   text_intern("its total cash goes %s over the budget of %s",
                               model_say(model, -entity_number(option, "cash_room"), UNIT_MONEY),
                               entity_say(need, "budget_cash")));
    double gap = entity_number(option, "gap");
    model_find(model, "infeasible", SEVERITY_WARNING, option, NULL, "%s is ruled out: %s.%s", option->name,
               entity_text(option, "reason"),
               gap < 0 ? text_intern(" It would have saved %s.", model_say(model, -gap, UNIT_MONEY)) : "");
}

static void check_failure_rate(Model *model, const Entity *option) {
    if (entity_figure(option, "mtbf_gpu_hours"))
        model_find(model, "not-quoted", SEVERITY_NOTE, option, NULL,
                   "%s states no failure rate, so it takes another option's: one failure in %s.", option->name,
                   entity_say(option, "mtbf_gpu_hours"));
}

static void check_terms(Model *model, const Entity *option) {
    const Entity *offer = entity_link(option, "offer");
    double horizon = entity_number(ledger_entity(model->ledger, "assumption"), "horizon_months");
    double months = horizon - entity_number(option, "lead_months");
    if (offer_ends_owned(offer) && months > 12 * entity_number(offer, "life_years"))
        model_find(model, "outlives-asset", SEVERITY_WARNING, option, NULL,
                   "%s is used for %s, longer than its life of %s, and no replacement is costed.", option->name,
                   model_say(model, months, UNIT_MONTHS), entity_say(offer, "life_years"));
    check_failure_rate(model, option);
    if (entity_row(option, "renewal") && entity_number(option, "term_ends") < horizon &&
        !entity_figure(offer, "renewal_price"))
        finding_advise(model_find(model, "not-quoted", SEVERITY_NOTE, offer, "term_months",
                                  "%s quotes no renewal price, so today's price is assumed after its term.",
                                  offer->name),
                       "Give 'renewal_price'.");
}

/* A whole unit can be far more than the need asks for. */
static void check_rounding(Model *model, const Entity *option) {
    double over = entity_number(option, "gpus") / entity_number(option, "gpus_needed") - 1;
    if (!entity_figure(option, "uncovered") || !entity_is(option, "feasible", "yes") || !(over > MOST_ROUNDING + 1e-9))
        return;
    trial_set(model->trial, entity_figure(option, "units"), value_number(entity_number(option, "units") - 1));
    double cost = trial_number(model->trial, option, "net_cost"),
           uncovered = trial_number(model->trial, option, "uncovered");
    trial_reset(model->trial);
    const char *rest = uncovered == 0
                           ? ""
                           : text_intern(ledger_entity(model->ledger, "bridge") ? ", renting %s of the hours on demand"
                                                                                : ", and leave %s of the hours undone",
                                         model_say(model, uncovered, UNIT_RATIO));
    Finding *finding =
        model_find(model, "rounded-up", SEVERITY_WARNING, option, NULL,
                   "%s comes to %s, %s more than is needed. With one unit fewer it would cost %s instead of %s%s.",
                   option->name, entity_say_gpus(option, "gpus"), model_say(model, over, UNIT_RATIO),
                   model_say(model, cost, UNIT_MONEY), entity_say(option, "present_cost"), rest);
    if (entity_number(option, "units") > 1)
        finding_advise(finding, "To order that, give the need units: {%s: %.0f}.", option->id,
                       entity_number(option, "units") - 1);
}

/* Tables that are cut short keep the options that come first by this. */
static void set_priority(const Entity *decision, const GPtrArray *options) {
    const Entity *cheapest = options->pdata[0];
    for (guint i = 1; i < options->len; i++)
        if (!(entity_number(cheapest, "present_cost") <= entity_number(options->pdata[i], "present_cost")) &&
            isfinite(entity_number(options->pdata[i], "present_cost")))
            cheapest = options->pdata[i];
    const Entity *const leaders[] = {entity_link(decision, "best"), entity_link(decision, "second"),
                                     entity_link(decision, "baseline"), cheapest};
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        guint priority = 0;
        while (priority < G_N_ELEMENTS(leaders) && leaders[priority] != option)
            priority++;
        priority += priority == G_N_ELEMENTS(leaders) && !entity_is(option, "feasible", "yes");
        entity_set(option, "priority", value_number(priority + 1), UNIT_COUNT);
    }
}

/* The drivers are the inputs under the present costs of the best two options. */
static void count_drivers(Entity *decision) {
    g_autoptr(GHashTable) drivers = g_hash_table_new(NULL, NULL);
    guint counts[BASIS_DERIVED] = {0};
    for (int second = 0; second < 2; second++) {
        g_autoptr(GPtrArray) inputs =
            figure_sources(entity_figure(entity_link(decision, second ? "second" : "best"), "present_cost"));
        for (guint i = 0; i < inputs->len; i++) {
            const Figure *input = inputs->pdata[i];
            if (!text_is(input->column, "hours_per_month") && g_hash_table_add(drivers, (Figure *)input))
                counts[input->basis]++;
        }
    }
    entity_set(decision, "drivers", value_number(g_hash_table_size(drivers)), UNIT_COUNT);
    entity_set(decision, "drivers_measured", value_number(counts[BASIS_MEASURED]), UNIT_COUNT);
    entity_set(decision, "drivers_quoted", value_number(counts[BASIS_QUOTED] + counts[BASIS_CATALOG]), UNIT_COUNT);
    entity_set(decision, "drivers_assumed", value_number(counts[BASIS_STATED] + counts[BASIS_DEFAULT]), UNIT_COUNT);
}

void decision_check(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision"), *need = ledger_entity(model->ledger, "need");
    if (!decision)
        return;
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        check_feasible(model, options->pdata[i]);
        check_terms(model, options->pdata[i]);
        check_rounding(model, options->pdata[i]);
    }
    set_priority(decision, options);
    g_autoptr(GPtrArray) runs = model_refer_all(model, "run", need, "runs");
    for (guint i = 0; i < runs->len; i++) {
        const Entity *run = runs->pdata[i];
        if (i)
            runs_check_alike(model, need, runs->pdata[0], run);
        if (i && entity_number(need, "job_gpus") > entity_number(run, "gpus"))
            model_find(
                model, "extrapolated", SEVERITY_NOTE, run, NULL,
                "%s stands for jobs of %s GPUs, which assumes that its lead over the first run holds at that size.",
                run->name, entity_say(need, "job_gpus"));
    }
    const Entity *bridge = ledger_entity(model->ledger, "bridge");
    if (bridge && !ledger_entity(model->ledger, text_intern("option.%s", entity_link(bridge, "offer")->id)))
        check_failure_rate(model, bridge);
    count_drivers(decision);
    const Entity *offer = entity_link(entity_link(decision, "best"), "offer");
    double by = entity_number(ledger_entity(model->ledger, "request"), "decide_by");
    if (isnan(by) && entity_number(offer, "valid_until") >= model->ledger->date)
        by = entity_number(offer, "valid_until");
    if (isnan(by) && entity_number(need, "start") > model->ledger->date)
        by = entity_number(need, "start") - 1;
    entity_set(decision, "decide_by", value_number(by), UNIT_DATE);
}
