/* The order schedule and the accounts, on cases that can be worked out by hand. tests/oracle covers the rest. */
#include "built.h"

#include "model/messages.h"

static const char *reserved(const char *terms, const char *assumptions) {
    return text_intern(
        "assumptions: {discount_rate: 0, horizon_months: 12, %s}\n"
        "offers:\n"
        "- {id: a, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 10000, per: unit-month, %s}\n"
        "- {id: cloud, kind: on-demand, accelerator: h100-sxm, price: 5, per: gpu-hour}\n"
        "need: {gpus: 16, start: 2027-02, bridge: cloud}\n",
        assumptions, terms);
}

static double paid_in_all(const Built *built) {
    const Series *payments = ledger_series(built->ledger, "option.a.payments");
    double sum = 0;
    for (guint row = 0; row < series_rows(payments); row++)
        sum += series_at(payments, row, (guint)series_column(payments, "total")).number;
    return sum;
}

Test(accounts, the_order_value_has_fees_and_sales_tax) {
    g_autoptr(Built) built = BUILD(reserved(
        "term_months: 12, prepay: 25%, setup: 5k, opex_per_month: 100, fixed_per_month: 1k", "sales_tax: 10%"));
    expect_figure(built, "option.a.order_value", 240000 * 1.1 + 5000 + 12 * 1200);
    expect_figure(built, "option.a.commitment", 240000 * 1.1 + 5000);
    expect_near(cell_of(built, "option.a.payments", "signing", "total").number, 66000 + 5000, 1e-9);
    expect_near(cell_of(built, "option.a.payments", "monthly", "each").number, 16500 + 1200, 1e-9);
}

Test(accounts, the_payments_come_to_the_order_value) {
    static const char *const terms[] = {
        "term_months: 6", "term_months: 36, lead_months: 2, prepay: 30%, prepay_credit: last",
        "term_months: 36, billing: advance, fixed_per_month: 1k", "term_months: 12, billing: advance, prepay: 10%"};
    for (guint i = 0; i < G_N_ELEMENTS(terms); i++) {
        g_autoptr(Built) built = BUILD(reserved(terms[i], "sales_tax: 8%"));
        expect_near(paid_in_all(built), number_of(built, "option.a.order_value"), 1e-8);
    }
}

Test(accounts, notice_is_due_before_the_term_ends) {
    g_autoptr(Built) built = BUILD(reserved("term_months: 12, lead_months: 1, notice_days: 60", "pue: 1.3"));
    const Entity *option = ledger_entity(built->ledger, "option.a");
    cr_expect_str_eq(entity_say(option, "service_date"), "1 March 2027");
    cr_expect_str_eq(entity_say(option, "end_date"), "29 February 2028");
    cr_expect_str_eq(entity_say(option, "notice_date"), "31 December 2027");
}

Test(accounts, a_lease_that_ends_in_ownership_balances) {
    const char *text = edited(reserved("term_months: 9, buyout: 40k, capex: 110k, resale: 60%, prepay: 10%, "
                                       "lease_accounting: asc842-finance",
                                       "borrowing_rate: 0"),
                              "kind: reserved", "kind: lease");
    g_autoptr(Built) built = BUILD(text);
    expect_figure(built, "option.a.lease_liability", 0.9 * 180000 + 80000);
    expect_figure(built, "option.a.right_of_use_asset", 180000 + 80000);
    expect_figure(built, "option.a.residual_value", 0.6 * 220000);
    expect_figure(built, "option.a.unexplained", 0);
}

Test(accounts, a_long_term_with_no_standard_gets_a_note) {
    g_autoptr(Built) built = BUILD(reserved("term_months: 24", "pue: 1.3"));
    expect_contains(findings_of(built, "lease-accounting", "offer.a"), "may count as a lease");
    expect_absent(built, "option.a.lease_liability");
}

Test(accounts, bad_input_is_refused_with_the_remedy) {
    expect_refused(reserved("term_months: 12", "income_tax: 21"), "income_tax", "%");
    expect_refused(reserved("term_months: 12", "sales_tax: -5%"), "sales_tax", "0");
    expect_refused(reserved("term_months: 24, lease_accounting: ifrs16", "pue: 1.3"), "lease_accounting",
                   "Give 'borrowing_rate'");
    expect_refused(reserved("term_months: 12", "tax_depreciation: macrs-7"), "macrs-7", "macrs-5");
    expect_refused(edited(reserved("term_months: 12", "pue: 1.3"), "bridge: cloud", "offers: [a], baseline: cloud"),
                   "not one of its options", "Use one of: a");
}
