/* What a build prints, and the acceptance of a node with no set-up. Every measurement is made up. */
#include "base/text.h"
#include "support/support.h"

static Outcome *build(const Scratch *scratch) {
    Outcome *outcome = GPUBRIEF("build", scratch->path, "-o", scratch_path(scratch, "out"), "--only", "pdf");
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    return outcome;
}

Test(console, the_answer_follows_the_title) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "briefing.yaml",
                  "title: Ours\nruns: [{id: a, accelerator: h100-sxm, gpus: 8, tokens_per_s: 50000}]\n"
                  "offers: [{id: a, accelerator: h100-sxm, per: gpu-hour, price: 2}]\n"
                  "workloads: [{id: w, name: The work, tokens: 9B}]\n");
    g_autoptr(Outcome) built = build(scratch);
    cr_expect(g_str_has_prefix(built->out, "Ours\nThe work costs $800."), "%s", built->out); /* 400 GPU-hours */
}

Test(console, a_run_with_only_samples_has_its_speed) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "results.csv", "Model,Accelerator,GPUs,samples_per_s\nResNet-50,H100 SXM,8,24000\n");
    g_autoptr(Outcome) built = build(scratch);
    expect_contains(built->out, "reaches 24,000 samples a second");
    expect_contains(built->out, "3,000 samples/s per GPU");
}

/* The H100's link is rated at 450 GB/s each way. */
static void write_all_reduce(const Scratch *scratch, int gb_per_s) {
    g_autoptr(GString) log =
        g_string_new("# nThread 1 nGpus 2 minBytes 1000000000 maxBytes 1000000000\n# Using devices\n");
    for (int gpu = 0; gpu < 2; gpu++)
        g_string_append_printf(log, "#  Rank  %d Group  0 Pid  7 on node device  %d [0x18] NVIDIA H100 80GB HBM3\n",
                               gpu, gpu);
    const char *result = text_intern("%d.0 %d.00 %d.00 0", 1000000 / gb_per_s, gb_per_s, gb_per_s);
    g_string_append_printf(log,
                           "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n"
                           "# (B) (elements) (us) (GB/s) (GB/s) (us) (GB/s) (GB/s)\n"
                           " 1000000000 250000000 float sum -1 %s %s\n"
                           "# Out of bounds values : 0 OK\n# Avg bus bandwidth    : %d\n",
                           result, result, gb_per_s);
    scratch_write(scratch, "all_reduce.txt", log->str);
}

Test(console, a_slow_link_is_a_concern_with_no_limit_stated) {
    g_autoptr(Scratch) scratch = scratch_new();
    write_all_reduce(scratch, 400);
    g_autoptr(Outcome) healthy = build(scratch);
    expect_lacks(healthy->out, "closer look");
    expect_contains(healthy->out, "88.9% of the link");
    write_all_reduce(scratch, 50);
    g_autoptr(Outcome) slow = build(scratch);
    expect_contains(slow->out, "Interconnect needs a closer look.");
    g_autofree char *text = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    expect_contains(text, "Interconnect Concern");
    expect_contains(text, "neither passes nor fails");
}

Test(console, advice_is_printed_and_stays_off_the_pages) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "briefing.yaml",
                  "runs: [{id: a, gpus: 1, samples_per_s: 5}, {id: b, gpus: 1, tokens_per_s: 5}]\n"
                  "comparisons: [{id: c, base: {run: a}, other: {run: b}}]\n");
    g_autoptr(Outcome) built = build(scratch);
    expect_contains(built->out, "has no speed-up. Give each side a run");
    g_autofree char *text = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    expect_contains(text, "has no speed-up.");
    expect_lacks(text, "Give each side");
}
