/* The shipped examples build, and catch the errors of the articles that they follow. */
#include "support/support.h"

static void expect_example(const char *name, const char *const *said) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *path = g_build_filename("inputs/examples", name, NULL);
    output_of(GPUBRIEF("build", path, "-o", scratch->path));
    const char *pdf = scratch_path(scratch, "briefing.pdf");
    output_of(RUN("qpdf", "--check", pdf));
    g_autofree char *text = pdf_text(pdf);
    for (; *said; said++)
        expect_contains(text, *said);
    expect_lacks(text, "n/a");
}

#define SAYS(...) ((const char *const[]){__VA_ARGS__, NULL})

Test(examples, purchase_request) {
    expect_example("purchase-request", SAYS("PR-1042", "$11.3M", "liquid cooling", "logs/h100.log:", "Demand halves"));
}

Test(examples, capacity_plan) {
    expect_example("capacity-plan",
                   SAYS("Sign by 29 January 2027", "buy 40 B200 GPUs", "Short from Jun 2027", "Give notice",
                        "load-duration curve", "would come in at", "Regret", "A quarter of the budget", "homes"));
}

Test(examples, a_plan_asks_for_its_orders_at_signing) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("build", "inputs/examples/capacity-plan", "-o", scratch->path, "--only", "pdf", "--template",
                       "purchase-request", "--set", "order.buy-b200.0.units=2", "--set", "order.reserved-1y.0.units=1",
                       "--set", "holding.a100s.sold=3"));
    g_autofree char *text = pdf_text(scratch_path(scratch, "briefing.pdf"));
    expect_contains(text, "We ask for approval of");
    expect_contains(text, "$895,000.00");
    expect_contains(text, "$154,176.00");
    expect_contains(text, "$108,000.00");
    expect_contains(text, "On delivery");
    expect_contains(text, "Head of infrastructure");
}

Test(examples, h100_against_gb200) {
    expect_example("h100-vs-gb200", SAYS("1.6×", "2.08×", "1.43×", "$218k", "$29.2M", "3,410", "6.8%", "53.7%"));
}

Test(examples, a100_against_h100) {
    expect_example("a100-vs-h100", SAYS("71.7 times", "140 GB", "$34.9k", "1,979 989 Wrong", "sparsity"));
}

Test(examples, gh200_acceptance) {
    expect_example("gh200-qwen72b", SAYS("76.3%", "82.4%", "compute"));
}

/* Between 26 ms at 1,290 tokens/s and 37.5 ms at 1,810, four H100s give 1,606.5 at 33 ms: $1.798 a million. */
Test(examples, serving_at_a_latency_target) {
    expect_example("serving", SAYS("$1.80", "33 ms"));
}

Test(examples, the_terminal_gives_the_cost_at_a_latency_target) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Outcome) built = GPUBRIEF("build", "inputs/examples/serving", "-o", scratch->path, "--only", "json");
    expect_contains(built->out, "$1.80 per million tokens at the latency target");
}
