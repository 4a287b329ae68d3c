/* What the ledger says about where a figure comes from. */
#include "built.h"

#include "ledger/contributors.h"

Test(provenance, a_forecast_in_an_offer_is_not_quoted) {
    g_autoptr(Built) built = BUILD("offers:\n"
                                   "- {id: own, kind: buy, accelerator: l4, capex: 9000, resale: 10%, life_years: 4,\n"
                                   "   escalator: 3%, mtbf_gpu_hours: 50000}\n"
                                   "- {id: rent, kind: reserved, accelerator: l4, price: 0.5, per: gpu-hour,\n"
                                   "   term_months: 12, renewal_price: 0.4}\n");
    static const char *const forecasts[] = {"offer.own.resale", "offer.own.life_years", "offer.own.escalator",
                                            "offer.own.mtbf_gpu_hours", "offer.rent.renewal_price"};
    cr_assert_not_null(built->ledger, "%s", built->errors);
    for (guint i = 0; i < G_N_ELEMENTS(forecasts); i++)
        cr_expect_eq(ledger_figure(built->ledger, forecasts[i])->basis, BASIS_STATED, "%s", forecasts[i]);
    cr_expect_eq(ledger_figure(built->ledger, "offer.own.capex")->basis, BASIS_QUOTED);
    cr_expect_eq(ledger_figure(built->ledger, "offer.rent.price")->basis, BASIS_QUOTED);
}

Test(provenance, a_quarter_is_made_of_its_own_months) {
    g_autoptr(Built) built = BUILD(DECISION);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    figure_contributors(ledger_figure(built->ledger, "quarter.own.2.cash"), parts);
    g_autoptr(GString) months = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++)
        if (g_str_has_prefix(((Figure *)parts->pdata[i])->id, "option.own.cash."))
            g_string_append_printf(months, "%d ", ((Figure *)parts->pdata[i])->month);
    cr_expect_str_eq(months->str, "3 4 5 "); /* April to June, where month 1 is February */
}
