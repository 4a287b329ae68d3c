/* The built-in templates say what is true of a briefing, and use only names that a user's template could. */
#include "base/text.h"
#include "support/support.h"

#define ON_DEMAND(id, price)                                                                                           \
    "  - {id: " id ", name: Rental " id ", kind: on-demand, accelerator: h100-sxm, per: gpu-hour, price: " price "}\n"
#define RUN_AT(id, accelerator, rate)                                                                                  \
    "  - {id: " id ", name: Run " id ", accelerator: " accelerator ", model: llama3-8b, gpus: 8, seq_len: 8192, "      \
    "tokens_per_s: " rate "}\n"

/* The PDF's text on one line. All prices and speeds here are made up. */
static char *pdf_of(const Scratch *scratch, const char *briefing) {
    const char *path = scratch_write(scratch, "briefing.yaml", briefing);
    output_of(GPUBRIEF("build", path, "-o", scratch_path(scratch, "out"), "--only", "pdf"));
    return pdf_text(scratch_path(scratch, "out/briefing.pdf"));
}

static char *text_of(const char *briefing) {
    g_autoptr(Scratch) scratch = scratch_new();
    return pdf_of(scratch, briefing);
}

static char *request_with(const char *offers, const char *need) {
    g_autofree char *briefing = g_strdup_printf("template: purchase-request\noffers:\n%sneed: {%s}\n", offers, need);
    return text_of(briefing);
}

Test(templates, a_call_is_close_only_within_three_per_cent) {
    g_autofree char *close = request_with(ON_DEMAND("a", "2") ON_DEMAND("b", "2.04"), "gpus: 10");
    expect_contains(close, "at a forecast $526k over 36 months"); /* 10 x 730 x 36 x $2 */
    expect_contains(close, "on demand (Rental a)");
    expect_contains(close, "too close to call");
    expect_contains(close, "(2%) more");
    g_autofree char *clear = request_with(ON_DEMAND("a", "2") ON_DEMAND("b", "2.5"), "gpus: 10");
    expect_lacks(clear, "too close to call");
    expect_contains(clear, "Costs 25% more");
    g_autofree char *tie = request_with(ON_DEMAND("a", "2") ON_DEMAND("b", "2"), "gpus: 10");
    expect_contains(tie, "Rental b costs the same");
    expect_lacks(tie, "has the lowest");
}

Test(templates, nothing_feasible_asks_for_nothing) {
    g_autofree char *text = request_with(ON_DEMAND("a", "2"), "gpus: 10, budget_cash: 1000");
    expect_contains(text, "No option is feasible");
    expect_contains(text, "over the cash budget");
    expect_lacks(text, "We ask for");
    expect_lacks(text, "n/a");
}

Test(templates, a_break_even_out_of_range_is_put_in_words) {
    g_autofree char *text =
        request_with(ON_DEMAND("a", "2") "  - {id: b, name: Lease, kind: reserved, accelerator: "
                                         "h100-sxm, per: gpu-hour, price: 1, term_months: 36, setup: 9M}\n",
                     "gpus: 10");
    expect_contains(text, "Price to win");
    expect_contains(text, " none ");
    expect_contains(text, "at any utilisation");
}

Test(templates, a_loss_is_never_a_negative_saving_and_an_error_never_a_headline) {
    g_autofree char *text =
        text_of("template: quarterly\nruns:\n" RUN_AT("a", "h100-sxm", "50000") RUN_AT("b", "b200", "80000")
                    RUN_AT("c", "b200", "9M") "offers:\n" ON_DEMAND(
                        "a", "2") "  - {id: b, kind: on-demand, accelerator: b200, per: gpu-hour, price: 4}\n"
                                  "comparisons: [{id: x, base: {run: a, offer: a}, other: {run: b, offer: b}}]\n");
    expect_contains(text, "B200 does not earn its price");
    expect_contains(text, "the same work costs 25% more"); /* twice the price for 1.6 times the speed */
    expect_contains(text, "One run cannot be true");
    expect_contains(text, "Run c (error)");
    expect_contains(text, "The best is Run a");
}

/* A user's files have every name checked against the manual, in every branch. */
Test(templates, a_copy_to_edit_gives_the_same_document) {
    const char *const names[] = {"quarterly", "benchmark", "purchase-request"};
    const char *rest = "date: 2027-01-11\nneed: {gpus: 8}\noffers:\n" ON_DEMAND("a", "2");
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        output_of(GPUBRIEF("init", scratch->path, "--template", names[i]));
        output_of(RUN("cp", "-r", "charts", scratch_path(scratch, "mine")));
        g_autofree char *own = pdf_of(scratch, text_intern("%stemplate: %s.xml\ncharts: mine\n", rest, names[i]));
        /* A theme that changes nothing stands for the template among the sources, so both are as long. */
        scratch_write(scratch, "theme.xml", "<theme version='1'/>");
        g_autofree char *built_in = pdf_of(scratch, text_intern("%stemplate: %s\ntheme: theme.xml\n", rest, names[i]));
        cr_assert(contains(own, "Sources The figures") && contains(built_in, "Sources The figures"));
        *strstr(own, "Sources The figures") = *strstr(built_in, "Sources The figures") = '\0';
        cr_expect_str_eq(own, built_in);
    }
}

#define LEASE(id, price)                                                                                               \
    "  - {id: " id ", name: Lease " id ", kind: reserved, accelerator: h100-sxm, per: gpu-hour, term_months: 36, "     \
    "price: " price "}\n"
#define SERVER(id, capex, more)                                                                                        \
    "  - {id: " id ", name: Server " id ", accelerator: h100-sxm, gpus_per_unit: 8, resale: 0.1, capex: " capex more   \
    "}\n"

Test(templates, the_signed_page_gives_the_exact_order_and_its_bridge) {
    g_autofree char *text = request_with(SERVER("a", "123456", ", lead_months: 2, setup: 1001") ON_DEMAND("b", "5"),
                                         "gpus: 8, start: 2027-02, bridge: b, why: The cluster is full.");
    expect_contains(text, "Order value $124,457.00");
    char *rest = strstr(text, "Page 1 of");
    cr_assert(rest);
    *rest = '\0';
    expect_contains(text, "an order for $124,457, to buy 8 H100 SXM GPUs");
    expect_contains(text, "for delivery by 31 March 2027");
    expect_contains(text, "Why. The cluster is full.");
    expect_contains(text, "(Rental b), at a forecast $58.4k outside this order"); /* 8 x 730 x 2 x $5 */
    expect_contains(text, "no cost is counted for housing");
    expect_lacks(text, "colo_per_kw_month");
}

Test(templates, the_appendix_can_be_left_off_and_its_notes_stay) {
    const char *briefing = "template: purchase-request\nneed: {gpus: 8}\nnotes: [{section: speed, text: Ours.}]\n"
                           "runs:\n" RUN_AT("r", "h100-sxm", "60k") "offers:\n" ON_DEMAND("a", "2");
    g_autofree char *whole = text_of(briefing);
    expect_contains(whole, "MFU");
    g_autofree char *brief = text_of(text_intern("%srequest: {appendix: false}\n", briefing));
    expect_lacks(brief, "MFU");
    expect_contains(brief, "Ours.");
}

Test(templates, of_many_options_the_feasible_are_shown_and_the_rest_counted_once) {
    g_autoptr(GString) offers = g_string_new(NULL);
    for (int i = 0; i < 6; i++)
        g_string_append_printf(offers, SERVER("w%d", "10%dk", ", cooling: liquid") LEASE("r%d", "2.%d"), i, i, i, i, i,
                               i);
    g_autofree char *text = request_with(offers->str, "gpus: 8, liquid_cooling: no");
    char *rest = strstr(text, "Page 1 of");
    cr_assert(rest);
    expect_contains(rest, "Shows 7 of 12"); /* 12 options, 7 bars of several parts each */
    expect_lacks(rest, "of 48");
    *rest = '\0';
    expect_contains(text, "Server w0");
    expect_contains(text, "Lease r4");
    expect_lacks(text, "Server w1");
}

Test(templates, an_option_that_is_ruled_out_is_never_the_answer) {
    g_autofree char *none = request_with(ON_DEMAND("a", "2"), "gpus: 10, budget_cash: 1000");
    expect_contains(none, "Rental a (ruled out) takes nothing at signing");
    expect_contains(none, "With Rental a (ruled out), a GPU-hour");
    g_autofree char *text =
        text_of("template: benchmark\nruns:\n" RUN_AT("a", "h100-sxm", "50000") "offers:\n" SERVER("w", "100k",
                                                                                                   ", cooling: liquid")
                    ON_DEMAND("a", "2") "workloads: [{id: work, tokens: 1B}]\nneed: {gpus: 4, liquid_cooling: no}\n");
    expect_contains(text, "The decision. Rental a costs least of the feasible options");
    expect_lacks(text, "tokens with Server w");
    expect_contains(text, "on 8 GPUs. The option has only 4");
}

Test(templates, the_first_page_and_the_energy_section_give_the_same_energy) {
    /* 1T tokens at 50,000 a second on 8 GPUs of 700 W x 1.8 x 80% x 1.35; ten times as much at 5,000. */
    g_autofree char *text =
        text_of("template: quarterly\nruns:\n" RUN_AT("a", "h100-sxm", "50000") RUN_AT("b", "h100-sxm", "5000"));
    expect_contains(text, "5.60 Homes for a year");
    expect_contains(text, "on its most frugal run, as much as 5.60 homes");
    expect_lacks(text, "56.0");
}

Test(templates, unlike_runs_are_not_ranked_against_each_other) {
    g_autofree char *text = text_of("template: quarterly\nruns:\n" RUN_AT(
        "a", "h100-sxm", "50000") "  - {id: s, accelerator: h100-sxm, model: llama3-8b, gpus: 8, mode: serving, "
                                  "tokens_per_s: 900, tpot_p99_ms: 20}\n");
    expect_lacks(text, "use between");
    expect_lacks(text, "answers quickest");
}

Test(templates, what_moved_is_put_in_sentences) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *rest = "template: quarterly\nneed: {gpus: 10, budget_cash: 600k}\noffers:\n" ON_DEMAND("b", "2.00001");
    const char *before =
        scratch_write(scratch, "before.yaml", text_intern("date: 2027-01-11\n%s" ON_DEMAND("a", "2"), rest));
    output_of(GPUBRIEF("build", before, "-o", scratch_path(scratch, "last"), "--only", "json"));
    g_autofree char *text =
        pdf_of(scratch, text_intern("date: 2027-04-11\nprevious: last/briefing.json\n%s" ON_DEMAND("a", "3"), rest));
    expect_contains(text, "The recommendation has moved from Rental a to Rental b");
    expect_contains(text, "Rental a is no longer feasible");
    expect_contains(text, "The cost stays near");
}

Test(templates, the_first_page_counts_warnings_as_the_findings_do) {
    g_autofree char *text =
        text_of("template: benchmark\ndate: 2027-01-11\nneed: {gpus: 8, liquid_cooling: no}\noffers:\n" SERVER(
            "w", "100k", ", cooling: liquid") SERVER("x", "200k", ", valid_until: 2026-12-01"));
    expect_contains(text, "Three warnings need a look");
    expect_contains(text, "Findings Three warnings");
}

Test(templates, work_on_several_models_has_no_largest_job) {
    g_autofree char *text = text_of("runs:\n" RUN_AT(
        "a", "h100-sxm",
        "50000") "  - {id: b, accelerator: h100-sxm, model: llama3-70b, gpus: 64, seq_len: 8192, tokens_per_s: 50000}\n"
                 "offers:\n" ON_DEMAND(
                     "a",
                     "2") "workloads: [{id: both, runs: [a, b], tokens: 1B}, {id: small, runs: [a], tokens: 2B}]\n");
    expect_contains(text, "Small costs $178"); /* Both, on the larger model, costs $711 */
    expect_lacks(text, "largest");
}

Test(templates, no_change_has_no_direction) {
    g_autofree char *text = text_of("template: quarterly\nruns:\n"
                                    "  - &run {id: a, accelerator: h100-sxm, model: llama3-8b, gpus: 8, seq_len: 8192, "
                                    "tokens_per_s: 50000, date: 2026-01-05}\n"
                                    "  - {<<: *run, id: b, date: 2026-09-05}\n");
    expect_contains(text, "runs as fast in Sep 2026 as in Jan 2026");
    expect_lacks(text, "Gains from software");
    expect_lacks(text, "0% faster");
}

Test(templates, the_least_briefing_still_has_a_chart) {
    static const char *const cases[][2] = {
        {"workloads: [{id: w, tokens: 1B}]\nruns:\n" RUN_AT("a", "h100-sxm", "50000"), "charts/peak-use.svg"},
        {"offers:\n" ON_DEMAND("a", "2"), "charts/hour.svg"},
        {"runs: [{id: a, samples_per_s: 5}]\n", "charts/speed.svg"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        const char *path = scratch_write(scratch, "briefing.yaml", cases[i][0]);
        output_of(GPUBRIEF("build", path, "-o", scratch->path, "--only", "charts"));
        g_autofree char *chart = scratch_read(scratch, cases[i][1]);
        expect_contains(chart, "<svg");
    }
}

Test(templates, a_log_over_the_peak_of_its_guessed_precision_has_no_reference) {
    g_autoptr(Scratch) scratch = scratch_new();
    const char *briefing = "template: benchmark\nruns: [{id: a, file: run.log, pattern: 'rate (?<tokens_per_s>\\d+)', "
                           "accelerator: h100-sxm, model: llama3-8b, gpus: 8, seq_len: 8192}]\n";
    scratch_write(scratch, "run.log", "rate 50000\n");
    g_autofree char *possible = pdf_of(scratch, briefing);
    expect_contains(possible, "slower than NVIDIA’s published result");
    scratch_write(scratch, "run.log", "rate 150000\n"); /* 1,086 TFLOPS a GPU, of 989 in BF16 */
    g_autofree char *over = pdf_of(scratch, briefing);
    expect_lacks(over, "than NVIDIA’s published result");
    expect_contains(over, "That cannot be at BF16");
}
