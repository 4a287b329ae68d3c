#include "model/decision/decision.h"

#include "model/decision/need.h"
#include "model/inputs.h"
#include "model/pricing/offers.h"

static Payment payment_of(const Entity *option) {
    return offer_kind_of(entity_link(option, "offer"))->payment;
}

static void derive_power(Entity *option) {
    derive_optional(option, "it_kw", "gpus * offer.it_w_per_gpu / 1000");
    derive_optional(option, "facility_kw", "gpus * offer.facility_w_per_gpu / 1000");
    derive_optional(
        option, "energy_kwh", "%s",
        payment_of(option) == PAID_BY_USE
            ? "if(speed > 0, need.useful_hours_per_month / speed * offer.facility_w_per_gpu / 1000 * 12, none)"
            : "facility_kw * hours_per_month * 12");
    derive_optional(option, "households", "energy_kwh / household_kwh");
    derive_optional(option, "tco2e", "energy_kwh * grid_g_per_kwh / 1e6");
}

static void derive_gates(Entity *option) {
    static const char *const rooms[] = {"cash_room", "capex_room", "kw_room"};
    g_autoptr(GString) fails = g_string_new(NULL);
    derive_optional(option, "cash_room", "need.budget_cash - total_cash");
    derive_optional(option, "capex_room", "need.budget_capex - capex");
    if (offer_has(entity_link(option, "offer"), OFFER_IS_HOSTED)) {
        derive_optional(option, "kw_room", "need.site_kw - it_kw");
        if (derive_optional(option, "cooled",
                            "if(offer.cooling = 'liquid' and need.liquid_cooling = 'no', 'no', 'yes')"))
            g_string_append(fails, "cooled = 'no'");
    }
    for (guint i = 0; i < G_N_ELEMENTS(rooms); i++)
        if (entity_figure(option, rooms[i]))
            g_string_append_printf(fails, "%sround(%s, 6) < 0", fails->len ? " or " : "", rooms[i]);
    derive(option, "feasible", "if(known(present_cost), %s, 'no')",
           fails->len ? text_intern("if(%s, 'no', 'yes')", fails->str) : "'yes'");
    derive(option, "eligible_cost", "if(feasible = 'yes', present_cost, none)");
    /* Rounded, so that one price typed in two ways is a tie. */
    derive(option, "rank_cost", "round(eligible_cost, 4)");
    gboolean on_demand = payment_of(option) == PAID_BY_USE;
    derive(option, "committed_cost", "%s", on_demand ? "none" : "eligible_cost");
    derive_optional(option, "present_usage",
                    "if(lead_months > 0, %spresent_bridge * bridge.usage_per_month / bridge.cost_per_month, %s)",
                    on_demand ? "present_rent + " : "", on_demand ? "present_rent" : "0");
    derive_optional(option, "present_usage", "%s", on_demand ? "present_rent" : "present_bridge");
}

/* From the offer's cost at full use to the decision's, one cause at a time. */
static void derive_hourly_steps(Entity *option) {
    derive(option, "hourly_at_full_use", "offer.cost_per_gpu_hour");
    derive(option, "hourly_for_speed", "if(speed > 0, hourly_at_full_use * (1 / speed - 1), none)");
    if (payment_of(option) != PAID_BY_USE)
        derive(option, "hourly_for_idle", "hourly_at_full_use * (gpus / (need.gpus * need.utilisation) - 1 / speed)");
    derive(option, "hourly_for_fleet", "present_fleet / timeline.useful_hours");
    derive(option, "hourly_for_terms",
           "cost_per_useful_gpu_hour - hourly_at_full_use - hourly_for_speed%s - hourly_for_fleet",
           entity_figure(option, "hourly_for_idle") ? " - hourly_for_idle" : "");
}

/* How far what is left in hand moves with `resale`, as a factor. It is 1 where that is stated for the horizon itself.
 */
static const char *resale_weight(Entity *option) {
    return derive_optional(option, "resale_weight",
                           "if(age <= offer.resale_months, age / offer.resale_months, "
                           "(offer.life_months - age) / max(offer.life_months - offer.resale_months, 1))")
               ? " * resale_weight"
               : "";
}

/* Present cost is linear in each of these, so each has a closed form. */
static void derive_break_evens(Entity *option) {
    derive(option, "gap", "present_cost - decision.present_cost");
    derive(option, "gap_share", "gap / decision.present_cost");
    derive(option, "rival_cost", "if(id = decision.recommended, decision.runner_up_cost, decision.present_cost)");
    derive(option, "slack", "rival_cost - present_cost");
    if (payment_of(option) == PAID_FOR_TERM) {
        derive(option, "break_even_price", "offer.price_per_gpu_hour * (1 + slack / (present_rent%s))",
               entity_figure(option, "present_renewal") ? " + present_renewal" : "");
        derive_optional(
            option, "break_even_renewal_price",
            "if(term_ends < horizon_months, offer.renewal_per_gpu_hour * (1 + slack / present_renewal), none)");
        derive(option, "break_even_price_change", "break_even_price / offer.price_per_gpu_hour - 1");
    } else if (payment_of(option) == PAID_UP_FRONT) {
        derive(option, "break_even_resale", "offer.resale - slack / (net_price * timeline.last_discount%s)",
               resale_weight(option));
        derive(option, "break_even_price_change", "slack / (present_capital + present_resale)");
        derive(option, "break_even_capex", "net_price / units * (1 + break_even_price_change)");
    } else {
        derive(option, "break_even_utilisation",
               "need.utilisation * (1 + (decision.committed_cost - present_cost) / (present_usage - "
               "decision.committed_usage))");
        derive(option, "break_even_cost",
               "present_cost + present_usage * (break_even_utilisation / need.utilisation - 1)");
    }
}

static void derive_choice(Entity *decision, const GPtrArray *options) {
    static const char *const carried[] = {"cash_at_signing",          "commitment", "order_value", "total_cash",
                                          "cost_per_useful_gpu_hour", "gpus"};
    entity_set_group(decision, "options", options->pdata[0], options->len);
    derive(decision, "present_cost", "least(options[].eligible_cost)");
    derive(decision, "recommended", "if(known(present_cost), which(options[].rank_cost), 'none')");
    for (guint i = 0; i < G_N_ELEMENTS(carried); i++)
        derive(decision, carried[i], "lookup(recommended, options[].%s)", carried[i]);
    for (guint i = 0; i < options->len; i++)
        derive(options->pdata[i], "other_cost", "if(id = decision.recommended, none, eligible_cost)");
    derive(decision, "runner_up", "which(options[].other_cost)");
    derive(decision, "runner_up_cost", "least(options[].other_cost)");
    derive(decision, "margin", "runner_up_cost - present_cost");
    derive(decision, "margin_share", "margin / present_cost");
    derive(decision, "too_close", "if(margin_share <= 0.03, 'yes', 'no')");
    derive(decision, "committed", "which(options[].committed_cost)");
    derive(decision, "committed_cost", "least(options[].committed_cost)");
    derive(decision, "committed_usage", "lookup(committed, options[].present_usage)");
    entity_link_chosen(decision, "best", "option", "recommended");
    entity_link_chosen(decision, "second", "option", "runner_up");
    entity_link_chosen(decision, "best_committed", "option", "committed");
}

void decision_add(Model *model) {
    if (!need_add(model))
        return;
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    for (guint i = 0; i < options->len; i++) {
        derive_power(options->pdata[i]);
        derive_gates(options->pdata[i]);
        derive_hourly_steps(options->pdata[i]);
    }
    Entity *decision = ledger_add_entity(model->ledger, "decision", NULL, NULL);
    derive_choice(decision, options);
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        derive_break_evens(option);
        entity_set_link(option, "rival",
                        entity_link(decision, option == entity_link(decision, "best") ? "second" : "best"));
    }
}
