/* Answers that would be unfair without a warning. */
#include "built.h"

static const char *with(const char *lines) {
    return text_intern("%s%s", DECISION, lines);
}

static const char *housed(const char *text) {
    return edited(text, "it_kw: 10", "it_kw: 10, colo_per_kw_month: 0");
}

Test(fairness, a_purchase_with_no_hosting_cost_is_provisional) {
    g_autoptr(Built) bare = BUILD(DECISION);
    expect_contains(findings_of(bare, "provisional", "option.own"), "no cost is counted for housing");
    g_autoptr(Built) stated = BUILD(housed(DECISION));
    cr_expect_str_empty(findings_of(stated, "provisional", "option.own"));
}

static const char *two_vendors(double silent_price) {
    const char *terms = "kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, per: gpu-hour, term_months: 36";
    return text_intern("offers:\n- {id: silent, %s, price: %g}\n- {id: candid, %s, price: 2, lead_months: 3}\n"
                       "- {id: cloud, kind: on-demand, accelerator: h100-sxm, per: gpu-hour, price: 5}\n"
                       "need: {gpus: 64, bridge: cloud}\n",
                       terms, silent_price, terms);
}

Test(fairness, a_winner_is_tried_with_the_lead_time_that_it_leaves_out) {
    g_autoptr(Built) close = BUILD(two_vendors(2.1));
    expect_text(close, "decision.recommended", "silent");
    expect_contains(findings_of(close, "provisional", "option.silent"), "states no lead time");
    g_autoptr(Built) clear = BUILD(two_vendors(1.9));
    cr_expect_str_empty(findings_of(clear, "provisional", "option.silent"));
}

Test(fairness, a_loser_is_tried_without_the_failure_rate_that_it_borrowed) {
    const char *terms = "kind: on-demand, accelerator: h100-sxm, per: gpu-hour";
    g_autoptr(Built) built = BUILD(text_intern(
        "offers: [{id: frank, %s, price: 2, mtbf_gpu_hours: 20k}, {id: quiet, %s, price: 2.05}]\nneed: {gpus: 4096}\n",
        terms, terms));
    expect_contains(findings_of(built, "provisional", "option.frank"), "loses only because");
}

Test(fairness, a_doubtful_reading_never_wins_unremarked) {
    g_autoptr(Built) built = BUILD(edited(DECISION, "it_kw: 10", "it_kw: 10, doubtful: true"));
    expect_contains(findings_of(built, "provisional", "option.own"), "may have been misread");
    cr_expect(findings_find(built->ledger->findings, "provisional", NULL)->is_caution);
}

Test(fairness, a_term_that_outlasts_the_horizon_says_what_would_tie) {
    g_autoptr(Built) built =
        BUILD(edited(edited(DECISION, "term_months: 12", "term_months: 60"), "price: 2,", "price: 1,"));
    expect_text(built, "decision.recommended", "lease");
    /* 48 months at 11,680 must lose 241,520 - 140,160 of their worth. */
    expect_contains(findings_of(built, "outlasts-horizon", "option.lease"), "It loses if they are worth 81.9%");
}

Test(fairness, a_slip_of_a_thousand_is_implausible) {
    static const char *const slips[][2] = {{"offer.own.capex=200", "offer.own"},
                                           {"offer.lease.price=2000", "offer.lease"},
                                           {"assumption.electricity_per_kwh=87", "assumption"}};
    g_autoptr(Built) sound = BUILD(DECISION);
    cr_expect_null(findings_find(sound->ledger->findings, "implausible", NULL));
    for (guint i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Built) built = BUILD_SET(DECISION, slips[i][0]);
        expect_contains(findings_of(built, "implausible", slips[i][1]), "to be real");
    }
}

Test(fairness, an_order_rounded_far_up_gives_the_cost_of_one_unit_fewer) {
    g_autoptr(Built) built = BUILD_SET(with("  bridge: cloud\n"), "need.gpus=17");
    expect_contains(findings_of(built, "rounded-up", "option.own"), "units: {own: 2}");
}

Test(fairness, hours_that_a_fixed_quantity_cannot_cover_are_rented) {
    g_autoptr(Built) built = BUILD_SET(with("  bridge: cloud\n  units: {lease: 1}\n"), "need.utilisation=100%");
    expect_figure(built, "option.lease.units", 1);
    expect_figure(built, "option.lease.present_cost", 8 * 730 * 12 * (2 + 5));
}

Test(fairness, regret_lets_a_reservation_lapse_at_renewal) {
    const char *text = edited(with("  offers: [lease, cloud]\nscenarios: [{id: idle, set: {need.utilisation: 10%}}]\n"),
                              "term_months: 12", "term_months: 6");
    g_autoptr(Built) built = BUILD(text);
    expect_text(built, "decision.recommended", "lease");
    expect_near(cell_of(built, "scenarios", "Idle", "regret").number, 6 * 730 * (16 * 2 - 1.6 * 5), 1e-9);
}

Test(fairness, cost_lines_compare_by_kind) {
    const char *own = "capex: {server: 150k, network_and_storage: 50k}";
    const char *rival = "- {id: b, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, resale: 0,\n"
                        "   capex: {hgx-node: 160k, infiniband-switches: 30k, nvme-drives: 20k}}\nneed:";
    g_autoptr(Built) built = BUILD(edited(edited(DECISION, "capex: 200k", own), "need:", rival));
    cr_expect_str_eq(cell_of(built, "cost_lines", "of which network", "offer.own").text, "$50,000");
    cr_expect_str_eq(cell_of(built, "cost_lines", "of which network", "offer.b").text, "$30,000");
    cr_expect_str_eq(cell_of(built, "cost_lines", "of which storage", "offer.own").text, "included");
    expect_absent(built, "decision.omitted");
}
