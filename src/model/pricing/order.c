#include "model/pricing/order.h"

#include "model/inputs.h"
#include "model/pricing/offers.h"

/* The last three are parts of formulas. `fx` and `drift` are empty where they would change nothing. */
typedef struct {
    Entity *entity;
    Entity *offer;
    gboolean is_option;
    const char *placed;
    const char *fx;
    const char *drift;
} Order;

const char *order_placed(const Entity *order) {
    return entity_figure(order, "placed") ? "placed" : "0";
}

gboolean order_is_billed_in_advance(const Entity *order) {
    return entity_is(entity_link(order, "offer"), "billing", "advance");
}

const char *order_sum_of_rows(const Entity *order, const char *rows) {
    g_autoptr(GString) sum = g_string_new(NULL);
    for (guint i = 0; i < order->rows->len; i++) {
        const char *name = ((Row *)order->rows->pdata[i])->column->name;
        if (text_among(name, rows))
            g_string_append_printf(sum, "%s%s", sum->len ? " + " : "", name);
    }
    return intern(sum->str);
}

void order_check_offer(Model *model, const Entity *offer) {
    const char *noun = offer_kind_of(offer)->noun;
    if (offer_ends_owned(offer) && !entity_figure(offer, "resale"))
        problems_add(model->problems, offer->place,
                     "Offer '%s' is a %s with no resale value. Give 'resale', the share of its price that it "
                     "would fetch at the horizon (0 is an answer).",
                     offer->id, noun);
    if (offer_ends_owned(offer) && !entity_figure(offer, "capex"))
        problems_add(model->problems, offer->place,
                     "Offer '%s' has a buyout, so what it is then worth counts. Give 'capex', a unit's price in cash.",
                     offer->id);
    if (offer_has(offer, OFFER_HAS_TERM) && !entity_figure(offer, "term_months"))
        problems_add(model->problems, offer->place, "Offer '%s' is a %s, so it needs 'term_months'.", offer->id, noun);
    if (!entity_figure(offer, "cost_per_gpu_hour"))
        problems_add(model->problems, offer->place,
                     "The running cost of '%s' cannot be worked out without its power. Give 'it_kw'.", offer->id);
}

/* The first month of its rows. Those that a plan sums over all its orders begin at month 0 instead. */
static int first_month(const Order *order) {
    return order->is_option ? 0 : (int)entity_number(order->entity, "placed");
}

#define derive_own_row(order, row, ...)                                                                                \
    derive_months((order)->entity, row, first_month(order), (order)->entity->ledger->last_month, __VA_ARGS__)

static void derive_service(const Order *order) {
    Entity *entity = order->entity;
    derive(entity, "gpus", "units * offer.gpus_per_unit");
    derive(entity, "arrives", "%soffer.lead_months", order->is_option ? "" : "placed + ");
    if (order->is_option)
        derive(entity, "serves_until", "horizon_months");
    else
        derive(entity, "serves_until", "min(arrives + offer.%s, horizon_months)",
               offer_ends_owned(order->offer) ? "life_months" : "term_months");
    derive_own_row(order, "in_service", "if(timeline.month > arrives and timeline.month <= serves_until, 1, 0)");
    const char *fee = order->is_option ? "offer.%s%s" : "if(units > 0, offer.%s%s, 0)";
    derive(entity, "setup", fee, "setup", order->fx);
    derive(entity, "fixed_per_month", fee, "fixed_per_month", order->fx);
    if (*order->drift)
        derive(entity, "price_factor", "(1 + offer.price_change) ^ (placed / 12)");
}

/* A straight line from its price to `resale` at `resale_months`, and then to 0 at the end of its life. It is never
 * worth more than a new one then costs. */
static void derive_resale(const Order *order, const char *price) {
    Entity *entity = order->entity;
    if (!order->is_option)
        derive(order->offer, "resale_months", "max(min(horizon_months - lead_months, life_months), 1)");
    const char *share = "offer.resale";
    if (entity_figure(order->offer, "resale_months")) {
        derive(entity, "age", "max(min(serves_until - arrives, offer.life_months), 0)");
        derive(entity, "share_when_young", "1 - (1 - offer.resale) * age / offer.resale_months");
        derive(entity, "share_when_old",
               "offer.resale * (offer.life_months - age) / max(offer.life_months - offer.resale_months, 1)");
        share =
            derive(entity, "share_left", "if(age <= offer.resale_months, share_when_young, share_when_old)")->column;
    }
    if (entity_figure(order->offer, "price_change")) {
        derive(entity, "share_when_new", "(1 + offer.price_change) ^ ((serves_until - %s) / 12)", order->placed);
        share = text_intern("min(%s, share_when_new)", share);
    }
    derive(entity, "residual_value", "%s * %s", share, price);
}

static void derive_purchase(const Order *order) {
    Entity *entity = order->entity;
    derive(entity, "net_price", "units * offer.capex%s%s", order->fx, order->drift);
    derive(entity, "capex", "net_price * offer.tax_factor");
    derive(entity, "commitment", "setup + capex");
    derive(entity, "sales_tax", "capex - net_price");
    derive(entity, "order_value", "net_price + sales_tax + setup");
    derive(entity, "deposit", "offer.deposit * capex");
    derive_row(entity, "purchase",
               "if(timeline.month = %s, deposit, 0) + if(timeline.month = arrives, capex - deposit, 0)", order->placed);
    derive_resale(order, "net_price");
}

/* A prepayment that is credited last pays for whole months at the end, and for part of the one before them. */
const char *order_derive_owed(Entity *order, const char *prefix, const char *months, const char *rate) {
    const char *unpaid = text_intern("%smonths_unpaid", prefix), *whole = text_intern("%swhole_months", prefix);
    derive(order, unpaid, "max(%s - months_prepaid, 0)", months);
    if (!rate)
        return text_intern("monthly_due * %s", unpaid);
    const char *annuity = text_intern("%sannuity", prefix), *part = text_intern("%spart_month", prefix);
    derive(order, whole, "floor(%s)", unpaid);
    derive(order, annuity, "if(%s > 0, (1 - (1 + %s) ^ -%s) / %s, %s)", rate, rate, whole, rate, whole);
    derive(order, part, "(%s - %s) / (1 + %s) ^ (%s + 1)", unpaid, whole, rate, whole);
    const char *sooner = order_is_billed_in_advance(order) ? text_intern(" * (1 + %s)", rate) : "";
    const char *buyout = text_intern("%sbuyout", prefix);
    gboolean has_buyout =
        derive_optional(order, buyout, "if(%s > 0, buyout_price / (1 + %s) ^ %s, 0)", months, rate, months) != NULL;
    return text_intern("monthly_due * (%s + %s)%s%s%s", annuity, part, sooner, has_buyout ? " + " : "",
                       has_buyout ? buyout : "");
}

static void derive_term_value(const Order *order) {
    Entity *entity = order->entity;
    const char *rate = text_intern("offer.price_per_gpu_hour%s", order->drift);
    if (!order->is_option && entity_figure(order->offer, "renewal_price"))
        rate = text_intern("if(placed >= offer.term_months, offer.renewal_per_gpu_hour, %s)", rate);
    derive(entity, "term_ends", "arrives + offer.term_months");
    derive(entity, "net_charge", "gpus * hours_per_month * %s", rate);
    derive(entity, "monthly_charge", "net_charge * offer.tax_factor");
    derive(entity, "net_price", "net_charge * offer.term_months");
    derive(entity, "term_value", "monthly_charge * offer.term_months");
    derive(entity, "commitment", "setup + term_value");
    derive(entity, "sales_tax", "term_value - net_price");
    derive(entity, "monthly_fees", "units * offer.opex_per_month%s + fixed_per_month", order->fx);
    derive(entity, "term_fees", "monthly_fees * offer.term_months");
    derive(entity, "order_value", "net_price + sales_tax + setup + term_fees");
    derive(entity, "prepaid", "offer.prepay * term_value");
    derive(entity, "months_prepaid", "if(offer.prepay_credit = 'last', offer.prepay * offer.term_months, 0)");
    derive(entity, "monthly_due", "monthly_charge * if(offer.prepay_credit = 'last', 1, 1 - offer.prepay)");
    derive_optional(entity, "buyout_price", "units * offer.buyout%s%s * offer.tax_factor", order->fx, order->drift);
}

/* What a term still costs after the horizon is settled in its last month. A debt on what is owned is discounted. */
static void derive_settlement(const Order *order) {
    Entity *entity = order->entity;
    gboolean is_owned = offer_ends_owned(order->offer);
    derive(entity, "months_after", "max(term_ends - horizon_months, 0)");
    derive(entity, "charges_after", "monthly_charge * months_after");
    derive(entity, "settled", "%s",
           order_derive_owed(entity, "late_", "months_after", is_owned ? "monthly_rate" : NULL));
    derive_own_row(order, "settlement", "if(timeline.month = horizon_months, settled, 0)");
    if (is_owned) {
        derive(entity, "cash_price", "units * offer.capex%s%s", order->fx, order->drift);
        derive_resale(order, "cash_price");
    } else {
        derive(entity, "residual_value", "charges_after * worth_after_horizon");
    }
}

static void derive_term(const Order *order) {
    Entity *entity = order->entity;
    derive_term_value(order);
    derive_own_row(order, "in_term",
                   "timeline.in_horizon * if(timeline.month > arrives and timeline.month <= term_ends, 1, 0)");
    derive_own_row(order, "rent", "in_term * monthly_charge");
    derive_own_row(order, "due",
                   "in_term * monthly_due * max(min(term_ends - timeline.month + 1 - months_prepaid, 1), 0)");
    derive_own_row(order, "prepayment", "if(timeline.month = %s, prepaid, 0) - (rent - due)", order->placed);
    if (offer_ends_owned(order->offer))
        derive_own_row(order, "buyout", "in_term * if(timeline.month = term_ends, buyout_price, 0)");
    else if (order->is_option)
        derive(entity, "renewal_charge", "gpus * hours_per_month * offer.renewal_per_gpu_hour * offer.tax_factor");
    if (entity_figure(entity, "renewal_charge"))
        derive_row(entity, "renewal", "(in_service - in_term) * renewal_charge");
    if (order_is_billed_in_advance(entity))
        derive_own_row(order, "advance", "due[+1] - due%s",
                       entity_row(entity, "renewal") ? " + renewal[+1] - renewal" : "");
    derive_settlement(order);
}

static void derive_rental(const Order *order) {
    Entity *entity = order->entity;
    derive(entity, "commitment", "setup + 0 * units");
    derive(entity, "order_value", "commitment");
    derive(entity, "residual_value", "0 * units");
    derive_own_row(order, "rent", "in_service * usage_per_month");
    if (!order_is_billed_in_advance(entity))
        return;
    derive(entity, "charge_share", "offer.price_per_gpu_hour * offer.tax_factor / offer.cost_per_gpu_hour");
    derive_own_row(order, "due", "rent * charge_share");
    derive_own_row(order, "advance", "due[+1] - due");
}

static void derive_cash(const Order *order) {
    Entity *entity = order->entity;
    if (offer_kind_of(order->offer)->payment != PAID_BY_USE) {
        derive(entity, "running_per_month", "units * offer.running_per_month");
        derive_own_row(order, "running", "in_service * running_per_month%s",
                       entity_figure(order->offer, "escalator") ? " * (1 + offer.escalator) ^ timeline.years_gone"
                                                                : "");
    }
    derive_row(entity, "fleet", "if(timeline.month = %s, setup, %s)", order->placed,
               order->is_option ? "in_service * fixed_per_month" : "0");
    derive_row(
        entity, "cash", "%s",
        order_sum_of_rows(entity, "purchase rent prepayment buyout renewal advance settlement running fleet bridging"));
    derive(entity, "present_cash", "sumproduct(cash[], timeline.discount[])");
    if (order->is_option || !offer_ends_owned(order->offer))
        derive(entity, "present_left", "residual_value * timeline.last_discount");
    else
        derive(entity, "present_left", "residual_value / (1 + monthly_rate) ^ serves_until");
    derive(entity, "net_cost", "present_cash - present_left");
}

void order_derive(Entity *entity, OrderUse use) {
    Entity *offer = entity_link(entity, "offer");
    gboolean drifts = use == ORDER_IN_PLAN && entity_figure(offer, "price_change");
    Order order = {entity,
                   offer,
                   use == ORDER_AS_OPTION,
                   order_placed(entity),
                   offer_fx(offer, "offer."),
                   drifts ? " * price_factor" : ""};
    inputs_default(offer, "setup fixed_per_month lead_months deposit escalator cooling prepay prepay_credit");
    if (offer_ends_owned(offer))
        inputs_default(offer, "life_years");
    if (offer_ends_owned(offer) && (!order.is_option || entity_figure(offer, "resale_months")))
        derive(offer, "life_months", "max(round(12 * life_years, 0), 1)");
    if (offer_has(offer, OFFER_HAS_TERM))
        inputs_default(ledger_entity(entity->ledger, "assumption"), "worth_after_horizon");
    derive_service(&order);
    switch (offer_kind_of(offer)->payment) {
    case PAID_UP_FRONT:
        derive_purchase(&order);
        break;
    case PAID_FOR_TERM:
        derive_term(&order);
        break;
    case PAID_BY_USE:
        derive_rental(&order);
        break;
    }
    derive_cash(&order);
}
