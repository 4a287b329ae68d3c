#include "model/outturn/expected.h"

#include "base/limits.h"
#include "model/spend/amounts.h"
#include "model/spend/charges.h"
#include "records/saved_forecast.h"

typedef struct {
    Model *model;
    const SavedBriefing *previous;
    Entity *month;
    int number;
    guint count;
} Month;

static Entity *begin(Month *month, const Record *offer) {
    Entity *entity =
        ledger_add_entity(month->model->ledger, "expected", text_intern("%s.%u", month->month->id, ++month->count),
                          text_intern("%s, %s", month->month->name, saved_briefing_name(month->previous, offer)));
    entity->place = month->previous->place;
    entity_set_link(entity, "month", month->month);
    entity_set_text(entity, "accelerator", record_text(offer, "accelerator"));
    entity_set_text(entity, "pricing", charges_pricing(offer_kind_named(record_text(offer, "kind"))));
    return entity;
}

/* A month's cost that is 0 is left out. */
static void take_cost(const Month *month, Entity *entity, const char *column, const char *row) {
    if (fabs(saved_briefing_number(month->previous, "%s.%d", row, month->number)) > 0)
        amounts_take(entity, column, month->previous, "%s.%d", row, month->number);
}

static void finish(Entity *entity) {
    derive_optional(entity, "gpus", "units * unit_gpus");
    derive_optional(entity, "gpus", "useful_hours * share / speed / hours_per_month");
    derive_optional(entity, "gpus", "useful_hours / speed / hours_per_month");
    if (amounts_own(entity, "rent renewal running fixed"))
        derive(entity, "monthly_cost", "%s", amounts_own(entity, "rent renewal running fixed"));
    derive_optional(entity, "paid_hours", "gpus * month.hours");
    derive_optional(entity, "gpu_cost", "monthly_cost * month.hours / hours_per_month");
}

/* `owner` is the key of the order, option or holding, and `units` the id of its count. */
static Entity *add_committed(Month *month, const Record *offer, const char *owner, const char *units) {
    Entity *entity = begin(month, offer);
    amounts_take(entity, "units", month->previous, "%s", units);
    amounts_take(entity, "unit_gpus", month->previous, "%s.%s.gpus_per_unit", offer->kind, offer->id);
    take_cost(month, entity, "rent", text_intern("%s.rent", owner));
    take_cost(month, entity, "renewal", text_intern("%s.renewal", owner));
    take_cost(month, entity, "running", text_intern("%s.running", owner));
    return entity;
}

/* One that has run out is in no fleet now, so unless a bill shows it, nothing else would say what it cost. */
static gboolean has_ended_unseen(const Month *month, const Record *holding, const Entity *expected) {
    const Ledger *ledger = month->model->ledger;
    double last = saved_briefing_number(month->previous, "holding.%s.last_month", holding->id);
    const char *charge = text_intern("charge.%s.%s.committed", month->month->id, record_text(holding, "accelerator"));
    return last >= 0 && last <= LIMIT_HORIZON_MONTHS &&
           saved_briefing_month(month->previous, (int)last) <= ledger->date &&
           !ledger_entity(ledger, text_intern("holding.%s", holding->id)) &&
           (text_is(entity_text(expected, "pricing"), "own") || !ledger_entity(ledger, charge));
}

static void add_holdings(Month *month) {
    const GPtrArray *holdings = month->previous->briefing->records[SECTION_FLEET];
    for (guint i = 0; i < holdings->len; i++) {
        const Record *holding = holdings->pdata[i];
        const char *key = text_intern("holding.%s", holding->id),
                   *units = text_intern("%s.units_serving.%d", key, month->number);
        if (!(saved_briefing_number(month->previous, "%s", units) > 0))
            continue;
        Entity *entity = add_committed(month, holding, key, units);
        take_cost(month, entity, "running", text_intern("%s.cash", key));
        entity_set_text(entity, "ended", has_ended_unseen(month, holding, entity) ? "yes" : NULL);
        finish(entity);
    }
}

static void add_orders(Month *month, const Record *offer) {
    gboolean is_first = TRUE;
    for (int placed = 0; placed < month->number; placed++) {
        const char *key = text_intern("order.%s.%d", offer->id, placed),
                   *units = text_intern("%s.units_serving.%d", key, month->number);
        if (!(saved_briefing_number(month->previous, "%s", units) > 0))
            continue;
        Entity *entity = add_committed(month, offer, key, units);
        if (is_first)
            take_cost(month, entity, "fixed", text_intern("supply.%s.fixed", offer->id));
        is_first = FALSE;
        finish(entity);
    }
}

static const Record *offer_named(const Month *month, Section section, const char *key) {
    const char *id = record_text(briefing_single(month->previous->briefing, section), key);
    return id ? records_find(month->previous->briefing->records[SECTION_OFFERS], id) : NULL;
}

static Entity *add_burst(Month *month, const Record *offer) {
    Entity *entity = begin(month, offer);
    amounts_take(entity, "useful_hours", month->previous, "plan.burst_hours.%d", month->number);
    amounts_take(entity, "speed", month->previous, "burst.%s.speed", offer->id);
    amounts_take(entity, "hour_cost", month->previous, "burst.%s.hour_cost.%d", offer->id, month->number);
    return entity;
}

static void add_bursts(Month *month) {
    const Record *spot = offer_named(month, SECTION_PLAN, "spot"), *burst = offer_named(month, SECTION_PLAN, "burst");
    const Figure *spot_share = NULL;
    if (spot && saved_briefing_number(month->previous, "burst.%s.share.%d", spot->id, month->number) > 0) {
        Entity *entity = add_burst(month, spot);
        spot_share = amounts_take(entity, "share", month->previous, "burst.%s.share.%d", spot->id, month->number);
        derive_optional(entity, "monthly_cost", "useful_hours * share * hour_cost");
        finish(entity);
    }
    if (!burst)
        return;
    Entity *entity = add_burst(month, burst);
    if (spot_share)
        derive(entity, "share", "1 - {%s}", spot_share->id);
    amounts_take(entity, "fixed", month->previous, "plan.burst_fixed");
    derive_optional(entity, "monthly_cost", "useful_hours%s * hour_cost + fixed", spot_share ? " * share" : "");
    finish(entity);
}

static Entity *add_rental(Month *month, const Record *offer, const char *owner) {
    Entity *entity = begin(month, offer);
    amounts_take(entity, "useful_hours", month->previous, "need.useful_hours_per_month");
    amounts_take(entity, "speed", month->previous, "%s.speed", owner);
    return entity;
}

static void add_option(Month *month, const Record *offer) {
    const char *key = text_intern("option.%s", offer->id);
    gboolean is_serving = saved_briefing_number(month->previous, "%s.in_service.%d", key, month->number) > 0;
    const Record *bridge = offer_named(month, SECTION_NEED, "bridge");
    if (is_serving) {
        gboolean is_rental = offer_kind_named(record_text(offer, "kind"))->payment == PAID_BY_USE;
        Entity *entity =
            is_rental ? add_rental(month, offer, key) : add_committed(month, offer, key, text_intern("%s.units", key));
        if (is_rental)
            take_cost(month, entity, "rent", text_intern("%s.rent", key));
        take_cost(month, entity, "fixed", text_intern("%s.fleet", key));
        finish(entity);
    }
    if (bridge && saved_briefing_number(month->previous, "%s.bridging.%d", key, month->number) > 0) {
        Entity *entity = add_rental(month, bridge, "bridge");
        if (is_serving)
            amounts_take(entity, "share", month->previous, "%s.uncovered", key);
        take_cost(month, entity, "rent", text_intern("%s.bridging", key));
        finish(entity);
    }
}

void expected_add(Model *model, const SavedBriefing *previous, Entity *spend_month, int number) {
    Month month = {model, previous, spend_month, number};
    const GPtrArray *offers = previous->briefing->records[SECTION_OFFERS];
    if (saved_briefing_recommended(previous)) {
        add_option(&month, saved_briefing_recommended(previous));
        return;
    }
    add_holdings(&month);
    for (guint i = 0; i < offers->len; i++)
        add_orders(&month, offers->pdata[i]);
    add_bursts(&month);
}
