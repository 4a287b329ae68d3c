/* Spend, and last quarter against what happened, on made-up bills that can be added up by hand. */
#include "built.h"

#define FOCUS                                                                                                          \
    "ChargePeriodStart,ChargePeriodEnd,BillingCurrency,SubAccountName,ChargeDescription,CommitmentDiscountId,"         \
    "CommitmentDiscountStatus,ConsumedQuantity,BilledCost,EffectiveCost\n"
/* The 720 hours of November. */
#define NOVEMBER "2026-11-01,2026-12-01,"

/* 16 committed GPUs at 2, a quarter of them idle, and 8 on demand at 5. */
#define BILL                                                                                                           \
    FOCUS NOVEMBER "USD,vision,p5.48xlarge,r,Used,1080,0,17280\n" NOVEMBER                                             \
                   "USD,vision,p5.48xlarge,r,Unused,360,0,5760\n" NOVEMBER                                             \
                   "USD,speech,p5.48xlarge,,,720,28800,28800\n" NOVEMBER "USD,speech,Storage,,,1,1000,1000\n"

static const char *with_file(const Scratch *scratch, const char *name, const char *content, const char *text) {
    return text_intern("inputs: [%s]\n%s", scratch_write(scratch, name, content) ? scratch->path : "", text);
}

Test(spend, a_bill_gives_the_cost_of_a_used_hour_and_of_idle_commitments) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Built) built = BUILD(with_file(scratch, "bill.csv", BILL, ""));
    expect_figure(built, "spend.gpu_cost", 51840);
    expect_figure(built, "spend.effective_cost", 52840);
    expect_figure(built, "spend.paid_hours", 24 * 720);
    expect_figure(built, "spend.cost_per_used_hour", 51840.0 / (20 * 720));
    expect_figure(built, "spend.idle_cost", 5760);
    expect_figure(built, "spend_accelerator.h100-sxm.committed_price", 2);
    expect_figure(built, "spend_account.1.gpu_cost", 28800);
    cr_expect_str_eq(name_of(built, "spend_account.1"), "speech");
}

Test(spend, gpus_bear_their_share_of_a_savings_plan_and_of_a_fee) {
    g_autoptr(Built) aws = BUILD("inputs: [" SOURCE_DIR "/tests/fixtures/aws-cur]");
    expect_figure(aws, "spend.idle_cost", 24 + 50 + 8 * 0.75);
    expect_figure(aws, "spend.gpu_cost", 93 + 80);
    g_autoptr(Built) google = BUILD("inputs: [" SOURCE_DIR "/tests/fixtures/gcp-billing]");
    expect_figure(google, "spend.idle_cost", 48 * 2 / 8.0);
    expect_figure(google, "spend_accelerator.h100-sxm.paid_hours", 10);
    expect_figure(google, "spend_accelerator.h100-sxm.gpu_cost", 20 + 9 + 48);
}

Test(spend, another_currency_needs_a_rate) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *text = with_file(scratch, "bill.csv", BILL NOVEMBER "EUR,labs,p5.48xlarge,,,10,400,400\n", "");
    expect_refused(text, "This bill is in EUR", "fx: {EUR: RATE}");
    g_autoptr(Built) built = BUILD(text_intern("%sassumptions: {fx: {EUR: 1.5}}", text));
    expect_figure(built, "spend.gpu_cost", 51840 + 600);
}

#define RESERVATION                                                                                                    \
    "{id: held, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, units: 2, price: 2, per: gpu-hour"

Test(spend, a_reservation_counts_once_and_a_scheduler_says_what_was_used) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *text = with_file(scratch, "jobs.txt",
                                 "JobID|Start|End|AllocTRES\n1|2026-11-01T00:00:00|2026-12-01T00:00:00|gres/gpu=12\n",
                                 "fleet: [" RESERVATION "}]");
    g_autoptr(Built) by_terms = BUILD(text);
    expect_figure(by_terms, "spend.gpu_cost", 16 * 720 * 2);
    expect_figure(by_terms, "spend.idle_cost", 4 * 720 * 2);
    scratch_write(scratch, "bill.csv", BILL);
    g_autoptr(Built) billed = BUILD(text);
    expect_figure(billed, "spend.gpu_cost", 51840);
    expect_figure(billed, "spend.cost_per_used_hour", 51840.0 / (12 * 720));
}

#define OFFERS                                                                                                         \
    "assumptions: {horizon_months: 12, worth_after_horizon: 100%}\n"                                                   \
    "offers:\n"                                                                                                        \
    "  - {id: year, kind: reserved, accelerator: h100-sxm, gpus_per_unit: 8, price: 2, per: gpu-hour, term_months: "   \
    "12}\n"                                                                                                            \
    "  - {id: cloud, kind: on-demand, accelerator: h100-sxm, gpus_per_unit: 8, price: 4, per: gpu-hour}\n"
#define LAST_PLAN                                                                                                      \
    OFFERS "plan: {start: 2026-11, gpus: 18, burst: cloud, every_months: 1,\n"                                         \
           "       orders: [{offer: year, month: 0, units: 2}, {offer: year, month: 3, units: 1}]}\n"
#define THIS_PLAN OFFERS "plan: {start: 2027-02, gpus: 24, burst: cloud}\n"

static Built *build_after(const char *last, const char *text) {
    g_autoptr(Built) before = BUILD(last);
    g_autofree char *json = json_of(before);
    g_autoptr(GString) earlier = g_string_new(json);
    cr_assert(g_string_replace(earlier, "\"date\": \"2027-01-11\"", "\"date\": \"2026-10-12\"", 1));
    return build_with(text, NULL, earlier->str);
}

/* The forecast was 16 GPUs at 2 and 2 at 4, which is 40 an hour. What came was 16 at 2 and 8 at 5, which is 72. */
Test(outturn, the_gap_in_spend_is_split_into_volume_price_and_mix) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Built) built = build_after(LAST_PLAN, with_file(scratch, "bill.csv", BILL, THIS_PLAN));
    expect_figure(built, "outturn.forecast_gpus", 18);
    expect_figure(built, "outturn.actual_gpus", 20);
    expect_figure(built, "outturn.forecast_cost", 40 * 720);
    expect_figure(built, "outturn.gap", 32 * 720);
    expect_figure(built, "outturn.volume", 6 * 40.0 / 18 * 720);
    expect_figure(built, "outturn.price", 8 * 720);
    expect_figure(built, "outturn.mix", (24 - 6 * 40.0 / 18) * 720);
}

Test(outturn, a_need_is_a_forecast_too) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Built) built = build_after(OFFERS "need: {gpus: 16, utilisation: 75%, start: 2026-11}",
                                         with_file(scratch, "bill.csv", BILL, OFFERS "need: {gpus: 16}"));
    expect_figure(built, "outturn.forecast_gpus", 12);
    expect_figure(built, "outturn.forecast_cost", 32 * 720);
    expect_figure(built, "outturn.actual_cost", 72 * 720);
    expect_contains(findings_of(built, "ordered-again", "previous"), "asked for 16 GPUs");
}

static const char *standings(const Built *built) {
    cr_assert_not_null(built->ledger, "%s", built->errors);
    const Series *orders = ledger_series(built->ledger, "previous.orders");
    const char *all = "";
    for (guint row = 0; orders && row < series_rows(orders); row++)
        all = text_intern("%s%s ", all, series_at(orders, row, series_column(orders, "standing")).text);
    return all;
}

Test(outturn, an_order_is_signed_once_the_fleet_has_grown_by_it) {
    const char *const cases[][3] = {
        {"", "", "not-signed due "},
        {"", "fleet: [" RESERVATION "}]", "signed due "},
        {"", "fleet: [{id: a, kind: reserved, accelerator: h100-sxm, units: 8, price: 2, per: gpu-hour}]",
         "part-signed due "},
        {"fleet: [" RESERVATION "}]", "fleet: [" RESERVATION "}]", "not-signed due "},
        {"fleet: [" RESERVATION ", until: 2026-12}]", "fleet: [" RESERVATION "}]", "signed due "}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Built) built =
            build_after(text_intern("%s%s", LAST_PLAN, cases[i][0]), text_intern("%s%s", THIS_PLAN, cases[i][1]));
        cr_expect_str_eq(standings(built), cases[i][2], "case %zu: %s", i, standings(built));
        cr_expect_eq(!*findings_of(built, "ordered-again", "previous"), g_str_has_prefix(cases[i][2], "signed"),
                     "case %zu", i);
    }
}
