/* What spec sheets may and may not do to the catalog. */
#include "base/text.h"
#include "loading.h"

#define ONE_RUN "runs: [{id: a, accelerator: h100-sxm, gpus: 8, model: llama3-8b, tokens_per_s: 1000}]\n"

static Loaded *load_sheet(const char *settings, const char *row) {
    return LOAD_FILES("briefing.yaml", text_intern("inputs: [{path: s.csv%s}]\n" ONE_RUN, settings), "s.csv",
                      text_intern("GPU,Memory (GB),TDP (W),BF16 TFLOPS\n%s\n", row));
}

Test(accelerators, a_doubtful_sheet_changes_nothing_until_its_entry_settles_it) {
    g_autoptr(Loaded) doubted = load_sheet("", "H100 SXM,80,650,134");
    cr_expect_eq(number_of(doubted, "accelerator.h100-sxm", "dense_bf16_tflops"), 989);
    cr_expect_eq(number_of(doubted, "accelerator.h100-sxm", "tdp_w"), 700);
    expect_contains(findings_of(doubted, "doubtful", "s.csv"), "columns: {\"BF16 TFLOPS\": ignore}");
    g_autoptr(Loaded) ignored = load_sheet(", columns: {\"BF16 TFLOPS\": ignore}", "H100 SXM,80,650,134");
    cr_expect_eq(number_of(ignored, "accelerator.h100-sxm", "dense_bf16_tflops"), 989);
    cr_expect_eq(number_of(ignored, "accelerator.h100-sxm", "tdp_w"), 650);
    g_autoptr(Loaded) accepted = load_sheet(", defaults: {doubtful: no}", "H100 SXM,80,650,134");
    cr_expect_eq(number_of(accepted, "accelerator.h100-sxm", "dense_bf16_tflops"), 134);
}

Test(accelerators, the_models_held_against_a_node_fit_on_one_chart) {
    g_autoptr(Loaded) loaded = LOAD(ONE_RUN);
    cr_expect_eq(count_of(loaded, SECTION_MODELS), 12);
}

Test(accelerators, a_doubtful_device_is_not_added) {
    g_autoptr(Loaded) loaded = load_sheet("", "Q7,80,650,900000");
    cr_expect_eq(count_of(loaded, SECTION_ACCELERATORS), 1);
}

Test(accelerators, another_memory_makes_another_accelerator) {
    g_autoptr(Loaded) loaded = load_sheet(", defaults: {doubtful: no}", "H100 SXM,96,700,989");
    cr_expect_eq(number_of(loaded, "accelerator.h100-sxm", "memory_gb"), 80);
    cr_expect_eq(number_of(loaded, "accelerator.h100-sxm-96gb", "memory_gb"), 96);
}

Test(accelerators, the_size_in_an_unknown_name_is_its_memory) {
    g_autoptr(Loaded) loaded = LOAD_FILES("r.csv", "GPU,GPUs,Tokens/s\nL4 48GB,1,900\n");
    cr_expect_eq(number_of(loaded, "accelerator.l4-48gb", "memory_gb"), 48);
}

Test(accelerators, an_entry_can_name_the_device_and_say_that_a_peak_is_sparse) {
    g_autoptr(Loaded) loaded = LOAD_FILES(
        "briefing.yaml", "inputs: [{path: s.md, defaults: {name: Q7}, columns: {Burst: bf16 with sparsity}}]", "s.md",
        "| Item | Value |\n|-|-|\n| Memory | 80 GB |\n| TDP | 500 W |\n| Burst | 900 TFLOPS |\n");
    cr_expect_eq(number_of(loaded, "accelerator.q7", "dense_bf16_tflops"), 450);
}

Test(accelerators, the_size_in_a_known_name_stands_and_the_least_of_several) {
    g_autoptr(Loaded) one = LOAD_FILES("r.csv", "GPU,GPUs,Tokens/s\nB200 192GB,1,900\n");
    cr_expect_eq(number_of(one, "accelerator.b200", "memory_gb"), 192);
    expect_contains(findings_of(one, "conflict", "accelerator.b200"), "also given as 180 GB");
    g_autoptr(Loaded) both = LOAD_FILES("r.csv", "GPU,GPUs,Tokens/s\nB200 180GB,1,900\nB200 192GB,2,1700\n");
    cr_expect_eq(number_of(both, "accelerator.b200", "memory_gb"), 180);
    expect_contains(findings_of(both, "conflict", "accelerator.b200"), "'B200 192GB'");
    g_autoptr(Loaded) typed = LOAD("accelerators: [{id: b200, memory_gb: 178}]\n"
                                   "runs: [{id: a, accelerator: B200 192GB, gpus: 8, tokens_per_s: 1000}]\n");
    cr_expect_eq(number_of(typed, "accelerator.b200", "memory_gb"), 178);
    cr_expect_str_empty(findings_of(typed, "conflict", "accelerator.b200"));
}
