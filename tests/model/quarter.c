/* From last quarter's headline to this one's. */
#include "built.h"

/* 50,000 tokens a second make 1,000 hours, at 2: a headline of 2,000. */
static const char JOBS[] = "accelerators: [{id: chip, dense_bf16_tflops: 600}]\n"
                           "models: [{id: m, params: 1B}]\n"
                           "runs: [{id: r, accelerator: chip, model: m, gpus: 1, mfu: 50%}]\n"
                           "offers: [{id: o, accelerator: chip, price: 2, per: gpu-hour}]\n"
                           "workloads: [{id: w, tokens: 180B}]\n";

static char *json_from(const char *text) {
    g_autoptr(Built) built = BUILD(text);
    return json_of(built);
}

static Built *build_after(const char *before, const char *now) {
    g_autofree char *json = json_from(before);
    return build_with(now, NULL, json);
}

static void expect_one_bar(const Built *built, const char *driver, double amount) {
    static const char *const drivers[] = {"method", "catalog", "assumptions", "demand", "speed", "price", "options"};
    for (guint i = 0; i < G_N_ELEMENTS(drivers); i++)
        expect_near(cell_of(built, "change", drivers[i], "amount").number, text_is(drivers[i], driver) ? amount : 0,
                    1e-9);
    expect_figure(built, "previous.change", amount);
}

Test(quarter, one_driver_moves_one_bar) {
    static const struct {
        const char *text, *was, *now, *driver;
        double amount;
    } rows[] = {
        {JOBS, "id: w", "id: w, note: The same", "none", 0},
        {JOBS, "tflops: 600", "tflops: 1200", "catalog", -1000},
        {JOBS, "params: 1B", "params: 2B", "catalog", 2000},
        {JOBS, "180B", "90B", "demand", -1000},
        {JOBS, "180B}", "180B}, {id: more, tokens: 18B}", "demand", 200},
        {JOBS, "50%", "40%", "speed", 500},
        {JOBS, "price: 2", "price: 3", "price", 1000},
        {JOBS, "{id: r,", "{id: fast, accelerator: chip, model: m, gpus: 1, mfu: 80%}, {id: r,", "options", -750},
        {DECISION, "kwh: 0.1", "kwh: 0.2", "assumptions", 2 * 730 * 12},
        {DECISION, "utilisation: 50%", "utilisation: 25%", "demand", 175200 - 241520},
        {DECISION, "200k", "180k", "price", -20000},
        {DECISION, "need:", "- {id: new, accelerator: h100-sxm, price: 1, per: gpu-hour}\nneed:", "options",
         70080 - 241520},
        {DECISION, "need:\n", "need:\n  offers: [lease, cloud]\n", "options", 38800},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Built) built = build_after(rows[i].text, edited(rows[i].text, rows[i].was, rows[i].now));
        expect_one_bar(built, rows[i].driver, rows[i].amount);
    }
}

Test(quarter, a_headline_that_todays_formulas_do_not_give_is_a_change_of_method) {
    g_autofree char *json = json_from(DECISION);
    g_autoptr(Built) built = build_with(
        DECISION, NULL,
        edited(json, "\"decision.present_cost\": {\"value\": 241520", "\"decision.present_cost\": {\"value\": 241000"));
    expect_one_bar(built, "method", 520);
}

Test(quarter, bars_follow_in_order_and_sum_to_the_change) {
    g_autoptr(Built) built =
        build_after(JOBS, edited(edited(edited(JOBS, "180B", "360B"), "50%", "40%"), "price: 2", "price: 1"));
    expect_near(cell_of(built, "change", "demand", "amount").number, 2000, 1e-9);
    expect_near(cell_of(built, "change", "speed", "amount").number, 1000, 1e-9);
    expect_near(cell_of(built, "change", "price", "amount").number, -2500, 1e-9);
    expect_figure(built, "previous.change", 500);
    expect_text(built, "previous.main_driver", "prices and terms");
}

Test(quarter, a_model_that_is_no_longer_used_still_prices_last_quarter) {
    const char *before = edited(edited(JOBS, "model: m,", "model: llama3-8b,"), "models: [{id: m, params: 1B}]\n", "");
    before = edited(before, "600}", "600, memory_gb: 200}");
    g_autoptr(Built) built = build_after(before, edited(before, "llama3-8b", "mistral-7b"));
    expect_one_bar(built, "speed", 2000 * (7.110393856 - 7.504658432));
    cr_expect_str_empty(findings_of(built, "missing-input", "previous"));
}

Test(quarter, lists_what_moved) {
    g_autoptr(Built) built =
        build_after(DECISION, edited(edited(DECISION, "price: 2", "price: 1.5"), "id: cloud", "id: spot"));
    cr_expect_str_eq(cell_of(built, "changes", "Recommendation", "after").text, "H100 SXM 1-year reservation");
    cr_expect_str_eq(cell_of(built, "changes", "Recommendation", "code").text, "recommended");
    cr_expect_str_eq(cell_of(built, "changes", "Offer gone", "kind").text, "offer");
    expect_near(cell_of(built, "changes", "Hourly cost", "change").number, -0.25, 1e-9);
    cr_expect_str_eq(cell_of(built, "changes", "Offer added", "name").text, "H100 SXM on demand");
    cr_expect_str_eq(cell_of(built, "changes", "Offer gone", "name").text, "H100 SXM on demand");
}

Test(quarter, with_no_headline_says_so) {
    g_autoptr(Built) built = build_after(text_intern("%s  budget_cash: 1\n", DECISION), DECISION);
    expect_contains(findings_of(built, "missing-input", "previous"), "Last quarter's briefing has no headline");
    cr_expect_null(ledger_series(built->ledger, "change"));
}

Test(quarter, refuses_a_file_that_it_cannot_use) {
    g_autofree char *json = json_from(DECISION), *in_euros = json_from(text_intern("%scurrency: EUR\n", DECISION));
    const char *const rows[][2] = {
        {"", "not a briefing.json"},
        {"[1, 2]", "not a briefing.json"},
        {"{\"version\": 1, \"name\": \"another program's\"}", "not a briefing.json"},
        {text_intern("%.900s", json), "not a briefing.json"},
        {edited(json, "\"version\": 1", "\"version\": 2"), "Upgrade gpubrief"},
        {in_euros, "again in USD"},
        {edited(json, "\"records\"", "\"other\""), "changed"},
        {edited(json, "[\"horizon_months\", 12]", "[\"horizon_months\", 1e9]"), "changed"},
        {edited(json, "[\"horizon_months\", 12]", "[\"fx.}\", 1]"), "changed"},
        {edited(json, "[\"kind\", \"on-demand\"]", "[\"note\", \"none\"]"), "changed"},
        {edited(json, "\"id\": \"lease\"", "\"id\": \"own\""), "changed"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Built) built = build_with(DECISION, NULL, rows[i][0]);
        cr_expect_null(built->ledger, "row %u should be refused", i);
        expect_contains(built->errors, rows[i][1]);
    }
}
