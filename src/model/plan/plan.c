#include "model/plan/plan.h"

#include "base/limits.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/names.h"
#include "model/plan/capacity.h"
#include "model/plan/demand.h"
#include "model/plan/input_checks.h"
#include "model/plan/signing.h"
#include "model/plan/speed.h"
#include "model/plan/totals.h"
#include "model/pricing/offers.h"
#include "model/timeline.h"
#include "model/usage/usage.h"

static GPtrArray *offers_to_order(Model *model, const Entity *plan) {
    g_autoptr(GPtrArray) named = model_refer_all(model, "offer", plan, "offers");
    const GPtrArray *all = named->len ? named : ledger_entities(model->ledger, "offer");
    GPtrArray *offers = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        Entity *offer = all->pdata[i];
        if (offer_kind_of(offer)->payment != PAID_BY_USE && (named->len || !entity_is(offer, "listed", "yes")))
            g_ptr_array_add(offers, offer);
        else if (named->len && !entity_is(plan, "burst", offer->id) && !entity_is(plan, "spot", offer->id))
            model_find(model, "left-out", SEVERITY_NOTE, plan, "offers",
                       "%s is paid by use, so it cannot be ordered. Only the plan's burst and spot offers are rented.",
                       offer->name);
    }
    return offers;
}

static void add_fleet(Model *model) {
    const GPtrArray *records = model->briefing->records[SECTION_FLEET];
    for (guint i = 0; i < records->len && model->ledger->figures->len <= LIMIT_FIGURES; i++)
        offer_derive(model, inputs_add_entity(model, SECTION_FLEET, records->pdata[i]));
    names_give_offers(model, "holding");
}

static gboolean can_be_planned(Model *model, Entity *plan, const GPtrArray *offers, Entity *burst, Entity *spot) {
    GPtrArray *holdings = ledger_entities(model->ledger, "holding");
    input_checks_before(model, plan, offers);
    g_autoptr(GPtrArray) users = g_ptr_array_copy((GPtrArray *)offers, NULL, NULL);
    g_ptr_array_extend(users, holdings, NULL, NULL);
    if (burst)
        g_ptr_array_add(users, burst);
    if (spot)
        g_ptr_array_add(users, spot);
    speed_check(model, plan, users);
    for (guint i = 0; i < holdings->len; i++)
        capacity_check_holding(model, holdings->pdata[i]);
    return !model->problems->len;
}

static void set_group(Entity *plan, const char *name, const char *kind) {
    const GPtrArray *members = ledger_entities(plan->ledger, kind);
    if (members->len)
        entity_set_group(plan, name, members->pdata[0], members->len);
}

void plan_add(Model *model) {
    add_fleet(model);
    const Record *record = briefing_single(model->briefing, SECTION_PLAN);
    if (!record || model->problems->len || ledger_entity(model->ledger, "need"))
        return;
    Entity *plan = inputs_add_entity(model, SECTION_PLAN, record);
    inputs_default(plan, "every_months");
    g_autoptr(GPtrArray) offers = offers_to_order(model, plan);
    Entity *burst = model_refer(model, "offer", record_fact(record, "burst"));
    Entity *spot = model_refer(model, "offer", record_fact(record, "spot"));
    usage_give_job_size(plan);
    if (!can_be_planned(model, plan, offers, burst, spot))
        return;
    usage_give_demand(model, plan, burst);
    if (model->problems->len)
        return;
    timeline_add(model, plan);
    ledger_figure(model->ledger, "assumption.horizon_months")->validity.fixed = TRUE;
    demand_add(model, plan);
    demand_add_burst(model, plan, burst, spot);
    const GPtrArray *holdings = ledger_entities(model->ledger, "holding");
    for (guint i = 0; i < holdings->len; i++)
        capacity_derive_holding(model, holdings->pdata[i]);
    for (guint i = 0; i < offers->len; i++)
        capacity_add_offer(model, offers->pdata[i]);
    set_group(plan, "holdings", "holding");
    set_group(plan, "supplies", "supply");
    totals_derive(plan);
    signing_derive(plan);
    if (!model->problems->len)
        input_checks_after(model, plan);
}
