#include "model/plan/input_checks.h"

#include "base/limits.h"
#include "model/accounts/books.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/plan/months.h"
#include "model/pricing/offers.h"
#include "model/pricing/order.h"

enum { MONTHS_PAST_HORIZON_UNASKED = 3 };

static double horizon_of(const Model *model) {
    return entity_number(ledger_entity(model->ledger, "assumption"), "horizon_months");
}

static void check_rental(Model *model, const Entity *plan, const char *key, OfferKindId kind) {
    const Entity *offer = model_refer(model, "offer", record_fact(model_record(model, plan), key));
    if (offer && offer_kind_of(offer) != offer_kind(kind))
        problems_add(model->problems, model_place(model, plan, key),
                     "The plan's '%s' must be an offer of kind %s, and '%s' is of kind %s. Name another.", key,
                     offer_kind(kind)->name, offer->id, offer_kind_of(offer)->name);
}

static void check_keys(Model *model, const Entity *plan) {
    if (!entity_figure(plan, "gpus") && isnan(entity_number(ledger_entity(model->ledger, "usage"), "recent_gpus")))
        problems_add(model->problems, plan->place,
                     "'plan' does not say how much is used. Give 'gpus', the useful GPUs busy on average in month 1, "
                     "or add an export of usage to 'inputs'.");
    if (!entity_text(plan, "burst"))
        problems_add(model->problems, plan->place,
                     "'plan' has no 'burst': the on-demand offer that takes what capacity cannot. Name one. If there "
                     "is none, add one whose price is what an hour of waiting costs.");
    check_rental(model, plan, "burst", OFFER_ON_DEMAND);
    check_rental(model, plan, "spot", OFFER_SPOT);
    if (entity_text(plan, "spot") && !entity_figure(plan, "spot_share"))
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, plan, "spot",
                                  "No share of the work is said to bear interruption, so spot is not used."),
                       "Give 'spot_share' under 'plan'.");
    if (!entity_text(plan, "spot") && entity_number(plan, "spot_share") > 0)
        finding_advise(model_find(model, "missing-input", SEVERITY_NOTE, plan, "spot_share",
                                  "The plan has no spot offer, so every burst hour is priced on demand."),
                       "Name one as its 'spot'.");
}

static void check_size(Model *model, const Entity *plan, const GPtrArray *offers) {
    GPtrArray *const *records = model->briefing->records;
    double horizon = horizon_of(model), rounds = ceil(horizon / entity_number(plan, "every_months"));
    if (offers->len > LIMIT_PLAN_OFFERS)
        problems_add(model->problems, model_place(model, plan, "offers"),
                     "The plan has %u offers to order from, and the limit is %d. Name the likely ones in its 'offers'.",
                     offers->len, LIMIT_PLAN_OFFERS);
    else if (!model->is_longer && offers->len * rounds * horizon > LIMIT_PLAN_CELLS)
        problems_add(model->problems, model_place(model, plan, "every_months"),
                     "The plan's %u offers, times %.0f order months, times a horizon of %.0f months, pass the limit of "
                     "%d. Raise 'every_months', shorten the horizon, or name fewer 'offers'.",
                     offers->len, rounds, horizon, LIMIT_PLAN_CELLS);
    if (entity_figure(plan, text_intern("shape.%d", LIMIT_PLAN_LEVELS + 1)))
        problems_add(model->problems, model_place(model, plan, "shape.1"),
                     "The 'shape' has more than %d levels, which is the limit. Sort them and average them in groups; "
                     "20 is plenty.",
                     LIMIT_PLAN_LEVELS);
    if (MAX(records[SECTION_FLEET]->len, records[SECTION_PROJECTS]->len) > LIMIT_PLAN_ENTRIES)
        problems_add(model->problems, plan->place,
                     "The limit is %d holdings and as many projects. Merge those that are alike.", LIMIT_PLAN_ENTRIES);
}

static void check_offers(Model *model, const GPtrArray *offers) {
    const Entity *longest = NULL;
    gboolean is_worth_used = FALSE;
    double most_past = MONTHS_PAST_HORIZON_UNASKED;
    for (guint i = 0; i < offers->len; i++) {
        const Entity *offer = offers->pdata[i];
        order_check_offer(model, offer);
        books_check_offer(model, offer);
        if (entity_number(offer, "min_units") > entity_number(offer, "max_units") &&
            entity_number(offer, "max_units") > 0)
            problems_add(model->problems, model_place(model, offer, "min_units"),
                         "The 'min_units' of '%s' is over its 'max_units', so it could never be ordered. Correct one.",
                         offer->id);
        if (entity_number(offer, "order_until") < entity_number(offer, "order_from"))
            problems_add(model->problems, model_place(model, offer, "order_until"),
                         "Orders for '%s' end before they start. Correct 'order_from' or 'order_until'.", offer->id);
        double past =
            fmax(entity_number(offer, "lead_months"), 0) + entity_number(offer, "term_months") - horizon_of(model);
        is_worth_used |= offer_has(offer, OFFER_HAS_TERM) && !offer_ends_owned(offer);
        longest = past > most_past ? offer : longest;
        most_past = fmax(most_past, past);
    }
    if (longest && is_worth_used && !ledger_figure(model->ledger, "assumption.worth_after_horizon"))
        problems_add(model->problems, model_place(model, longest, "term_months"),
                     "Signed now, '%s' would run %s past the horizon. Under 'assumptions', give "
                     "'worth_after_horizon': the share of their price that a term's later months are worth to you. Or "
                     "lengthen 'horizon_months'.",
                     longest->id, model_say(model, most_past, UNIT_MONTHS));
}

static void check_typed_orders(Model *model, const Entity *plan, const GPtrArray *offers) {
    const GPtrArray *typed = model->briefing->records[SECTION_ORDERS];
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double every = entity_number(plan, "every_months");
    for (guint i = 0; i < typed->len; i++) {
        const Record *order = typed->pdata[i];
        Entity *offer = model_refer(model, "offer", record_fact(order, "offer"));
        double month = record_number(order, "month", 0);
        if (offer && !g_ptr_array_find((GPtrArray *)offers, offer, NULL))
            problems_add(model->problems, record_place(order, "offer"),
                         "'%s' is not among the offers that the plan may order. Add it to the plan's 'offers' if it "
                         "is a purchase, a reservation or a lease, or take out this order.",
                         offer->id);
        else if (month >= horizon_of(model) || fmod(month, every) != 0)
            problems_add(model->problems, record_place(order, "month"),
                         "No order can be placed in month %.0f. Orders are placed in month 0 and every %s after it, "
                         "before month %.0f. Move it, or change 'every_months'.",
                         month, entity_say(plan, "every_months"), horizon_of(model));
        else if (offer && !g_hash_table_add(seen, (char *)text_intern("%s.%.0f", offer->id, month)))
            problems_add(model->problems, order->place, "'%s' is ordered twice in month %.0f. Make them one order.",
                         offer->id, month);
    }
}

void input_checks_before(Model *model, const Entity *plan, const GPtrArray *offers) {
    check_keys(model, plan);
    check_size(model, plan, offers);
    check_offers(model, offers);
    check_typed_orders(model, plan, offers);
}

static void check_order(Model *model, const Entity *order) {
    const Entity *offer = entity_link(order, "offer");
    double month = entity_number(order, "placed");
    const char *why = "its 'order_from' and 'order_until' do not allow it. Move the order, or change them";
    if (entity_number(order, "open") > 0)
        why = text_intern("its 'min_units' is %s. Order at least that many, or none", entity_say(offer, "min_units"));
    else if (entity_number(order, "arrives") >= horizon_of(model))
        why = "it would not arrive before the horizon ends. Order sooner, or lengthen 'horizon_months'";
    else if (entity_number(entity_link(order, "supply"), "cooled") == 0)
        why = "it needs liquid cooling, which the site lacks. Take out the order, or change 'liquid_cooling'";
    if (entity_number(order, "fault") > 0)
        problems_add(model->problems, entity_figure(order, "units")->place,
                     "The order for %s of '%s' cannot be placed in month %.0f (%s): %s.", entity_say(order, "units"),
                     offer->id, month, months_say(model->ledger, (int)month), why);
}

static void check_supply(Model *model, const Entity *plan, const Entity *supply) {
    const Entity *offer = entity_link(supply, "offer");
    double peak = value_as_number(ledger_calculate((Entity *)plan, "most(peak[])"));
    if (entity_number(supply, "too_many") > 0)
        problems_add(model->problems, model_place(model, offer, "max_units"),
                     "The orders given for '%s' already put more in service than its 'max_units' of %s. Order fewer, "
                     "or raise it.",
                     offer->id, entity_say(offer, "max_units"));
    double size = entity_number(supply, "unit_capacity");
    if (size > 0 && !(peak / size <= LIMIT_PLAN_UNITS))
        problems_add(model->problems, model_place(model, plan, "growth"),
                     "Demand would come to over %d units of '%s', which is the limit. 'growth' is for a month, not a "
                     "year: check it, or give a 'ceiling'.",
                     LIMIT_PLAN_UNITS, offer->id);
}

/* The holdings must fit as they stand. Typed orders may count on the room that selling them would make. */
static void check_site(Model *model, const Entity *plan) {
    const GPtrArray *holdings = ledger_entities(model->ledger, "holding");
    double site = entity_number(plan, "site_kw");
    if (isfinite(site) && !entity_row(plan, "site_load"))
        problems_add(model->problems, model_place(model, plan, "site_kw"),
                     "Some of what is owned or leased has no rated power to set against 'site_kw'. Give each 'it_kw'.");
    for (int month = 1; entity_figure(plan, "kw_room") && month <= model->ledger->last_month; month++) {
        const char *column = text_intern("site_load.%d", month);
        double held = 0, least = entity_number(plan, column);
        for (guint i = 0; i < holdings->len; i++) {
            const Figure *sold = entity_figure(holdings->pdata[i], "sold");
            held += entity_number(holdings->pdata[i], column);
            least -= sold && sold->basis == BASIS_PLANNED ? entity_number(holdings->pdata[i], column) : 0;
        }
        if (fmax(held, least) <= site + 1e-6)
            continue;
        problems_add(model->problems, model_place(model, plan, "site_kw"),
                     "%s already %s %s in %s, and 'site_kw' is %s. Raise the limit, or %s.",
                     held > site ? "The fleet" : "The orders given, with what cannot be sold,",
                     held > site ? "draws" : "draw", model_say(model, held > site ? held : least, UNIT_KW),
                     months_say(model->ledger, month), entity_say(plan, "site_kw"),
                     held > site ? "correct the holdings' 'it_kw' and 'units'" : "order less");
        return;
    }
}

void input_checks_after(Model *model, const Entity *plan) {
    const GPtrArray *orders = ledger_entities(model->ledger, "order"),
                    *supplies = ledger_entities(model->ledger, "supply");
    for (guint i = 0; i < orders->len; i++)
        check_order(model, orders->pdata[i]);
    guint earlier = model->problems->len;
    for (guint i = 0; i < supplies->len && model->problems->len == earlier; i++)
        check_supply(model, plan, supplies->pdata[i]);
    check_site(model, plan);
    if (entity_number(plan, "capex_room") < 0)
        problems_add(model->problems, model_place(model, plan, "budget_capex"),
                     "The orders given already cost %s, and 'budget_capex' is %s. Raise the limit, or order less.",
                     entity_say(plan, "capex"), entity_say(plan, "budget_capex"));
    if (!model->problems->len && isnan(entity_number(plan, "present_cost")))
        problems_add(model->problems, plan->place,
                     "The plan's cost is too large to work out. Check the size of 'gpus', 'growth' and the prices.");
}
