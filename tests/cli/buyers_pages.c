/* What the pages tell a buyer agrees with their own charts and tables. Every seller, price and measurement is made up.
 */
#include "base/text.h"
#include "support/support.h"

static const char QUOTE[] = "Vendor: Larkspur Systems Ltd\nValid until: 2027-01-23\n\n"
                            "Description,Qty,Unit price,Amount\n\"Server, 8x H100 SXM\",2,£200000,£400000\n"
                            "VAT 20%,,,£80000\nTotal,,,£480000\n";

/* The text of the PDF, on one line. Interned. */
static const char *pages_of(const Scratch *scratch) {
    g_autoptr(Outcome) built =
        GPUBRIEF("build", scratch->path, "-o", scratch_path(scratch, "out"), "--only", "pdf", "--date", "2027-01-11");
    cr_assert_eq(built->status, 0, "%s", built->err);
    g_autofree char *text = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    g_auto(GStrv) words = g_regex_split_simple("[\\s\u00a0]+", text, 0, 0);
    g_autofree char *line = g_strjoinv(" ", words);
    return intern(line);
}

/* Buying costs £200,000 for the year, and renting £700,800 at full use. */
static const char *request(const char *assumptions, const char *utilisation, const char *more_offers) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "quote.csv", QUOTE);
    scratch_write(scratch, "briefing.yaml",
                  text_intern("template: purchase-request\ncurrency: GBP\n"
                              "inputs: [{path: quote.csv, defaults: {id: own}}]\n"
                              "assumptions: {discount_rate: 0, horizon_months: 12, electricity_per_kwh: 0, %s}\n"
                              "need: {gpus: 16, utilisation: %s}\n"
                              "offers:\n- {id: own, resale: 50%%, colo_per_kw_month: 0}\n"
                              "- {id: cloud, provider: Cloud, accelerator: h100-sxm, price: 5, per: gpu-hour}\n%s",
                              assumptions, utilisation, more_offers));
    return pages_of(scratch);
}

Test(buyers_pages, the_order_is_due_before_the_quote_lapses_and_says_what_tax_it_leaves_out) {
    const char *text = request("", "80%", "");
    expect_contains(text, "At signing By 23 January 2027");
    expect_contains(text, "The quote adds £80,000 of tax");
    expect_contains(text, "The supplier is Larkspur Systems Ltd");
    expect_contains(text, "Larkspur Systems H100 SXM purchase");
    expect_contains(text, "Money is in GBP, before tax.");
    expect_lacks(text, "Nothing is counted");
    expect_lacks(text, "Speed and failures");
    expect_lacks(text, "Goodput");
}

Test(buyers_pages, the_method_owns_to_the_taxes_that_are_counted) {
    const char *text = request("sales_tax: 20%, income_tax: 25%", "80%", "");
    expect_contains(text, "with sales tax and before income tax");
    expect_contains(text, "Sales tax that is not recovered 20%");
    expect_lacks(text, "expect to recover");
}

Test(buyers_pages, a_crossing_far_above_the_planned_utilisation_is_found) {
    const char *text = request("", "10%", ""); /* the two tie at 28.54% */
    expect_contains(text, "purchase wins if utilisation rises to 28.6%");
    expect_lacks(text, "at any utilisation");
}

/* Two units at 5,000, for the 12 months after the horizon. */
Test(buyers_pages, what_a_lease_owes_later_is_not_discounted) {
    const char *text = request("borrowing_rate: 8%", "80%",
                               "- {id: lease, accelerator: h100-sxm, gpus_per_unit: 8, price: 5000, per: unit-month,"
                               " term_months: 24, buyout: 100, capex: 200k, resale: 50%, colo_per_kw_month: 0}\n");
    expect_contains(text, "Another £120k falls due after that, and then the buyout of £200.");
}

Test(buyers_pages, a_load_test_is_in_order_of_load_and_cited_by_the_loads_that_are_used) {
    static const int loads[][3] = {{8, 300, 30}, {32, 900, 50}, {64, 1300, 70}, {128, 1500, 120}};
    g_autoptr(Scratch) scratch = scratch_new();
    for (guint i = 0; i < G_N_ELEMENTS(loads); i++)
        scratch_write(scratch, text_intern("h200/c%d.json", loads[i][0]),
                      text_intern("{\"backend\": \"vllm\", \"model_id\": \"Llama-3.1-70B-FP8\", \"num_prompts\": %d,"
                                  " \"max_concurrency\": %d, \"duration\": 100, \"completed\": %d,"
                                  " \"total_input_tokens\": %d000, \"total_output_tokens\": %d00,"
                                  " \"request_throughput\": %d, \"output_throughput\": %d, \"p99_tpot_ms\": %d}",
                                  loads[i][1], loads[i][0], loads[i][1], loads[i][1], loads[i][1], loads[i][1] / 100,
                                  loads[i][1], loads[i][2]));
    scratch_write(scratch, "briefing.yaml",
                  "inputs: [{path: h200, defaults: {accelerator: h200-sxm, gpus: 2}}]\n"
                  "offers: [{id: cloud, accelerator: h200-sxm, price: 3, per: gpu-hour}]\n"
                  "workloads: [{id: chat, requests_per_minute: 2000, tpot_p99_ms: 60}]\n");
    const char *text = pages_of(scratch);
    expect_contains(text, "whole units. Source: h200/c32.json, /output_throughput; h200/c64.json, /output_throughput.");
    expect_contains(text, "This holds for 4 runs of the folder h200.");
    cr_expect(g_regex_match_simple(" 8 300 .* 32 900 .* 64 1,300 .* 128 1,500 ", text, 0, 0), "%s", text);
}

static const char *node_with_late_steps_of(int late_ms) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) log = g_string_new(NULL);
    for (int step = 1; step <= 40; step++)
        g_string_append_printf(log,
                               " iteration %d/ 40 | consumed samples: %d | elapsed time per iteration (ms): %d.0 |"
                               " global batch size: 8 | lm loss: 9.1E+00 |\n",
                               step, 8 * step, step > 20 ? late_ms : 1000);
    scratch_write(scratch, "train.log", log->str);
    return pages_of(scratch);
}

/* Its spread is under 4%, which alone would pass. */
Test(buyers_pages, a_node_that_slows_as_it_warms_is_a_concern) {
    const char *text = node_with_late_steps_of(1080);
    expect_contains(text, "Steadiness Concern");
    expect_contains(text, "a step takes 8% longer");
    expect_contains(node_with_late_steps_of(1020), "Steadiness Good");
}

static const char *node_with_reasons(const char *mask) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "smi.csv",
                  text_intern("index, power.draw [W], clocks_event_reasons.active\n0, 690 W, 0x4\n1, 690 W, 0x4\n"
                              "0, 690 W, 0x4\n1, 600 W, %s\n",
                              mask));
    scratch_write(scratch, "briefing.yaml",
                  "template: benchmark\n"
                  "runs: [{id: a, accelerator: h100-sxm, gpus: 2, tokens_per_s: 9000, power: smi.csv}]\n"
                  "accept: [{name: No throttling, figure: run.a.slowed_share, at_most: 0}]\n");
    return pages_of(scratch);
}

Test(buyers_pages, heat_fails_a_limit_on_throttling_and_the_power_limit_does_not) {
    const char *hot = node_with_reasons("0x20"), *capped = node_with_reasons("0x4");
    expect_contains(hot, "No throttling at most 0% 25% Fail");
    expect_contains(hot, "At least one GPU was throttled.");
    expect_contains(capped, "No throttling at most 0% 0% Pass");
    expect_contains(capped, "At least one GPU was held at its power limit.");
}

Test(buyers_pages, the_workbook_names_the_chosen_deployment_and_api) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(
        scratch, "briefing.yaml",
        "runs: [{id: a, mode: serving, model: llama3-70b, accelerator: h200-sxm, gpus: 2, tokens_per_s: 1400}]\n"
        "offers: [{id: cloud, name: The cloud, accelerator: h200-sxm, price: 3, per: gpu-hour}]\n"
        "apis: [{id: shop, name: The shop, input_per_mtok: 1, output_per_mtok: 1}]\n"
        "workloads: [{id: chat, requests_per_minute: 2000, input_len: 1000, output_len: 300}]\n");
    g_autoptr(Outcome) built = GPUBRIEF("build", scratch->path, "-o", scratch_path(scratch, "out"), "--only", "xlsx");
    cr_assert_eq(built->status, 0, "%s", built->err);
    g_autoptr(Outcome) summary =
        RUN("unzip", "-p", scratch_path(scratch, "out/briefing.xlsx"), "xl/worksheets/sheet1.xml");
    expect_contains(summary->out, "; The cloud</v>");
    expect_contains(summary->out, "<v>The shop</v>");
}
