#include "model/plan/capacity.h"

#include "model/inputs.h"
#include "model/plan/months.h"
#include "model/plan/speed.h"
#include "model/pricing/offers.h"
#include "model/pricing/order.h"

/* A choice is typed or set, else it is 0 until the planner makes it. */
static Figure *add_choice(Model *model, Entity *entity, const Key *key, const Fact *typed) {
    Fact planned = {.value = value_number(0), .basis = BASIS_PLANNED, .place = place_citation("the plan")};
    Figure *figure = entity_figure(entity, key->name);
    return figure ? figure : inputs_add_own(model, entity, key, typed ? typed : &planned);
}

static void derive_load(Entity *entity) {
    derive_row(entity, "capacity", "units_serving * unit_capacity");
    if (entity_figure(entity, "unit_kw"))
        derive_row(entity, "site_load", "units_serving * unit_kw");
    if (entity_figure(entity, "unit_kwh"))
        derive_row(entity, "energy", "units_serving * unit_kwh");
}

void capacity_check_holding(Model *model, const Entity *holding) {
    gboolean can_be_sold = entity_figure(holding, "sell_price") != NULL;
    if (!entity_figure(holding, "running_per_month"))
        problems_add(model->problems, holding->place,
                     "The running cost of '%s' cannot be worked out without its power. Give 'it_kw'.", holding->id);
    if (can_be_sold && (!entity_attribute(holding, "until") || !entity_figure(holding, "end_value")))
        problems_add(model->problems, model_place(model, holding, "sell_price"),
                     "To weigh selling '%s' against keeping it, give 'until', its last month in service, and "
                     "'end_value', what a unit would fetch then (0 is an answer).",
                     holding->id);
    if (!can_be_sold && entity_figure(holding, "sold"))
        problems_add(model->problems, model_place(model, holding, "sold"),
                     "'%s' cannot be sold without a price. Give its 'sell_price'.", holding->id);
    else if (entity_number(holding, "sold") > entity_number(holding, "units"))
        problems_add(model->problems, model_place(model, holding, "sold"),
                     "'%s' has only %.0f units. Sell at most that many.", holding->id, entity_number(holding, "units"));
}

/* A unit that is kept loses value in a straight line, from its price now to `end_value`. */
static void derive_sale(Model *model, Entity *holding) {
    if (!entity_figure(holding, "sell_price")) {
        derive(holding, "kept", "units");
        derive(holding, "proceeds", "0 * units");
        derive(holding, "unit_present_left", "0 * units");
        return;
    }
    const char *fx = offer_fx(holding, "");
    add_choice(model, holding, schema_key(SECTION_FLEET, "sold"), NULL);
    derive(holding, "kept", "units - sold");
    derive(holding, "proceeds", "sold * sell_price%s", fx);
    derive(holding, "serves_until", "min(last_month, horizon_months)");
    derive(holding, "unit_value_left", "(sell_price + (end_value - sell_price) * serves_until / max(last_month, 1))%s",
           fx);
    derive(holding, "unit_present_left",
           "if(sum(in_service[]) > 0, unit_value_left / (1 + monthly_rate) ^ serves_until, 0)");
}

/* What is still owed is paid on delivery, whatever the plan does. Returns that as a term of the holding's cash. */
static const char *derive_balance(Entity *holding) {
    if (!entity_figure(holding, "balance_due"))
        return "";
    derive_row(holding, "balance_paid", "if(timeline.month > 0 and timeline.month = %s, units * balance_due%s, 0)",
               entity_attribute(holding, "from") ? "first_month - 1" : "1", offer_fx(holding, ""));
    derive(holding, "present_balance", "sumproduct(balance_paid[], timeline.discount[])");
    return " + balance_paid";
}

void capacity_derive_holding(Model *model, Entity *holding) {
    inputs_default(holding, "fixed_per_month");
    speed_derive(model, holding, holding);
    speed_derive_unit(holding);
    months_derive_service(model, holding);
    derive(holding, "gpus", "units * gpus_per_unit");
    derive(holding, "monthly_fixed", "fixed_per_month%s", offer_fx(holding, ""));
    derive_sale(model, holding);
    derive(holding, "faults", "if(kept < 0, 1, 0)");
    derive_row(holding, "held", "in_service * units * unit_capacity");
    derive_row(holding, "units_serving", "in_service * kept");
    derive_load(holding);
    derive_row(holding, "unit_cash", "in_service * (running_per_month%s%s)",
               entity_figure(holding, "escalator") ? " * (1 + escalator) ^ timeline.years_gone" : "",
               offer_has(holding, OFFER_HAS_PRICE)
                   ? " + price_per_gpu_hour * tax_factor * gpus_per_unit * hours_per_month"
                   : "");
    const char *balance = derive_balance(holding);
    derive_row(holding, "cash",
               "kept * unit_cash + if(units_serving > 0, monthly_fixed, 0) - if(timeline.month = 0, proceeds, 0)%s",
               balance);
    derive(holding, "present_left", "kept * unit_present_left");
    derive(holding, "unit_present_cost", "sumproduct(unit_cash[], timeline.discount[]) - unit_present_left");
    derive(holding, "present_fixed", "monthly_fixed * sumproduct(in_service[], timeline.discount[])");
    derive(holding, "baseline_cost", "units * unit_present_cost + present_fixed%s",
           *balance ? " + present_balance" : "");
}

/* An offer that is named under `orders` gets exactly those, so its other months are stated to be 0. */
static const Fact *typed_units(const Model *model, const Entity *offer, int month, Fact *zero) {
    const GPtrArray *typed = model->briefing->records[SECTION_ORDERS];
    const Fact *units = NULL;
    for (guint i = 0; i < typed->len; i++) {
        const Record *order = typed->pdata[i];
        if (!text_is(record_text(order, "offer"), offer->id))
            continue;
        if (record_number(order, "month", NAN) == month)
            return record_fact(order, "units");
        if (!units && !record_fact(order, "alone")) {
            *zero = (Fact){.value = value_number(0), .basis = BASIS_STATED, .place = order->place};
            units = zero;
        }
    }
    return units;
}

static void derive_terms(Entity *order, const Entity *supply) {
    const Entity *offer = entity_link(order, "offer");
    derive(order, "open", "if(arrives < horizon_months%s%s%s, 1, 0)",
           entity_figure(offer, "first_order_month") ? " and placed >= offer.first_order_month" : "",
           entity_figure(offer, "last_order_month") ? " and placed <= offer.last_order_month" : "",
           entity_figure(supply, "cooled") ? " and supply.cooled = 1" : "");
    derive(order, "fault", "if(units > 0 and (open = 0%s), 1, 0)",
           entity_figure(offer, "min_units") ? " or units < offer.min_units" : "");
}

static Entity *add_order(Model *model, Entity *supply, int round, int month) {
    Entity *offer = entity_link(supply, "offer");
    Entity *order = ledger_add_entity(model->ledger, "order", text_intern("%s.%d", offer->id, month),
                                      text_intern("%s, %s", offer->name, months_say(model->ledger, month)));
    order->place = offer->place;
    entity_set_link(order, "offer", offer);
    entity_set_link(order, "supply", supply);
    Fact zero;
    add_choice(model, order, schema_key(SECTION_ORDERS, "units"), typed_units(model, offer, month, &zero));
    derive(order, "placed", "%d * plan.every_months", round);
    order_derive(order, ORDER_IN_PLAN);
    derive_row(order, "units_serving", "in_service * units");
    derive_terms(order, supply);
    return order;
}

static void derive_sums(Entity *supply, const Entity *first) {
    const Entity *offer = entity_link(supply, "offer");
    gboolean is_bought = entity_row(first, "purchase") != NULL;
    derive(supply, "units", "sum(orders[].units)");
    derive(supply, "monthly_fixed", "offer.fixed_per_month%s", offer_fx(offer, "offer."));
    derive_row(supply, "units_serving", "sum(orders[].units_serving)");
    derive_load(supply);
    derive_row(supply, "fixed", "if(units_serving > 0, monthly_fixed, 0)");
    derive_row(supply, "cash", "sum(orders[].cash) + fixed");
    derive_row(supply, "purchases", "%s", is_bought ? "sum(orders[].purchase)" : "0 * fixed");
    derive(supply, "capex", "%s", is_bought ? "sum(orders[].capex)" : "0 * units");
    derive(supply, "order_value", "if(now.units > 0, now.order_value, 0)");
    derive_row(supply, "signed_fixed", "if(now.units_serving > 0, monthly_fixed, 0)");
    derive(supply, "signed_cash", "sum(now.cash[]) + sum(signed_fixed[])");
    derive(supply, "now_units", "now.units");
    derive(supply, "later_units", "units - now_units");
    derive(supply, "settled", "%s", is_bought ? "0 * units" : "sum(orders[].settled)");
    derive(supply, "present_left", "sum(orders[].present_left)");
    derive_optional(supply, "too_many", "if(most(units_serving[]) > offer.max_units, 1, 0)");
    derive(supply, "faults", "sum(orders[].fault)%s", entity_figure(supply, "too_many") ? " + too_many" : "");
}

void capacity_add_offer(Model *model, Entity *offer) {
    Entity *supply = ledger_add_entity(model->ledger, "supply", offer->id, offer->name), *first = NULL;
    supply->place = offer->place;
    entity_set_text(supply, "kind", entity_text(offer, "kind"));
    speed_derive(model, supply, offer);
    speed_derive_unit(supply);
    months_derive(model, offer, "order_from", "first_order_month");
    months_derive(model, offer, "order_until", "last_order_month");
    inputs_default(offer, "cooling");
    derive_optional(supply, "cooled", "if(offer.cooling = 'liquid' and plan.liquid_cooling = 'no', 0, 1)");
    int horizon = model->ledger->last_month, count = 0;
    int every = (int)fmin(entity_number(ledger_entity(model->ledger, "plan"), "every_months"), horizon);
    for (int month = 0; month < horizon; month += every) {
        Entity *order = add_order(model, supply, count++, month);
        first = first ? first : order;
    }
    entity_set_link(supply, "now", first);
    entity_set_group(supply, "orders", first, count);
    derive_sums(supply, first);
}
