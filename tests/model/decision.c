/* The decision, how sure it is, and what it refuses. */
#include "built.h"

static const char *with(const char *lines) {
    return text_intern("%s%s", DECISION, lines);
}

Test(decision, is_the_least_present_cost) {
    g_autoptr(Built) built = BUILD(DECISION);
    expect_text(built, "decision.recommended", "own");
    expect_figure(built, "option.own.present_cost", 241520);
    expect_figure(built, "decision.margin", 280320 - 241520);
    expect_figure(built, "option.cloud.present_cost", 350400);
    expect_figure(built, "option.cloud.residual_value", 0);
    expect_figure(built, "option.own.break_even_resale", (441520 - 280320) / 400000.0);
    expect_figure(built, "option.own.break_even_capex", (280320 - 41520) / 2.0 / 0.5);
    expect_figure(built, "option.lease.break_even_price", 241520 / (16 * 730 * 12.0));
    expect_figure(built, "option.cloud.break_even_utilisation", 241520 / 700800.0);
    expect_absent(built, "option.lease.break_even_renewal_price");
}

Test(decision, one_price_typed_in_two_ways_is_a_tie) {
    const char *hourly = "accelerator: l4, gpus_per_unit: 6, price: 0.1, per: gpu-hour";
    const char *by_unit = "accelerator: l4, gpus_per_unit: 6, price: 0.6, per: unit-hour";
    for (int swap = 0; swap < 2; swap++) {
        g_autoptr(Built) built = BUILD(text_intern("offers: [{id: a, %s}, {id: b, %s}]\nneed: {gpus: 6}\n",
                                                   swap ? hourly : by_unit, swap ? by_unit : hourly));
        expect_text(built, "decision.recommended", "a");
    }
}

Test(decision, a_fiscal_year_is_named_for_the_year_it_ends_in) {
    g_autoptr(Built) built = BUILD(with("  start: 2027-02\n  fiscal_year_starts: 4\n"));
    expect_figure(built, "year.own.1.fiscal_year", 2027);
    expect_figure(built, "year.own.1.cash", 400000 + 2 * 3460);
    expect_figure(built, "year.own.2.fiscal_year", 2028);
    expect_figure(built, "year.own.2.opex", 10 * 3460);
    expect_figure(built, "year.own.2.depreciation", 400000 / 60.0 * 10);
}

Test(decision, with_nothing_feasible_says_what_blocks_each) {
    g_autoptr(Built) built =
        BUILD(edited(with("  budget_cash: 250k\n  budget_capex: 300k\n  site_kw: 15\n  liquid_cooling: false\n"),
                     "it_kw: 10", "it_kw: 10, cooling: liquid"));
    expect_text(built, "decision.recommended", "none");
    expect_text(built, "option.own.blocker",
                "needs liquid cooling; over the site's power; over the capital budget; over the cash budget");
    expect_contains(findings_of(built, "infeasible", "option.lease"), "$30.3k over the budget of $250k");
    expect_absent(built, "option.own.break_even_resale");
}

Test(decision, no_option_wins_by_saying_less) {
    g_autoptr(Built) built = BUILD_SET(DECISION, "offer.lease.mtbf_gpu_hours=9000", "offer.cloud.mtbf_gpu_hours=4000");
    expect_figure(built, "option.own.mtbf_gpu_hours", 4000);
    expect_contains(findings_of(built, "not-quoted", "option.own"), "no failure rate");
    g_autoptr(Built) quiet = BUILD(edited(
        DECISION, "need:", "- {id: full, kind: buy, accelerator: h100-sxm, capex: 90k, resale: 0, setup: 0}\nneed:"));
    expect_text(quiet, "decision.omitted", "set-up");
    cr_expect_str_eq(cell_of(quiet, "cost_lines", "Set-up, whole fleet", "offer.own").text, "not quoted");
    cr_expect_str_eq(cell_of(quiet, "cost_lines", "Set-up, whole fleet", "offer.full").text, "$0");
}

Test(decision, works_from_stated_speeds) {
    g_autoptr(Built) built =
        BUILD(edited(with("  speeds: {h100-sxm: 1, b200: 2.5}\n"), "h100-sxm, price: 5", "b200, price: 5"));
    expect_figure(built, "option.cloud.present_cost", 350400 / 2.5);
}

Test(decision, the_default_tariff_is_flagged_in_another_currency) {
    g_autoptr(Built) built = BUILD(edited(with("currency: JPY\n"), "electricity_per_kwh: 0.1, ", ""));
    expect_contains(findings_of(built, "missing-input", "assumption"), "US dollars");
    g_autoptr(Built) rented =
        BUILD("currency: EUR\noffers: [{id: a, kind: on-demand, accelerator: h100-sxm, per: gpu-hour, price: 2}]\n");
    expect_contains(findings_of(rented, "missing-input", "assumption"), "US dollars");
}

Test(decision, bad_input_is_refused_with_the_remedy) {
    expect_refused(edited(DECISION, "it_kw: 10", "it_kw: 10, lead_months: 2"), "has a lead time", "'bridge'");
    expect_refused(edited(with("  bridge: cloud\n"), "it_kw: 10", "it_kw: 10, lead_months: 12"), "arrives after 12",
                   "Lengthen 'horizon_months'");
    expect_refused(edited(DECISION, "it_kw: 10", "it_kw: 10, lead_months: 1.5"), "lead_months", "whole");
    expect_refused(with("  bridge: lease\n"), "must be an on-demand offer", "Name one");
    expect_refused(edited(DECISION, "resale: 50%, ", ""), "no resale value", "0 is an answer");
    expect_refused(edited(DECISION, "h100-sxm, price: 5", "b200, price: 5"), "speed of 'cloud' is unknown",
                   "speeds: {b200: RATIO}");
    expect_refused(edited(with("  offers: [cloud]\n  speeds: {h100-sxm: 1}\n"), "h100-sxm, price: 5", "b200, price: 5"),
                   "speed of 'cloud' is unknown", "'runs'");
    expect_refused(edited(DECISION, "horizon_months: 12", "horizon_months: 121"), "horizon_months", "120");
    expect_refused(edited(DECISION, "price: 5", "price: 5, currency: EUR"), "EUR", "fx");
    expect_refused(edited(DECISION, "h100-sxm, price: 5", "A100, price: 5"), "A100", "a100-sxm-80");
    expect_refused(
        with("  runs: [r]\nruns: [{id: r, accelerator: h100-sxm, gpus: 1, model: llama3-8b, tokens_per_s: 1M}]\n"),
        "Run 'r' is impossible", "name another");
    expect_refused("offers: [{id: o, accelerator: gh200-96, capex: 9k, resale: 0, facility_w_per_gpu: 900}]\n"
                   "need: {gpus: 8, site_kw: 1}\n",
                   "'site_kw'", "Give 'it_kw'");
}

Test(decision, idle_time_absorbs_downtime) {
    g_autoptr(Built) idle = BUILD_SET(DECISION, "offer.own.availability=90%");
    expect_figure(idle, "option.own.units", 2);
    g_autoptr(Built) busy = BUILD_SET(DECISION, "offer.own.availability=90%", "need.utilisation=95%");
    expect_figure(busy, "option.own.units", 3);
}

Test(tornado, ranks_what_moves_the_margin) {
    g_autoptr(Built) built = BUILD(DECISION);
    expect_near(cell_of(built, "tornado", "offer.lease.price", "at_low").number, 0.8 * 280320 - 241520, 1e-9);
    expect_near(cell_of(built, "tornado", "offer.lease.price", "at_high").number, 1.2 * 280320 - 241520, 1e-9);
    expect_near(cell_of(built, "tornado", "offer.own.resale", "at_low").number, 38800 - 40000, 1e-9);
    cr_expect_str_eq(series_at(ledger_series(built->ledger, "tornado"), 0, 1).text, "offer.lease.price");
    cr_expect_str_eq(cell_of(built, "tornado", "offer.own.opex_per_month", "reverses").text, "no");
    expect_figure(built, "decision.reversals", 3);
}

Test(scenarios, each_has_its_own_winner) {
    g_autoptr(Built) built = BUILD(with("scenarios:\n"
                                        "- {id: demand-halved, set: {need.utilisation: 25%}}\n"
                                        "- {id: dear, set: {offer.lease.price: 3, offer.own.capex: 210k}}\n"));
    cr_expect_str_eq(cell_of(built, "scenarios", "Demand halved", "winner_id").text, "cloud");
    expect_near(cell_of(built, "scenarios", "Demand halved", "regret").number, 241520 - 175200, 1e-9);
    expect_near(cell_of(built, "scenarios", "Dear", "cost").number, 251520, 1e-9);
    cr_expect_str_eq(cell_of(built, "scenarios", "Dear", "same").text, "yes");
    expect_figure(built, "decision.present_cost", 241520);
    expect_refused(with("scenarios: [{id: s, set: {need.utilization: 25%}}]\n"), "In scenario 's'", "need.utilisation");
}

Test(set, replaces_an_input_or_a_default) {
    g_autoptr(Built) built = BUILD_SET(DECISION, "offer.own.resale=10%", "offer.lease.setup=$5k");
    expect_text(built, "decision.recommended", "lease");
    expect_figure(built, "decision.present_cost", 285320);
}

Test(set, refuses_what_it_cannot_use) {
    static const char *const rows[][2] = {
        {"offer.lease.prise=1", "offer.lease.price"},    {"nothing", "no input figure 'nothing'"},
        {"option.own.present_cost=1", "is worked out"},  {"offer.own.price=2", "no input figure"},
        {"need.utilisation=140%", "need.utilisation: "}, {"offer.lease.price=cheap", "cheap"},
        {"offer.lease.price=", "offer.lease.price: "},   {"offer.lease.price=€2", "is in USD"},
        {"offer.lease.term_months=1.5", "whole"},        {"offer.own.lead_months=3", "'bridge'"}};
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Built) built = BUILD_SET(DECISION, rows[i][0]);
        cr_expect_null(built->ledger, "%s should be refused", rows[i][0]);
        expect_contains(built->errors, rows[i][1]);
    }
}

Test(decision, a_typed_forecast_is_not_a_quote) {
    g_autoptr(Built) built = BUILD(DECISION);
    cr_expect_eq(ledger_figure(built->ledger, "offer.own.resale")->basis, BASIS_STATED);
    cr_expect_eq(ledger_figure(built->ledger, "offer.lease.price")->basis, BASIS_QUOTED);
}

Test(decision, three_decimals_are_decimals_in_a_file_with_decimal_points) {
    g_autoptr(Built) built =
        BUILD("offers: [{id: a, accelerator: l4, price: 0.75, per: gpu-hour, opex_per_month: 131.250}]\n");
    expect_figure(built, "offer.a.running_per_month", 131.25);
}
