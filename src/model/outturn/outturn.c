#include "model/outturn/outturn.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/outturn/demand_met.h"
#include "model/outturn/expected.h"
#include "model/outturn/last_orders.h"
#include "model/spend/amounts.h"
#include "records/saved_forecast.h"

/* A briefing from long ago is compared over this many of its latest months. */
enum { MOST_MONTHS = 12, LEAST_HOURS = 24 };

static const char *accelerator_of(const Entity *entity) {
    const Entity *linked = entity_link(entity, "accelerator");
    return linked ? linked->id : entity_text(entity, "accelerator");
}

static const char *line_of(const Entity *entity) {
    const char *accelerator = accelerator_of(entity);
    return text_intern("%s.%s", accelerator ? accelerator : "any", entity_text(entity, "pricing"));
}

static const char *name_line(const Ledger *ledger, const SavedBriefing *previous, const Entity *first) {
    static const char *const words[][2] = {
        {"own", "our own"}, {"committed", "committed"}, {"on-demand", "on demand"}, {"spot", "spot"}};
    const char *key = text_intern("accelerator.%s", accelerator_of(first) ? accelerator_of(first) : "");
    const char *name = ledger_entity(ledger, key) ? names_short(ledger_entity(ledger, key))
                                                  : g_hash_table_lookup(previous->names, key);
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (entity_is(first, "pricing", words[i][0]))
            return text_intern("%s, %s", name ? name : accelerator_of(first), words[i][1]);
    return "Shared commitments, unused";
}

/* A side with nothing in it is 0: nothing was forecast, or nothing was paid. */
static void derive_side(Entity *entity, const char *name, const GPtrArray *parts, const char *column) {
    if (!amounts_derive(entity, name, parts, column))
        derive(entity, name, "0 * hours_per_month");
}

/* What was not forecast has no price to differ from, so all of its cost is mix. */
static void derive_line(Entity *line, const GPtrArray *expected, const GPtrArray *paid) {
    derive_side(line, "forecast_hours", expected, "paid_hours");
    derive_side(line, "forecast_cost", expected, "gpu_cost");
    derive_side(line, "actual_hours", paid, "paid_hours");
    derive_side(line, "actual_cost", paid, "gpu_cost");
    derive(line, "gap", "round(actual_cost - forecast_cost, 4)");
    derive(line, "extra_hours", "actual_hours - forecast_hours");
    derive(line, "forecast_price", "forecast_cost / forecast_hours");
    derive(line, "actual_price", "actual_cost / actual_hours");
    derive(line, "at_forecast_price", "if(forecast_hours > 0, actual_hours * forecast_price, actual_cost)");
    derive(line, "price", "round(actual_cost - at_forecast_price, 4)");
}

static GPtrArray *in_line(const GPtrArray *entities, const char *id) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < entities->len; i++)
        if (line_of(entities->pdata[i]) == id)
            g_ptr_array_add(found, entities->pdata[i]);
    return found;
}

static void add_lines(Ledger *ledger, const SavedBriefing *previous, const GPtrArray *expected, const GPtrArray *paid) {
    for (guint i = 0; i < expected->len + paid->len; i++) {
        const Entity *first = i < expected->len ? expected->pdata[i] : paid->pdata[i - expected->len];
        const char *id = line_of(first);
        if (ledger_entity(ledger, text_intern("outturn_line.%s", id)))
            continue;
        Entity *line = ledger_add_entity(ledger, "outturn_line", id, name_line(ledger, previous, first));
        entity_set_text(line, "pricing", entity_text(first, "pricing"));
        g_autoptr(GPtrArray) its_expected = in_line(expected, id);
        g_autoptr(GPtrArray) its_paid = in_line(paid, id);
        derive_line(line, its_expected, its_paid);
    }
}

static void derive_gap(Entity *outturn) {
    static const char *const totals[] = {"forecast_hours", "actual_hours", "forecast_cost", "actual_cost",
                                         "at_forecast_price"};
    for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
        amounts_derive(outturn, totals[i], ledger_entities(outturn->ledger, "outturn_line"), totals[i]);
    derive(outturn, "gap", "round(actual_cost - forecast_cost, 4)");
    derive(outturn, "gap_share", "gap / forecast_cost");
    derive(outturn, "hours_gap", "actual_hours / forecast_hours - 1");
    derive(outturn, "forecast_price", "forecast_cost / forecast_hours");
    derive(outturn, "actual_price", "actual_cost / actual_hours");
    derive(outturn, "price_gap", "actual_price / forecast_price - 1");
    derive(outturn, "volume",
           "if(forecast_hours > 0, round((actual_hours - forecast_hours) * forecast_price, 4), gap)");
    derive(outturn, "price", "round(actual_cost - at_forecast_price, 4)");
    derive(outturn, "mix", "round(gap - volume - price, 4)");
}

/* Only a bill shows what was rented by the hour, so without one the spend that came is not known. */
static Entity *month_with_bill(const Ledger *ledger, int first) {
    Entity *month = ledger_entity(ledger, text_intern("spend_month.%s", amounts_month_id(first)));
    return entity_figure(month, "billed_cost") && entity_number(month, "hours") >= LEAST_HOURS ? month : NULL;
}

static void compare_spend(Model *model, const SavedBriefing *previous, Entity *month, int number, GPtrArray *all_paid) {
    Entity *spend = month_with_bill(model->ledger, (int)entity_number(month, "month"));
    expected_add(model, previous, spend, number);
    g_autoptr(GPtrArray) expected = amounts_linked(ledger_entities(model->ledger, "expected"), "month", spend);
    if (!expected->len)
        return;
    GPtrArray *paid = amounts_linked(ledger_entities(model->ledger, "charge"), "month", spend);
    g_ptr_array_extend_and_steal(paid, amounts_where(expected, "ended", "yes"));
    derive_side(month, "forecast_cost", expected, "gpu_cost");
    derive_side(month, "actual_cost", paid, "gpu_cost");
    derive(month, "gap", "round(actual_cost - forecast_cost, 4)");
    g_ptr_array_extend_and_steal(all_paid, paid);
}

static void add_months(Model *model, const SavedBriefing *previous, GPtrArray *paid) {
    Ledger *ledger = model->ledger;
    double horizon = fmin(saved_briefing_number(previous, "assumption.horizon_months"), 1200);
    int last = 0;
    while (last < horizon && saved_briefing_month(previous, last + 1) <= ledger->date)
        last++;
    for (int number = MAX(last - MOST_MONTHS, 0) + 1; number <= last; number++) {
        int first = saved_briefing_month(previous, number);
        gboolean has_use = entity_number(demand_met_month(ledger, first), "hours") >= LEAST_HOURS;
        if (!has_use && !month_with_bill(ledger, first))
            continue;
        Entity *month = ledger_add_entity(ledger, "outturn_month", amounts_month_id(first), date_month_words(first));
        month->place = previous->place;
        entity_set(month, "month", value_number(first), UNIT_DATE);
        if (has_use)
            demand_met_add(model, previous, month, number);
        if (month_with_bill(ledger, first))
            compare_spend(model, previous, month, number, paid);
    }
}

static void derive_demand(Entity *outturn, const GPtrArray *months) {
    const char *hours = amounts_total(months, "hours");
    if (!hours || !amounts_total(months, "forecast_gpu_hours") || !amounts_total(months, "actual_gpu_hours"))
        return;
    derive(outturn, "forecast_gpus", "%s / %s", amounts_total(months, "forecast_gpu_hours"), hours);
    derive(outturn, "actual_gpus", "%s / %s", amounts_total(months, "actual_gpu_hours"), hours);
    derive(outturn, "demand_gap", "actual_gpus / forecast_gpus - 1");
}

void outturn_add(Model *model, const SavedBriefing *previous) {
    Ledger *ledger = model->ledger;
    Entity *last = ledger_entity(ledger, "previous");
    if (!last || !saved_briefing_owner(previous) || previous->date >= ledger->date)
        return;
    last_orders_add(model, previous);
    if (!model->briefing->history)
        return;
    g_autoptr(GPtrArray) paid = g_ptr_array_new();
    add_months(model, previous, paid);
    const GPtrArray *months = ledger_entities(ledger, "outturn_month"), *expected = ledger_entities(ledger, "expected");
    if (!months->len) {
        finding_advise(
            model_find(model, "missing-input", SEVERITY_NOTE, last, NULL,
                       "Last quarter's forecast starts in %s, and no usage or bill covers its months so far.",
                       date_month_words(saved_briefing_month(previous, 1))),
            "Add exports of those months to set it against what happened.");
        return;
    }
    add_lines(ledger, previous, expected, paid);
    Entity *outturn = ledger_add_entity(ledger, "outturn", NULL, NULL);
    outturn->place = previous->place;
    entity_set(outturn, "from", value_number(entity_number(months->pdata[0], "month")), UNIT_DATE);
    entity_set(outturn, "until", value_number(entity_number(months->pdata[months->len - 1], "month")), UNIT_DATE);
    derive_demand(outturn, months);
    if (expected->len)
        derive_gap(outturn);
}
