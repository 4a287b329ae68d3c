#include "model/plan/analysis/plan_findings.h"

#include "model/inputs.h"
#include "model/messages.h"
#include "model/plan/months.h"
#include "model/pricing/cost_kinds.h"
#include "model/pricing/offers.h"

#define FAST_GROWTH 0.15

static gboolean is_unmet(const Entity *plan, int month) {
    return entity_number(plan, text_intern("unmet_hours.%d", month)) > 1e-6;
}

/* "Mar 2027 and Sep 2027 to Nov 2027" */
static char *say_unmet_months(const Entity *plan) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (int month = 1; month <= plan->ledger->last_month; month++) {
        int first = month;
        if (!is_unmet(plan, month))
            continue;
        while (is_unmet(plan, month + 1))
            month++;
        const char *from = months_say(plan->ledger, first);
        g_ptr_array_add(
            runs, (char *)(first == month ? from : text_intern("%s to %s", from, months_say(plan->ledger, month))));
    }
    return runs->len ? text_list(runs, "and") : NULL;
}

static void check_unmet(Model *model, Entity *plan) {
    g_autofree char *months = say_unmet_months(plan);
    if (!months)
        return;
    double share = entity_number(plan, "total_unmet_hours") / entity_number(plan, "demand_hours");
    Finding *finding = model_find(model, "unmet-demand", SEVERITY_WARNING, plan, "burst_gpus",
                                  "Demand is not met in full in %s. In all %s go unserved, which is %s of the demand.",
                                  months, entity_say(plan, "total_unmet_hours"), model_say(model, share, UNIT_RATIO));
    finding_advise(finding,
                   entity_figure(plan, "unmet_price")
                       ? "A higher 'unmet_price' makes the plan commit more, where its limits allow."
                       : "They are valued at no more than a burst hour. If they are worth more, give 'unmet_price'.");
}

static void check_budget(Model *model, const Entity *plan) {
    const GPtrArray *years = ledger_entities(model->ledger, "plan_year");
    for (guint i = 0; i < years->len; i++) {
        const Entity *year = years->pdata[i];
        if (entity_number(year, "budget_room") < -0.005)
            model_find(model, "over-budget", SEVERITY_WARNING, plan, "budget_per_year",
                       "Fiscal %s needs %s in cash, which is %s over the budget of %s.",
                       entity_say(year, "fiscal_year"), entity_say(year, "cash"),
                       model_say(model, -entity_number(year, "budget_room"), UNIT_MONEY),
                       entity_say(plan, "budget_per_year"));
    }
}

static void check_inputs(Model *model, const Entity *plan) {
    if (entity_number(plan, "decide_by") < model->ledger->date)
        finding_advise(
            model_find(
                model, "plan-late", SEVERITY_WARNING, plan, "start",
                "The plan counts on signing by %s, which has passed, so its orders would arrive later than shown.",
                entity_say(plan, "decide_by")),
            "Make 'start' the month after signing.");
    if (entity_number(plan, "growth") >= FAST_GROWTH && !entity_figure(plan, "ceiling"))
        finding_advise(model_find(model, "fast-growth", SEVERITY_WARNING, plan, "growth",
                                  "Demand grows by %s every month with no ceiling, which is %s in a year.",
                                  entity_say(plan, "growth"),
                                  model_say(model, pow(1 + entity_number(plan, "growth"), 12), UNIT_TIMES)),
                       "'growth' is for a month, not a year.");
    if (ledger_figure(model->ledger, "assumption.income_tax"))
        model_find(model, "left-out", SEVERITY_NOTE, ledger_entity(model->ledger, "assumption"), "income_tax",
                   "A plan is made before income tax, since the tax basis of what is already held is not known.");
}

static gboolean does_another_state(const GPtrArray *supplies, const char *key) {
    for (guint i = 0; i < supplies->len; i++)
        if (entity_number(entity_link(supplies->pdata[i], "offer"), key) > 0)
            return TRUE;
    return FALSE;
}

/* What a quote leaves out counts as nothing, which may be why it is ordered. */
static void check_ordered(Model *model, const Entity *plan) {
    const GPtrArray *supplies = ledger_entities(model->ledger, "supply");
    for (guint i = 0; i < supplies->len; i++) {
        const Entity *supply = supplies->pdata[i], *offer = entity_link(supply, "offer");
        if (!(entity_number(supply, "units") > 0))
            continue;
        if (entity_is(offer, "doubtful", "yes"))
            model_find(model, "doubtful", SEVERITY_WARNING, plan, NULL,
                       "The plan orders %s, whose quote could not be read with certainty. Check it before signing.",
                       offer->name);
        if (!offer_has(offer, OFFER_IS_HOSTED))
            continue;
        if (!cost_kind_is_stated(offer, COST_HOSTING))
            finding_advise(model_find(model, "provisional", SEVERITY_WARNING, offer, NULL,
                                      "The plan is provisional: it orders %s, and counts no cost for housing it.",
                                      offer->name),
                           "Give offer '%s' its 'colo_per_kw_month' (0 is an answer).", offer->id);
        if (entity_figure(offer, "lead_months")->basis == BASIS_DEFAULT && does_another_state(supplies, "lead_months"))
            finding_advise(
                model_find(model, "provisional", SEVERITY_WARNING, offer, NULL,
                           "The plan is provisional: %s states no lead time, so it is taken to arrive at once.",
                           offer->name),
                "Give offer '%s' its 'lead_months' (0 is an answer).", offer->id);
    }
}

/* What each offer's first possible order costs for a useful hour, if it is never idle; and beside it a burst hour. */
static void add_hour_costs(Model *model, const Outlook *stated) {
    const Entity *plan = ledger_entity(model->ledger, "plan");
    double hours = entity_number(ledger_entity(model->ledger, "assumption"), "hours_per_month");
    for (guint i = 0; i < stated->choices->len; i++) {
        const Choice *choice = outlook_choice(stated, i);
        const Source *source = outlook_source(stated, choice->source);
        Entity *entity = ledger_entity(model->ledger, source->key);
        if (!choice->is_open || entity_attribute(entity, "useful_hour_cost") ||
            (source->is_held && !entity_figure(entity, "sold")))
            continue;
        double useful = 0, rented = 0;
        for (int month = choice->first; month <= choice->last; month++) {
            useful += source->size * hours * stated->discount[month];
            rented += source->size * hours * stated->discount[month] *
                      entity_number(plan, text_intern("burst_price.%d", month));
        }
        entity_set(entity, "useful_hour_cost", value_number(choice->cost / useful), UNIT_MONEY_PER_GPU_HOUR);
        entity_set(entity, "pays_from", value_number(choice->cost / rented), UNIT_RATIO);
    }
}

/* Such an order would be made for its own sake, as large as the limits allow. */
static void check_windfalls(Model *model, const GPtrArray *weighed) {
    const Outlook *stated = weighed->pdata[0];
    for (guint i = 0, reported = G_MAXUINT; i < stated->choices->len; i++) {
        gboolean gains = FALSE;
        for (guint n = 0; n < weighed->len; n++)
            gains |= outlook_choice(weighed->pdata[n], i)->is_open && outlook_choice(weighed->pdata[n], i)->cost < 0;
        const Choice *choice = outlook_choice(stated, i);
        const Source *source = outlook_source(stated, choice->source);
        if (source->is_held || !gains || choice->source == reported)
            continue;
        reported = choice->source;
        const Entity *offer = entity_link(ledger_entity(model->ledger, source->key), "offer");
        finding_advise(
            model_find(model, "windfall", SEVERITY_WARNING, offer, "resale",
                       "Ordered in %s%s, a unit of %s would be worth more in hand than all it costs, so the plan "
                       "gains by it even if it stands idle.",
                       months_say(model->ledger, choice->month), choice->cost < 0 ? "" : " in one of the scenarios",
                       offer->name),
            "Check its 'price', 'capex' and 'resale'.");
    }
}

void plan_findings_add(Model *model, Entity *plan, const GPtrArray *weighed) {
    check_unmet(model, plan);
    check_budget(model, plan);
    check_inputs(model, plan);
    check_ordered(model, plan);
    check_windfalls(model, weighed);
    add_hour_costs(model, weighed->pdata[0]);
}
