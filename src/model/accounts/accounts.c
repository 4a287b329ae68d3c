#include "model/accounts/accounts.h"

#include "model/accounts/books.h"
#include "model/accounts/payback.h"
#include "model/accounts/periods.h"
#include "model/accounts/schedule.h"
#include "model/accounts/tax.h"
#include "model/inputs.h"
#include "model/messages.h"
#include "model/pricing/offers.h"

enum { MOST_IN_DETAIL = 12, LONGEST_SHORT_LEASE_MONTHS = 12 };

static double stated_cost(const Model *model, const Entity *option) {
    return entity_number(model_as_stated(model, option), "present_cost");
}

/* The option named, else the bridge, else the cheapest on-demand option; or NULL. */
static Entity *find_baseline(const Model *model, const GPtrArray *options) {
    const Entity *need = ledger_entity(model->ledger, "need");
    const char *named = entity_text(need, entity_text(need, "baseline") ? "baseline" : "bridge");
    Entity *found = NULL;
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        gboolean is_cheapest_rental = offer_has(entity_link(option, "offer"), OFFER_CAN_BRIDGE) &&
                                      stated_cost(model, option) < (found ? stated_cost(model, found) : INFINITY);
        if (named ? text_is(option->id, named) : is_cheapest_rental)
            found = option;
    }
    return found ? found : ledger_entity(model->ledger, "bridge");
}

/* Of many options, the cheapest get balances, quarters and a payback, as do the two that lead. */
static gboolean is_detailed(const Model *model, const GPtrArray *options, const Entity *option) {
    const Entity *decision = ledger_entity(model->ledger, "decision");
    guint ahead = 0;
    for (guint i = 0; i < options->len; i++)
        ahead += stated_cost(model, options->pdata[i]) < stated_cost(model, option) ||
                 (i < option->index && stated_cost(model, options->pdata[i]) == stated_cost(model, option));
    return option == entity_link(decision, "best") || option == entity_link(decision, "second") ||
           (ahead < MOST_IN_DETAIL && isfinite(stated_cost(model, option)));
}

/* From the order value, which is approved, through what is only forecast, to the present cost. */
static void derive_reconciliation(Entity *option) {
    gboolean is_by_use = offer_kind_of(entity_link(option, "offer"))->payment == PAID_BY_USE;
    derive(option, "forecast_bridge", "sum(bridging[])");
    const Figure *rent = derive_optional(option, "forecast_rent", "sum(%s[])",
                                         is_by_use                      ? "rent"
                                         : entity_row(option, "buyout") ? "buyout"
                                                                        : "renewal");
    derive(option, "forecast_running", "round(cash_in_horizon - order_in_horizon - forecast_bridge%s, 2)",
           rent ? " - forecast_rent" : "");
    derive(option, "after_horizon", "round(total_cash - cash_in_horizon - residual_value, 2)");
    derive(option, "discounting", "round(net_cost - cash_in_horizon - after_horizon, 2)");
}

void accounts_add(Model *model) {
    Entity *decision = ledger_entity(model->ledger, "decision");
    if (!decision)
        return;
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    Entity *baseline = find_baseline(model, options);
    entity_set_link(decision, "baseline", baseline);
    tax_add_allowances(model->ledger);
    for (guint i = 0; i < options->len; i++) {
        Entity *option = options->pdata[i];
        books_derive_charges(option);
        periods_add_years(option);
        tax_derive(option);
        if (!is_detailed(model, options, option))
            continue;
        books_derive_balances(option);
        periods_add_quarters(option);
        schedule_derive(option);
        derive_reconciliation(option);
        if (baseline && baseline != option)
            payback_derive(option, baseline);
    }
}

static void check_order_after_tax(Model *model, const GPtrArray *options) {
    for (guint i = 0; i < options->len; i++) {
        const Entity *option = options->pdata[i], *overtaken = NULL;
        for (guint k = 0; k < options->len; k++) {
            const Entity *other = options->pdata[k];
            double ahead = entity_number(other, "rank_cost");
            if (ahead < entity_number(overtaken ? overtaken : option, "rank_cost") &&
                entity_number(other, "after_tax_cost") > entity_number(option, "after_tax_cost") + 0.005)
                overtaken = other;
        }
        if (option && overtaken)
            model_find(model, "after-tax-order", SEVERITY_WARNING, option, NULL,
                       "After income tax, %s costs less than %s (%s against %s), though before tax it costs more.",
                       option->name, overtaken->name, entity_say(option, "after_tax_cost"),
                       entity_say(overtaken, "after_tax_cost"));
    }
}

void accounts_check(Model *model) {
    const GPtrArray *options = ledger_entities(model->ledger, "option");
    check_order_after_tax(model, options);
    schedule_add_payments(entity_link(ledger_entity(model->ledger, "decision"), "best"));
    for (guint i = 0; i < options->len; i++) {
        const Entity *offer = entity_link(options->pdata[i], "offer");
        if (entity_number(offer, "term_months") > LONGEST_SHORT_LEASE_MONTHS && !entity_text(offer, "lease_accounting"))
            finding_advise(
                model_find(model, "lease-accounting", SEVERITY_NOTE, offer, "term_months",
                           "%s runs for %s, so it may count as a lease in the accounts. It is shown as an expense.",
                           offer->name, entity_say(offer, "term_months")),
                "If finance says that it does, give it 'lease_accounting'.");
    }
}
