#include "model/accounts/books.h"

#include "model/inputs.h"
#include "model/pricing/offers.h"
#include "model/pricing/order.h"

#define AT_HORIZON "sumif(timeline.month[], horizon_months, %s[])"

static const char *lease_standard(const Entity *order) {
    return entity_text(entity_link(order, "offer"), "lease_accounting");
}

/* Its rent becomes depreciation and interest. Under an operating lease it stays one level cost. */
static gboolean is_capitalised(const Entity *order) {
    return text_among(lease_standard(order), "ifrs16 asc842-finance");
}

void books_check_offer(Model *model, const Entity *offer) {
    Place place = model_place(model, offer, "lease_accounting");
    if (entity_text(offer, "lease_accounting") && !ledger_figure(model->ledger, "assumption.borrowing_rate"))
        problems_add(
            model->problems, place,
            "Offer '%s' has 'lease_accounting', and its liability is discounted at the rate at which you borrow. "
            "Give 'borrowing_rate' under 'assumptions'.",
            offer->id);
    if (entity_is(offer, "lease_accounting", "asc842-operating") && offer_ends_owned(offer))
        problems_add(model->problems, place,
                     "Offer '%s' has a buyout, and a lease that ends in ownership is not an operating lease. Use "
                     "asc842-finance, or take out 'buyout'.",
                     offer->id);
}

/* Billed in advance, the first charge is paid as the lease begins, so it is part of the asset and not of the debt. */
static void derive_lease(Entity *order) {
    gboolean in_advance = order_is_billed_in_advance(order);
    derive(ledger_entity(order->ledger, "assumption"), "monthly_borrowing_rate", "borrowing_rate / 12");
    const char *owed = order_derive_owed(order, "lease_", "offer.term_months", "monthly_borrowing_rate");
    if (in_advance)
        derive(order, "first_due", "sumif(timeline.month[], arrives + 1, due[])");
    derive(order, "lease_liability", "%s%s", owed, in_advance ? " - first_due" : "");
    derive(order, "right_of_use_asset", "lease_liability + prepaid%s", in_advance ? " + first_due" : "");
    derive_row(order, "lease_payment", "in_term * %s%s", in_advance ? "due[+1]" : "due",
               entity_row(order, "buyout") ? " + buyout" : "");
    derive_row(order, "liability",
               "if(timeline.month = arrives, lease_liability, in_term * (liability[-1] * (1 + monthly_borrowing_rate) "
               "- lease_payment))");
    derive_row(order, is_capitalised(order) ? "interest" : "accretion",
               "in_term * liability[-1] * monthly_borrowing_rate");
}

/* What is depreciated: a purchase, the right to use what is leased, or a buyout once it is paid. */
static void derive_asset(Entity *order) {
    gboolean is_owned = offer_ends_owned(entity_link(order, "offer"));
    if (entity_figure(order, "capex") || is_capitalised(order)) {
        derive(order, "asset_cost", "%s", is_capitalised(order) ? "right_of_use_asset" : "capex");
        derive(order, "asset_from", "arrives");
        derive(order, "asset_months", "%s", is_owned ? "12 * offer.life_years" : "offer.term_months");
    } else if (is_owned) {
        derive(order, "asset_cost", "buyout_price");
        derive(order, "asset_from", "term_ends");
        derive(order, "asset_months", "max(12 * offer.life_years - offer.term_months, 1)");
    } else {
        return;
    }
    derive_row(order, "asset_age", "max(min(min(timeline.month, horizon_months) - asset_from, asset_months), 0)");
    derive_row(order, "depreciation", "asset_cost * (asset_age - asset_age[-1]) / asset_months");
}

void books_derive_charges(Entity *order) {
    if (lease_standard(order))
        derive_lease(order);
    derive_row(order, "expense", "%s",
               order_sum_of_rows(order, is_capitalised(order) ? "renewal running fleet bridging"
                                                              : "rent renewal running fleet bridging"));
    derive_asset(order);
    derive_optional(order, "disposal_loss", "capex - sum(depreciation[]) - residual_value");
}

/* What has been paid and not yet used: a deposit, a prepayment, or next month's charge. */
static void derive_prepaid(Entity *order) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const char *signed_for = text_intern("timeline.month >= %s", order_placed(order));
    if (entity_figure(order, "deposit") || lease_standard(order)) {
        g_ptr_array_add(parts, (char *)text_intern("if(%s and timeline.month < arrives, %s, 0)", signed_for,
                                                   lease_standard(order) ? "prepaid" : "deposit"));
    } else if (entity_figure(order, "prepaid")) {
        derive_row(order, "months_left", "if(%s, max(min(term_ends - timeline.month, offer.term_months), 0), 0)",
                   signed_for);
        g_ptr_array_add(parts, "monthly_charge * months_left - monthly_due * max(months_left - months_prepaid, 0)");
    }
    if (order_is_billed_in_advance(order) && !lease_standard(order))
        g_ptr_array_add(parts, "due[+1]");
    if (order_is_billed_in_advance(order) && entity_row(order, "renewal"))
        g_ptr_array_add(parts, "renewal[+1]");
    g_ptr_array_add(parts, NULL);
    g_autofree char *sum = g_strjoinv(" + ", (char **)parts->pdata);
    if (*sum)
        derive_row(order, "prepaid_balance", "timeline.in_horizon * (%s)", sum);
}

void books_derive_balances(Entity *order) {
    derive_prepaid(order);
    if (entity_figure(order, "disposal_loss"))
        derive_row(order, "loss", "if(timeline.month = horizon_months, disposal_loss, 0)");
    if (entity_row(order, "depreciation"))
        derive_row(
            order, "book_value",
            "timeline.in_horizon * if(timeline.month >= asset_from, asset_cost * (1 - asset_age / asset_months), 0)%s",
            entity_row(order, "loss") ? " - loss" : "");
    else if (entity_row(order, "accretion"))
        derive_row(order, "book_value",
                   "if(timeline.month = arrives, right_of_use_asset, in_term * (book_value[-1] - rent + accretion))");
    derive_row(order, "charged", "%s", order_sum_of_rows(order, "expense depreciation interest loss"));
    const char *assets = order_sum_of_rows(order, "prepaid_balance book_value");
    if (*assets) {
        derive_row(order, "net_assets", "%s%s", assets, entity_row(order, "liability") ? " - liability" : "");
        derive(order, "closing_net_assets", AT_HORIZON, "net_assets");
    }
    derive(order, "cash_in_horizon", "sum(cash[])%s", entity_figure(order, "settled") ? " - settled" : "");
    derive(order, "total_charged", "sum(charged[])");
    derive(order, "unexplained", "round(cash_in_horizon - total_charged%s, 2)", *assets ? " - closing_net_assets" : "");
}
