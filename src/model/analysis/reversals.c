#include "model/analysis/reversals.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "model/analysis/sensitivity.h"
#include "model/analysis/tipping.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/offers.h"
#include "model/stages.h"

/* An input is followed for so many of its steps, and never to less than this share of itself. */
enum { MOST_STEPS = 5, HORIZON_STEP_MONTHS = 12, MONTHS_THAT_OUTLAST = 3 };
#define LEAST_SHARE 0.02

/* Inputs are shared out among threads. Each needs a trial of its own, which is as large as the ledger. */
enum { MOST_LANES = 4 };

typedef struct {
    Tipping tipping;
    double steps; /* how far off it is */
} Reversal;

static const Figure *price_of(const Entity *option) {
    const Entity *offer = entity_link(option, "offer");
    return entity_figure(offer, offer_has(offer, OFFER_HAS_PRICE) ? "price" : "capex");
}

/* A price stands for the lines, discounts and totals that it is worked out from. */
static GPtrArray *chosen_inputs(const Ledger *ledger) {
    const GPtrArray *options = ledger_entities(ledger, "option");
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    GPtrArray *inputs = g_ptr_array_new();
    for (guint i = 0; i < options->len; i++) {
        g_autoptr(GPtrArray) parts = figure_sources(price_of(options->pdata[i]));
        for (guint k = 0; k < parts->len; k++)
            g_hash_table_add(covered, parts->pdata[k]);
        g_ptr_array_add(inputs, (Figure *)price_of(options->pdata[i]));
    }
    g_autoptr(GPtrArray) sources = figure_sources(ledger_figure(ledger, "decision.recommended"));
    for (guint i = 0; i < sources->len; i++) {
        const Figure *input = sources->pdata[i];
        gboolean is_unsaid = input->basis == BASIS_DEFAULT && input->value.number == 0;
        if (!g_hash_table_contains(covered, input) && !is_unsaid && sensitivity_step(input) > 0)
            g_ptr_array_add(inputs, (Figure *)input);
    }
    return inputs;
}

static double far_limit(const Figure *input, int direction) {
    double now = input->value.number, far = now + direction * MOST_STEPS * sensitivity_step(input);
    if (direction > 0 && text_is(input->id, "need.utilisation"))
        return 1; /* as far as its chart goes */
    if (input->formula)
        return fmax(far, now * LEAST_SHARE);
    const Validity *valid = &input->validity;
    double least = !valid->least_excluded                      ? valid->least
                   : valid->whole || input->unit == UNIT_COUNT ? valid->least + 1
                                                               : valid->least + (now - valid->least) * LEAST_SHARE;
    return CLAMP(far, fmin(least, now), valid->most);
}

static Reversal seek(Trial *trial, const Figure *input) {
    Reversal nearest = {.steps = INFINITY};
    for (int direction = -1; direction <= 1; direction += 2) {
        Tipping tipping = tipping_find(trial, input, far_limit(input, direction), NULL);
        double steps = fabs(tipping.value - input->value.number) / sensitivity_step(input);
        if (tipping.winner && steps < nearest.steps)
            nearest = (Reversal){tipping, steps};
    }
    return nearest;
}

typedef struct {
    const Model *model;
    const GPtrArray *inputs;
    Reversal *nearest; /* by input */
    guint lanes;
} Seeking;

static void seek_in_lane(guint lane, void *data) {
    const Seeking *seeking = data;
    g_autoptr(Trial) own = lane ? trial_new(seeking->model->ledger) : NULL;
    for (guint i = lane; i < seeking->inputs->len; i += seeking->lanes)
        seeking->nearest[i] = seek(own ? own : seeking->model->trial, seeking->inputs->pdata[i]);
}

static void seek_inputs(GArray *found, const Model *model, const GPtrArray *inputs) {
    g_autofree Reversal *nearest = g_new(Reversal, inputs->len);
    Seeking seeking = {model, inputs, nearest, MIN(parallel_threads(), MOST_LANES)};
    parallel_for(seeking.lanes, seek_in_lane, &seeking);
    for (guint i = 0; i < inputs->len; i++)
        if (nearest[i].tipping.winner)
            g_array_append_val(found, nearest[i]);
}

/* Each resale value stays tied to the age that it was stated for. */
static void hold_resale_ages(Briefing *briefing, const Ledger *ledger) {
    const GPtrArray *options = ledger_entities(ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        Entity *offer = entity_link(options->pdata[i], "offer");
        if (!offer_ends_owned(offer) || entity_figure(offer, "resale_months"))
            continue;
        double age = fmin(ledger->last_month - entity_number(offer, "lead_months"),
                          round(12 * entity_number(offer, "life_years")));
        record_set_number(records_find(briefing->records[SECTION_OFFERS], offer->id), "resale_months", fmax(age, 1),
                          offer->place);
        entity_set(options->pdata[i], "resale_age", value_number(fmax(age, 1)), UNIT_MONTHS);
    }
}

/* A ledger's horizon can only be shortened, so this one is tried on a longer build. */
static void seek_horizon(GArray *found, const Model *model) {
    const Figure *stated = ledger_figure(model->ledger, "assumption.horizon_months");
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    int now = model->ledger->last_month, longest = MIN(now + HORIZON_STEP_MONTHS, LIMIT_HORIZON_MONTHS), shortest = 1;
    for (guint i = 0; i < options->len; i++)
        shortest = MAX(shortest, (int)entity_number(options->pdata[i], "lead_months") + 1);
    g_autoptr(Briefing) briefing = briefing_copy(model->briefing);
    g_autoptr(Problems) problems = problems_new();
    hold_resale_ages(briefing, model->ledger);
    record_set_number(briefing_ensure(briefing, SECTION_ASSUMPTIONS), "horizon_months", longest, stated->place);
    g_auto(Model) longer = {briefing, NULL, problems};
    model_work_out_decision(&longer, model->ledger->date);
    if (!longer.ledger)
        return;
    longer.trial = trial_new(longer.ledger);
    for (int turn = 2; turn <= 2 * HORIZON_STEP_MONTHS + 1; turn++) {
        int months = now + (turn % 2 ? -1 : 1) * (turn / 2);
        if (months < shortest || months > longest)
            continue;
        trial_set(longer.trial, ledger_figure(longer.ledger, stated->id), value_number(months));
        const char *winner = trial_value(longer.trial, ledger_figure(longer.ledger, "decision.recommended")).text;
        if (!entity_is(ledger_entity(model->ledger, "decision"), "recommended", winner)) {
            g_array_append_vals(
                found, (Reversal[]){{{stated, months, winner}, fabs((double)months - now) / HORIZON_STEP_MONTHS}}, 1);
            return;
        }
    }
}

static Entity *add_entity(Ledger *ledger, const char *kind, const char *id, Tipping tipping) {
    const Figure *input = tipping.input;
    Entity *entity = ledger_add_entity(ledger, kind, id, figure_title(input));
    entity_set_text(entity, "figure", input->id);
    entity_set_text(entity, "input", inputs_key(input)->name);
    entity_set_text(entity, "label", input->label);
    entity_set_like(entity, "stated", input->value, input);
    entity_set_like(entity, "threshold", value_number(tipping.value), input);
    entity_set(entity, "change", value_number(tipping.value / input->value.number - 1), UNIT_RATIO);
    entity_set_link(entity, "subject", input->entity);
    if (g_str_has_prefix(input->column, "speeds."))
        entity_set_link(entity, "accelerator",
                        ledger_entity(ledger, text_intern("accelerator.%s", input->column + sizeof "speeds")));
    entity_set_link(entity, "winner", ledger_entity(ledger, text_intern("option.%s", tipping.winner)));
    return entity;
}

static int by_steps(const void *a, const void *b) {
    double first = ((const Reversal *)a)->steps, second = ((const Reversal *)b)->steps;
    return (first > second) - (first < second);
}

static void add_nearest(Model *model, Entity *decision) {
    g_autoptr(GPtrArray) inputs = chosen_inputs(model->ledger);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Reversal));
    seek_inputs(found, model, inputs);
    seek_horizon(found, model);
    g_array_sort(found, by_steps);
    guint near = 0;
    for (guint i = 0; i < found->len; i++) {
        const Reversal *reversal = &g_array_index(found, Reversal, i);
        Entity *entity = add_entity(model->ledger, "reversal", text_intern("%u", i + 1), reversal->tipping);
        gboolean is_near = reversal->steps <= 1 + 1e-9;
        entity_set_text(entity, "near", is_near ? "yes" : NULL);
        near += is_near;
    }
    entity_set(decision, "drivers_tried", value_number(inputs->len + 1), UNIT_COUNT);
    entity_set(decision, "reversals", value_number(near), UNIT_COUNT);
}

/* For the winner, the price at which it would lose. */
static void add_prices_to_win(Model *model, const Entity *decision) {
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        gboolean wins = option == entity_link(decision, "best");
        const Figure *price = price_of(option);
        Tipping tipping = tipping_find(model->trial, price, far_limit(price, wins ? 1 : -1), wins ? NULL : option);
        if (tipping.winner)
            entity_set_link(option, "price_to_win", add_entity(model->ledger, "bid", option->id, tipping));
    }
}

static void check_outlasting(Model *model, Entity *best) {
    const Figure *worth = ledger_figure(model->ledger, "assumption.worth_after_horizon");
    if (!(entity_number(best, "months_after") > MONTHS_THAT_OUTLAST) || offer_ends_owned(entity_link(best, "offer")))
        return;
    Tipping tie = tipping_find(model->trial, worth, 0, NULL);
    const char *outcome = tie.winner ? text_intern("It loses if they are worth %s of it or less.",
                                                   model_say(model, tie.value, UNIT_RATIO))
                                     : "It would win even if they were worth nothing.";
    finding_advise(
        model_find(model, "outlasts-horizon", SEVERITY_WARNING, best, NULL,
                   "%s binds us for %s beyond the horizon, at a cost of %s. Those months are taken to be worth %s of "
                   "their price. %s",
                   best->name, entity_say(best, "months_after"), entity_say(best, "charges_after"),
                   figure_format(worth, FORMAT_FULL), outcome),
        "Lengthen 'horizon_months', or set 'worth_after_horizon'.");
}

void reversals_add(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision");
    if (!entity_link(decision, "best"))
        return;
    add_nearest(model, decision);
    add_prices_to_win(model, decision);
    check_outlasting(model, entity_link(decision, "best"));
}
