#include "model/decision/options.h"

#include "model/pricing/offers.h"
#include "model/pricing/order.h"

static const Figure *fixed_units(const Entity *option) {
    return entity_figure(ledger_entity(option->ledger, "need"), text_intern("units.%s", option->id));
}

/* Idle time absorbs downtime. An option that makes no progress has no size, and so no costs. Where that comes about
 * only by an edit in the workbook its size is 0 instead, which spares every month's formula a guard, and `viable` rules
 * it out. */
static void derive_size(Entity *option) {
    const char *stalled = entity_number(option, "speed") > 0 ? "0" : "none";
    derive(option, "gpus_needed", "if(speed > 0, max(need.gpus%s, need.gpus * need.utilisation / speed), %s)",
           entity_figure(option, "relative_speed") ? " / relative_speed" : "", stalled);
    if (fixed_units(option))
        derive(option, "units", "if(speed > 0, {%s}, %s)", fixed_units(option)->id, stalled);
    derive(option, "units", "ceil(round(gpus_needed / offer.gpus_per_unit, 9))");
}

/* The bridge pays for the months before delivery, and for any hours that a fixed quantity cannot cover. */
static void derive_bridging(Entity *option, gboolean has_bridge) {
    derive(option, "lead_months", "offer.lead_months");
    if (offer_kind_of(entity_link(option, "offer"))->payment != PAID_BY_USE)
        derive(option, "uncovered",
               "max(round(1 - units * offer.gpus_per_unit * speed / (need.gpus * need.utilisation), 9), 0)");
    gboolean may_fall_short = entity_figure(option, "uncovered") != NULL;
    if (!has_bridge) {
        derive_row(option, "bridging", "0 * timeline.month");
        derive(option, "viable", "if(speed > 0 and lead_months = 0%s, 1, 0)",
               may_fall_short ? " and uncovered = 0" : "");
        return;
    }
    if (may_fall_short)
        derive(option, "top_up", "if(uncovered > 0, uncovered * bridge.usage_per_month, 0)");
    derive_months(option, "bridging", 0, 0, "0 * timeline.month");
    derive_months(option, "bridging", 1, option->ledger->last_month,
                  "timeline.in_horizon * if(timeline.month <= lead_months, bridge.cost_per_month, %s)",
                  may_fall_short ? "top_up" : "0");
    derive(option, "viable",
           "if(speed > 0 and lead_months < horizon_months and (bridge.speed > 0 or lead_months%s = 0), 1, 0)",
           may_fall_short ? " + uncovered" : "");
}

static const char *present(const char *row) {
    return text_intern("sumproduct(%s[], timeline.discount[])", row);
}

/* The parts that the present cost is the sum of. Rent is whatever the others leave, with its prepayment and settlement.
 */
static void derive_parts(Entity *option) {
    static const char *const parts[] = {"present_capital", "present_resale", "present_renewal",
                                        "present_running", "present_fleet",  "present_bridge"};
    const Entity *offer = entity_link(option, "offer");
    if (offer_ends_owned(offer)) {
        derive(option, "present_capital", "%s", present(entity_row(option, "buyout") ? "buyout" : "purchase"));
        derive(option, "present_resale", "-present_left");
    }
    derive_optional(option, "present_renewal", "%s%s", present("renewal"),
                    order_is_billed_in_advance(option) ? " * (1 + monthly_rate)" : "");
    derive_optional(option, "present_running", "%s", present("running"));
    derive(option, "present_fleet", "%s", present("fleet"));
    derive(option, "present_bridge", "%s", present("bridging"));
    g_autoptr(GString) rest = g_string_new("net_cost");
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (entity_figure(option, parts[i]))
            g_string_append_printf(rest, " - %s", parts[i]);
    if (offer_has(offer, OFFER_HAS_PRICE))
        derive(option, "present_rent", "%s", rest->str);
}

static void derive_totals(Entity *option) {
    derive_row(option, "cumulative_cash", "cumulative_cash[-1] + cash");
    derive(option, "cash_at_signing", "cash.0");
    derive(option, "total_cash", "sum(cash[])");
    derive(option, "present_cost", "if(viable = 1, net_cost, none)");
    derive(option, "cost_per_useful_gpu_hour", "present_cost / timeline.useful_hours");
}

void options_derive(Model *model) {
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        derive_size(option);
        derive_bridging(option, ledger_entity(model->ledger, "bridge") != NULL);
        order_derive(option, ORDER_AS_OPTION);
        derive_totals(option);
        derive_parts(option);
    }
}
