/* The capacity plan, on cases that can be worked out by hand. */
#include "built.h"

/* A year with no discounting. Demand is 8 GPUs for half of the hours and 24 for the rest. An hour costs 4 on demand. A
 * reserved unit of 8 GPUs costs 8 * 8,760 * 2.5 = 175,200, and saves 280,320 if always busy, or 140,160 if half so.
 *   nothing   16 * 8,760 * 4          = 560,640
 *   one unit  175,200 + 8 * 8,760 * 4 = 455,520
 * `plan` comes last, so that keys can be added to it. */
static const char PLAN[] =
    "assumptions: {discount_rate: 0, horizon_months: 12}\n"
    "offers:\n"
    "- {id: reserve, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2.5, per: gpu-hour,\n"
    "   term_months: 12, prepay: 25%}\n"
    "- {id: cloud, kind: on-demand, accelerator: h100-sxm, price: 4, per: gpu-hour}\n"
    "plan:\n"
    "  start: 2027-02\n"
    "  gpus: 16\n"
    "  shape: [1, 3]\n"
    "  every_months: 12\n"
    "  burst: cloud\n";

/* It would save 280,320 of burst, and loses its price in a year. */
static const char HOLDING[] = "fleet:\n"
                              "- {id: old, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, units: 1, it_kw: 10,\n"
                              "   until: 2028-01, sell_price: 100k, end_value: 0}\n";

/* 100,000 of its price is used up in a year, and power costs 10 * 0.8 * 1.35 * 8,760 * 0.087 = 8,230.896. */
static const char PURCHASE[] =
    "- {id: own, kind: buy, accelerator: h100-sxm, gpus_per_unit: 8, capex: 200k, resale: 50%,\n"
    "   it_kw: 10, colo_per_kw_month: 0}\nplan:";

static const char *with(const char *text, const char *more) {
    return text_intern("%s%s", text, more);
}

static const char *buying(const char *more) {
    return with(edited(PLAN, "plan:", PURCHASE), more);
}

Test(plan, it_commits_to_the_base_load_and_rents_the_peak) {
    g_autoptr(Built) built = BUILD(PLAN);
    expect_figure(built, "order.reserve.0.units", 1);
    expect_figure(built, "plan.present_cost", 455520);
    expect_figure(built, "plan.baseline_cost", 560640);
    expect_figure(built, "plan.order_value", 175200);
    expect_figure(built, "plan.cash_at_signing", 43800);
    expect_figure(built, "plan.burst_hours.1", 8 * 730);
    expect_figure(built, "plan.coverage", 0.5);
    expect_figure(built, "plan.curve_above", 0.5);
    expect_figure(built, "supply.reserve.pays_from", 0.625);
    expect_figure(built, "plan.gap", 0);
    cr_expect_float_eq(cell_of(built, "order.reserve.0.payments", "monthly", "each").number, 10950, 1e-6);
}

Test(plan, an_order_that_is_set_is_kept_and_its_cost_is_told) {
    g_autoptr(Built) built = BUILD_SET(PLAN, "order.reserve.0.units=3");
    expect_figure(built, "plan.present_cost", 3 * 175200);
    expect_figure(built, "plan.given_cost", 3 * 175200 - 455520);
}

Test(plan, a_holding_is_sold_only_for_more_than_it_saves) {
    g_autoptr(Built) kept = BUILD(with(PLAN, HOLDING));
    expect_figure(kept, "holding.old.sold", 0);
    expect_figure(kept, "order.reserve.0.units", 0);
    g_autoptr(Built) sold = BUILD_SET(with(PLAN, HOLDING), "holding.old.sell_price=170k");
    expect_figure(sold, "holding.old.sold", 1);
    expect_figure(sold, "plan.present_cost", 455520 - 170000);
    expect_figure(sold, "plan.due_at_signing", 43800);
}

Test(plan, an_offer_left_out_has_the_price_at_which_it_ties) {
    g_autoptr(Built) built = BUILD_SET(PLAN, "offer.reserve.price=5");
    expect_text(built, "supply.reserve.left_out", "price");
    expect_figure(built, "supply.reserve.entry_price", 4);
}

/* At 150,000 a unit fits the budget, and costs less than the reservation. */
Test(plan, a_lower_price_can_bring_a_purchase_within_the_budget) {
    g_autoptr(Built) built = BUILD(buying("  budget_capex: 150k\n"));
    expect_figure(built, "supply.own.units", 0);
    expect_figure_within(built, "supply.own.entry_price", 150000, 1000);
    expect_figure(built, "plan.capex_limit_cost", 455520 - 3 * 108230.896);
}

Test(plan, the_site_limits_what_is_bought) {
    g_autoptr(Built) built = BUILD(buying("  site_kw: 25\n"));
    expect_figure(built, "supply.own.units", 2);
    expect_figure(built, "plan.kw_room", 5);
    expect_figure(built, "plan.site_limit_cost", 140160 - 108230.896);
}

Test(plan, sales_tax_and_depreciation_reach_the_order_and_the_accounts) {
    g_autoptr(Built) built = BUILD(edited(buying(""), "horizon_months: 12", "horizon_months: 12, sales_tax: 10%"));
    expect_figure(built, "order.own.0.units", 3);
    expect_figure(built, "plan.order_value", 660000);
    expect_figure(built, "plan.present_cost", 3 * (220000 - 100000 + 8230.896));
    expect_figure(built, "plan_year.1.depreciation", 660000.0 * 11 / 60);
    expect_figure(built, "plan_year.2.expense", 3 * 8230.896 / 12);
}

Test(plan, a_lease_signed_now_has_its_liability) {
    const char *text = edited(edited(PLAN, "prepay: 25%", "prepay: 25%, lease_accounting: ifrs16"),
                              "horizon_months: 12", "horizon_months: 12, borrowing_rate: 0");
    g_autoptr(Built) built = BUILD(text);
    expect_figure(built, "order.reserve.0.lease_liability", 131400);
    expect_figure(built, "plan_year.1.depreciation", 11 * 14600);
    expect_figure(built, "plan_year.1.expense", 0);
}

/* With no demand the unit is a loss of 175,200, against a gain of 105,120 as stated: they tie at a chance of 37.5%. */
Test(plan, a_likely_fall_in_demand_stops_the_order) {
    const char *scenario = "scenarios: [{id: gone, name: Gone, chance: CHANCE, set: {plan.gpus: 0}}]\n";
    g_autoptr(Built) signs = BUILD(with(PLAN, edited(scenario, "CHANCE", "30%")));
    expect_figure(signs, "order.reserve.0.units", 1);
    expect_figure(signs, "plan.expected_cost", 0.7 * 455520 + 0.3 * 175200);
    cr_expect_float_eq(cell_of(signs, "scenarios", "Gone", "regret").number, 175200, 1e-6);
    g_autoptr(Built) waits = BUILD(with(PLAN, edited(scenario, "CHANCE", "40%")));
    expect_figure(waits, "order.reserve.0.units", 0);
    cr_expect_float_eq(cell_of(waits, "scenarios", "As stated", "regret").number, 105120, 1e-6);
}

Test(plan, demand_that_cannot_be_met_is_a_warning_with_its_months) {
    g_autoptr(Built) built =
        BUILD(with(PLAN, "  burst_gpus: 16\n  projects: [{id: p, gpus: 4, from: 2027-05, until: 2027-06}]\n"));
    expect_figure(built, "plan.total_unmet_hours", 2 * 4 * 365);
    expect_contains(findings_of(built, "unmet-demand", "plan"),
                    "warning: Demand is not met in full in May 2027 to Jun 2027");
}

Test(plan, what_a_signer_must_know_is_a_warning) {
    g_autoptr(Built) dear = BUILD(with(PLAN, "  budget_per_year: 400k\n"));
    expect_contains(findings_of(dear, "over-budget", "plan"), "Fiscal 2027");
    g_autoptr(Built) unhoused = BUILD(edited(buying(""), ", colo_per_kw_month: 0", ""));
    expect_contains(findings_of(unhoused, "provisional", "offer.own"), "no cost for housing");
    g_autoptr(Built) late = BUILD(edited(PLAN, "2027-02", "2027-01"));
    expect_contains(findings_of(late, "plan-late", "plan"), "has passed");
    g_autoptr(Built) shortsighted = BUILD(edited(buying(""), "resale: 50%", "resale: 0, resale_months: 12"));
    expect_contains(findings_of(shortsighted, "horizon", "plan"), "warning: Today's decisions depend on the horizon");
}

Test(plan, an_order_that_gains_by_standing_idle_goes_to_its_limit_with_a_warning) {
    g_autoptr(Built) built = BUILD(edited(
        buying(""), "kind: buy", "kind: lease, price: 1k, per: unit-month, term_months: 12, buyout: 1k, max_units: 9"));
    expect_figure(built, "supply.own.units", 9);
    expect_contains(findings_of(built, "windfall", "offer.own"), "even if it stands idle");
}

static double driver(const Built *built, const char *name) {
    return cell_of(built, "change", name, "amount").number;
}

Test(plan, the_change_from_the_last_plan_is_split_by_driver) {
    g_autoptr(Built) before = BUILD(PLAN);
    g_autofree char *json = json_of(before);
    const char *text =
        edited(edited(edited(PLAN, "2027-02", "2027-05"), "gpus: 16", "gpus: 32"), "price: 2.5", "price: 2.25");
    g_autoptr(Built) built = build_with(with(text, edited(HOLDING, "2028-01", "2028-04")), NULL, json);
    cr_assert(built->ledger, "%s", built->errors);
    double unit = 175200;
    cr_expect_float_eq(driver(built, "method"), 0, 1e-6);
    cr_expect_float_eq(driver(built, "time"), 0, 1e-6);
    cr_expect_float_eq(driver(built, "fleet"), 8230.896 - unit, 1e-6);
    cr_expect_float_eq(driver(built, "demand"), 455520, 1e-6);
    cr_expect_float_eq(driver(built, "price"), -0.1 * unit, 1e-6);
    cr_expect_float_eq(driver(built, "scenarios"), 0, 1e-6);
    expect_figure(built, "previous.change", driver(built, "fleet") + 455520 - 0.1 * unit);
}

Test(plan, given_orders_and_sized_projects_can_be_looked_back_on) {
    const char *text = with(
        PLAN, "  orders: [{offer: reserve, month: 0, units: 2}]\n"
              "  projects: [{id: p, workload: w, from: 2027-04}]\n"
              "runs: [{id: r, accelerator: h100-sxm, model: llama3-8b, gpus: 8, seq_len: 8192, tokens_per_s: 6e4}]\n"
              "workloads: [{id: w, tokens: 300B, days: 30}]\n");
    g_autoptr(Built) before = BUILD(text);
    g_autofree char *json = json_of(before);
    g_autoptr(Built) built = build_with(edited(text, "300B", "600B"), NULL, json);
    cr_expect_gt(number_of(built, "previous.change"), 0);
    cr_expect_float_eq(driver(built, "demand"), number_of(built, "previous.change"), 1e-6);
}

Test(plan, a_plan_is_not_set_against_a_need) {
    g_autoptr(Built) before = BUILD(DECISION);
    g_autofree char *json = json_of(before);
    g_autoptr(Built) built = build_with(PLAN, NULL, json);
    expect_absent(built, "previous.change");
    expect_contains(findings_of(built, "missing-input", "previous"), "Only this briefing has a plan");
}

Test(plan, bad_input_is_refused_with_its_remedy) {
    const char *held = with(PLAN, HOLDING);
    expect_refused(edited(PLAN, "  burst: cloud\n", ""), "no 'burst'", "what an hour of waiting costs");
    expect_refused(edited(PLAN, "burst: cloud", "burst: reserve"), "must be an offer of kind on-demand",
                   "Name another");
    expect_refused(edited(held, "buy, accelerator: h100-sxm", "buy, accelerator: b200"),
                   "speed of the holding 'old' is unknown", "speeds: {b200: RATIO}");
    expect_refused(edited(held, "until:", "from: 2028-03, until:"), "ends in Jan 2028, before it starts",
                   "Correct 'from' or 'until'");
    expect_refused(with(PLAN, "  projects: [{id: p, gpus: 4, from: 2027-06, until: 2027-05}]\n"), "before it starts",
                   "Correct");
    expect_refused(edited(held, ", end_value: 0", ""), "To weigh selling 'old'", "'end_value'");
    expect_refused(
        with(PLAN,
             "scenarios: [{id: a, chance: 60%, set: {plan.gpus: 1}}, {id: b, chance: 40%, set: {plan.gpus: 2}}]\n"),
        "come to 100%", "Lower them");
    expect_refused(buying("  site_kw: 99\nscenarios: [{id: a, chance: 10%, set: {plan.site_kw: 1}}]\n"),
                   "but not plan.site_kw", "Take out");
    expect_refused(with(with(PLAN, "  site_kw: 9\n"), HOLDING), "The fleet already draws", "Raise the limit");
    expect_refused(buying("  budget_capex: 1k\n  orders: [{offer: own, month: 0, units: 1}]\n"), "already cost",
                   "Raise the limit");
    expect_refused(with(PLAN, "  orders: [{offer: reserve, month: 5, units: 1}]\n"),
                   "No order can be placed in month 5", "'every_months'");
    expect_refused(with(PLAN, "need: {gpus: 8}\n"), "'need'", "'plan'");
    expect_refused(edited(PLAN, "term_months: 12", "term_months: 16"), "past the horizon", "'worth_after_horizon'");
    expect_refused(edited(PLAN, "prepay: 25%", "mtbf_gpu_hours: 9k"), "has a failure rate", "'job_gpus'");
    expect_refused(edited(PLAN, "[1, 3]", "[0, 0]"), "Every level", "at least one");
}

static const char *with_offers(int count, const char *text) {
    g_autoptr(GString) offers = g_string_new(NULL);
    for (int i = 1; i < count; i++)
        g_string_append_printf(offers, "- {id: r%d, accelerator: h100-sxm, price: 2, per: gpu-hour, term_months: 6}\n",
                               i);
    return edited(text, "plan:", with(offers->str, "plan:"));
}

Test(plan, a_plan_past_a_limit_is_refused) {
    const char *monthly =
        edited(edited(PLAN, "every_months: 12", "every_months: 1"), "horizon_months: 12", "horizon_months: 120");
    expect_refused(with_offers(31, PLAN), "the limit is 30", "Name the likely ones");
    expect_refused(with_offers(4, monthly), "pass the limit of 45000", "Raise 'every_months'");
    expect_refused(with(edited(PLAN, "gpus: 16", "gpus: 16k"), "  growth: 100%\n"), "over 1000000 units",
                   "'growth' is for a month");
    g_autoptr(GString) scenarios = g_string_new("scenarios:\n");
    for (int i = 0; i < 9; i++)
        g_string_append_printf(scenarios, "- {id: s%d, chance: 1%%, set: {plan.gpus: %d}}\n", i, i);
    expect_refused(with(PLAN, scenarios->str), "8 with a 'chance'", "Keep those that matter");
}

Test(plan, what_is_still_owed_on_a_holding_is_cash_whatever_is_decided) {
    const char *text = text_intern("%s%s", PLAN, edited(HOLDING, "until:", "from: 2027-05, balance_due: 70k, until:"));
    g_autoptr(Built) owing = BUILD(text);
    g_autoptr(Built) paid = BUILD_SET(text, "holding.old.balance_due=0");
    expect_figure(owing, "plan.cash.3", number_of(paid, "plan.cash.3") + 70000);
    expect_figure(owing, "plan.present_cost", number_of(paid, "plan.present_cost") + 70000);
    expect_figure(owing, "plan.saving", number_of(paid, "plan.saving"));
}
