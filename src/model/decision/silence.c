#include "model/decision/silence.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/cost_kinds.h"
#include "model/pricing/offers.h"

static void add_once(GPtrArray *words, const char *word) {
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        g_ptr_array_add(words, (char *)word);
}

/* Gives the winner's offer the rival's lead time, availability and deposit, where it states none and they cost it more.
 */
static void borrow_terms(Trial *trial, const Entity *winner, const Entity *rival, GPtrArray *omitted) {
    static const char *const terms[][2] = {
        {"lead_months", "lead time"}, {"availability", "availability"}, {"deposit", "deposit"}};
    /* What is rented on demand is there at once, and has no lead time to state. */
    for (guint i = entity_is(entity_link(winner, "offer"), "kind", "on-demand"); i < G_N_ELEMENTS(terms); i++) {
        const Figure *own = entity_figure(entity_link(winner, "offer"), terms[i][0]),
                     *stated = entity_figure(rival, terms[i][0]);
        if (!own || !stated || own->basis != BASIS_DEFAULT || value_equal(own->value, stated->value))
            continue;
        double before = trial_number(trial, winner, "present_cost");
        trial_set(trial, own, stated->value);
        if (trial_number(trial, winner, "present_cost") < before)
            trial_set(trial, own, own->value);
        else
            add_once(omitted, terms[i][1]);
    }
}

/* What one of the rival's money comes to in the offer's, for the same number of GPUs. */
static double scale_between(const Entity *offer, const Entity *rival, const CostKey *key) {
    double own_rate = entity_figure(offer, "fx") ? entity_number(offer, "fx") : 1;
    double rival_rate = entity_figure(rival, "fx") ? entity_number(rival, "fx") : 1;
    return rival_rate / own_rate *
           (key->is_for_unit ? entity_number(offer, "gpus_per_unit") / entity_number(rival, "gpus_per_unit") : 1);
}

/* A lump sum may hold anything, and a rental's price holds all that a buyer's own site would cost. */
static void borrow_costs(Trial *trial, const Entity *offer, const Entity *rival, GPtrArray *omitted) {
    if (offer_has(offer, OFFER_IS_HOSTED) != offer_has(rival, OFFER_IS_HOSTED))
        return;
    for (const CostKey *key = cost_keys; key->name; key++) {
        CostLines own = cost_lines_of(offer, key), stated = cost_lines_of(rival, key);
        if (!own.total || (own.is_quoted && !own.is_itemised))
            continue;
        double extra = 0;
        for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
            if (!stated.has[kind] || (kind == COST_OTHER ? own.is_quoted : cost_kind_is_stated(offer, kind)))
                continue;
            extra += stated.amounts[kind] * scale_between(offer, rival, key);
            add_once(omitted, kind == COST_OTHER ? key->words : cost_kind_name(kind));
        }
        if (extra > 0)
            trial_set(trial, own.total, value_number(own.total->value.number + extra));
    }
}

/* The option that wins in the trial, unless that is still the same one; or NULL. The trial is then reset. */
static const Entity *usurper(Trial *trial, const Entity *decision) {
    const char *id = trial_value(trial, entity_figure(decision, "recommended")).text;
    trial_reset(trial);
    return entity_is(decision, "recommended", id) ? NULL
                                                  : ledger_entity(decision->ledger, text_intern("option.%s", id));
}

static Finding *call_provisional(Model *model, Entity *decision, const char *reason) {
    entity_set_text(decision, "provisional", "yes");
    return model_find(model, "provisional", SEVERITY_WARNING, entity_link(decision, "best"), NULL,
                      "The choice is provisional: %s.", reason);
}

static void check_winner(Model *model, Entity *decision, const GPtrArray *options) {
    const Entity *winner = entity_link(decision, "best"), *offer = entity_link(winner, "offer");
    g_autoptr(GPtrArray) all_omitted = g_ptr_array_new();
    gboolean is_told = FALSE;
    for (guint i = 0; i < options->len; i++) {
        const Entity *rival = entity_link(options->pdata[i], "offer");
        g_autoptr(GPtrArray) omitted = g_ptr_array_new();
        borrow_terms(model->trial, winner, rival, omitted);
        borrow_costs(model->trial, offer, rival, omitted);
        const Entity *other = usurper(model->trial, decision);
        for (guint k = 0; k < omitted->len; k++)
            add_once(all_omitted, omitted->pdata[k]);
        if (!other || is_told)
            continue;
        is_told = TRUE;
        g_autofree char *list = text_list(omitted, "or");
        finding_advise(
            call_provisional(model, decision,
                             text_intern("%s states no %s. With the same as %s, it would lose to %s", winner->name,
                                         list, rival->name, other == options->pdata[i] ? "that offer" : other->name)),
            "Ask the vendor, and add the answer to offer '%s'.", offer->id);
    }
    g_autofree char *list = text_list(all_omitted, "and");
    entity_set_text(decision, "omitted", all_omitted->len ? list : NULL);
}

static void check_hosting(Model *model, Entity *decision) {
    const Entity *offer = entity_link(entity_link(decision, "best"), "offer");
    if (offer_has(offer, OFFER_IS_HOSTED) && !cost_kind_is_stated(offer, COST_HOSTING))
        finding_advise(call_provisional(model, decision, text_intern("no cost is counted for housing %s", offer->name)),
                       "Give offer '%s' its 'colo_per_kw_month' (0 is an answer).", offer->id);
}

static void check_losers(Model *model, Entity *decision, const GPtrArray *options) {
    for (guint i = 0; i < options->len; i++) {
        const Entity *option = options->pdata[i], *offer = entity_link(option, "offer");
        if (option == entity_link(decision, "best") || !entity_figure(option, "mtbf_gpu_hours"))
            continue;
        trial_set(model->trial, entity_figure(option, "goodput"), entity_figure(offer, "availability")->value);
        if (usurper(model->trial, decision) == option)
            finding_advise(call_provisional(model, decision,
                                            text_intern("%s states no failure rate, and loses only because it "
                                                        "is given another option's",
                                                        option->name)),
                           "Ask the vendor, and give offer '%s' its 'mtbf_gpu_hours'.", offer->id);
    }
}

static gboolean is_unsure(const Ledger *ledger, const Entity *entity) {
    return entity && (entity_is(entity, "doubtful", "yes") || findings_find(ledger->findings, "conflict", entity->key));
}

/* A misread price or speed could be all that parts the best two. */
static void check_readings(Model *model, Entity *decision) {
    for (int second = 0; second < 2; second++) {
        const Entity *option = entity_link(decision, second ? "second" : "best");
        const char *what = is_unsure(model->ledger, entity_link(option, "offer"))     ? "quote"
                           : entity_is(entity_link(option, "run"), "doubtful", "yes") ? "measured speed"
                                                                                      : NULL;
        if (what)
            call_provisional(model, decision,
                             text_intern("the %s for %s does not tie, and may have been misread", what, option->name));
    }
}

void silence_check(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision");
    if (!entity_link(decision, "best"))
        return;
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    check_readings(model, decision);
    check_hosting(model, decision);
    check_winner(model, decision, options);
    check_losers(model, decision, options);
}
