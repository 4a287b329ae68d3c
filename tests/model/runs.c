/* Impossible and doubtful runs. The figures of the first five tests are from published guides, as named. */
#include "built.h"

/* DeployBase, "A100 vs H100", March 2026. */
static const char GUIDE[] =
    "models: [{id: 70b, params: 70B}]\n"
    "runs:\n"
    "- {id: train, accelerator: h100-sxm, model: 70b, gpus: 8, tokens: 1T, duration_s: 734400}\n"
    "- {id: chat, mode: serving, accelerator: h100-pcie, model: 70b, gpus: 1, tokens_per_s: 42}\n"
    "- {id: serve, mode: serving, accelerator: h100-pcie, model: 70b, gpus: 2, tokens_per_s: 1700}\n"
    "offers:\n"
    "- {id: sxm, accelerator: h100-sxm, price: 2.69, per: gpu-hour}\n"
    "- {id: pcie, accelerator: h100-pcie, price: 1.99, per: gpu-hour}\n"
    "workloads:\n"
    "- {id: continued-training, tokens: 1T, runs: [train]}\n"
    "- {id: service, tokens: 1.2B, months: 12, runs: [chat, serve]}\n"
    "claims: [{id: year, figure: job.service.serve.pcie.always_on_cost, value: $780}]\n";

Test(runs, a_trillion_tokens_in_eight_days_needs_72_times_the_peak) {
    g_autoptr(Built) built = BUILD(GUIDE);
    const char *finding = findings_of(built, "impossible-throughput", "run.train");
    expect_figure(built, "run.train.mfu", 6 * 70e9 * 1e12 / 734400 / (8 * 989e12));
    expect_contains(finding, "error: ");
    expect_contains(finding, "72.3 times");
    expect_contains(finding, "at least 614 days, not 8.5");
    expect_text(built, "job.continued-training.train.sxm.flag", "error");
    expect_absent(built, "workload.continued-training.best");
    expect_figure(built, "summary.cost", 1.2e9 / 850 / 3600 * 1.99);
}

Test(runs, a_70b_model_does_not_fit_one_card) {
    g_autoptr(Built) built = BUILD(GUIDE);
    expect_contains(findings_of(built, "does-not-fit", "run.chat"), "error: ");
    expect_contains(findings_of(built, "does-not-fit", "run.chat"), "140 GB, and the GPU has 80 GB");
    expect_contains(findings_of(built, "does-not-fit", "run.train"), "warning: ");
    cr_expect_str_empty(findings_of(built, "does-not-fit", "run.serve"));
    expect_text(built, "workload.service.best", "service.serve.pcie");
    g_autoptr(Built) quantised = BUILD_SET(GUIDE, "run.chat.weight_bits=4");
    cr_expect_str_empty(findings_of(quantised, "does-not-fit", "run.chat"));
}

Test(runs, the_780_dollar_service_costs_34865_if_always_on) {
    g_autoptr(Built) built = BUILD(GUIDE);
    expect_figure_within(built, "job.service.serve.pcie.cost", 780, 0.5);
    expect_contains(findings_of(built, "claim-mismatch", "claim.year"), "$780, but the inputs give $34,865");
}

Test(runs, a_peak_of_1979_is_the_sparse_one) {
    g_autoptr(Built) built = BUILD(text_intern("%saccelerators: [{id: h100-sxm, dense_bf16_tflops: 1979}]\n", GUIDE));
    expect_contains(findings_of(built, "sparse-peak", "accelerator.h100-sxm"), "sparsity");
}

/* A published test of Qwen2.5-72B on two GH200s. */
Test(runs, the_gh200_run_is_bound_by_compute_and_uses_82_percent_of_memory) {
    g_autoptr(Built) built =
        BUILD("runs: [{id: r, mode: forward, accelerator: gh200-144, model: qwen2-5-72b, gpus: 2, global_batch: 16,\n"
              "        seq_len: 8192, step_time_s: 14.275, memory_used_gb: 118.7}]\n"
              "claims:\n"
              "- {id: bound, figure: run.r.bound, value: bandwidth}\n"
              "- {id: table, figure: run.r.memory_share, value: 82%}\n"
              "- {id: text, figure: run.r.memory_share, value: 87%}\n");
    expect_figure_within(built, "run.r.mfu", 0.76, 0.005);
    expect_text(built, "run.r.tokens_are", "tokens read");
    expect_contains(findings_of(built, "claim-mismatch", "claim.bound"), "the inputs give compute");
    expect_text(built, "claim.table.verdict", "holds");
    expect_text(built, "claim.text.verdict", "wrong");
}

static const char TRAINING[] = "runs: [{id: r, accelerator: h100-sxm, model: llama3-8b, gpus: 8, global_batch: 128, "
                               "seq_len: 8192, step_time_s: 16}]\n"
                               "offers: [{id: o, accelerator: h100-sxm, price: 2, per: gpu-hour}]\n";

Test(runs, a_logs_own_mfu_is_checked_and_its_convention_named) {
    g_autoptr(Built) built = BUILD_SET(TRAINING, "run.r.reported_mfu=42.6%");
    expect_figure_within(built, "run.r.mfu", 0.4797, 0.0001);
    expect_contains(findings_of(built, "reported-mismatch", "run.r"), "half the attention FLOPs");
    g_autoptr(Built) close = BUILD_SET(TRAINING, "run.r.reported_mfu=47%");
    cr_expect_str_empty(findings_of(close, "reported-mismatch", "run.r"));
}

Test(runs, stalls_are_priced_at_the_mean) {
    g_autoptr(Built) built = BUILD_SET(TRAINING, "run.r.step_time_mean_s=20");
    expect_contains(findings_of(built, "stalls", "run.r"), "25");
    expect_contains(findings_of(built, "stalls", "run.r"), "costs $84.8k at the mean, not $67.8k");
    expect_figure(built, "job.default.r.o.cost", 1e12 / 8192 / 3600 * 2);
    expect_figure(built, "job.default.r.o.cost_at_mean", 1e12 / 8192 / 3600 * 2 * 1.25);
}

Test(runs, stalls_are_priced_where_a_log_gives_a_rate_and_no_step_time) {
    static const char *const rates[] = {"tokens_per_s_per_gpu: 8192", "samples_per_s: 8"};
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(Built) built = BUILD_SET(edited(TRAINING, "step_time_s: 16", rates[i]), "run.r.step_time_mean_s=20");
        expect_figure(built, "run.r.step_time_s", 16);
        expect_figure(built, "job.default.r.o.cost_at_mean", 1e12 / 8192 / 3600 * 2 * 1.25);
    }
}

Test(runs, says_when_a_log_leaves_the_precision_to_be_assumed) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "job.log", "step 1 | time=16s\nstep 2 | time=16s\nstep 3 | time=16s\n");
    const char *text = edited(TRAINING, "step_time_s: 16", text_intern("file: %s/job.log", scratch->path));
    g_autoptr(Built) assumed = BUILD(text);
    expect_contains(findings_of(assumed, "inferred", "run.r"), "against the BF16 peak");
    g_autoptr(Built) typed = BUILD(edited(text, "gpus: 8", "gpus: 8, precision: bf16"));
    cr_expect_str_empty(findings_of(typed, "inferred", "run.r"));
}

Test(runs, notes_speak_only_of_what_is_missing) {
    g_autoptr(Built) built =
        BUILD("runs:\n"
              "- {id: slow, accelerator: h100-sxm, model: llama3-8b, gpus: 8, samples_per_s: 3}\n"
              "- {id: typed, accelerator: h100-sxm, gpus: 8, mfu: 40%}\n"
              "- {id: short, accelerator: h100-sxm, model: llama3-8b, gpus: 8, tokens_per_s: 9000}\n"
              "workloads: [{id: w, tokens: 1B, gpus: 1, runs: [short]}]\n");
    expect_contains(findings_of(built, "missing-input", "run.slow"), "Give 'seq_len'");
    expect_lacks(findings_of(built, "missing-input", "run.slow"), "attention");
    expect_contains(findings_of(built, "missing-input", "run.typed"),
                    "tokens per GPU cannot be worked out. Give 'model'.");
    expect_contains(findings_of(built, "missing-input", "run.short"), "MFU is a little low");
    expect_contains(findings_of(built, "extrapolated", "job.w.short.unpriced"), "on 1 GPU from a run on 8");
}

Test(runs, ids_read_as_words) {
    g_autoptr(Built) built =
        BUILD(text_intern("%sscenarios: [{id: gpt3_on-h800, set: {offer.sxm.price: 3}}]\n", GUIDE));
    cr_expect_str_eq(name_of(built, "workload.continued-training"), "Continued training");
    cr_expect_str_eq(name_of(built, "model.70b"), "70B model");
    cr_expect_str_eq(name_of(built, "scenario.gpt3_on-h800"), "GPT3 on H800");
    cr_expect_str_eq(name_of(built, "run.train"), "70B model on 8\u00a0×\u00a0H100 SXM");
}

Test(runs, a_sparse_peak_is_caught_when_it_is_set) {
    const char *briefing = "runs: [{id: a, accelerator: h100-sxm, model: llama3-8b, gpus: 8, tokens_per_s: 50000}]\n";
    g_autoptr(Built) sparse = BUILD_SET(briefing, "accelerator.h100-sxm.dense_bf16_tflops=1979");
    expect_contains(findings_of(sparse, "sparse-peak", "accelerator.h100-sxm"), "about twice the catalog's");
    g_autoptr(Built) lower = BUILD_SET(briefing, "accelerator.h100-sxm.dense_bf16_tflops=900");
    cr_expect_str_empty(findings_of(lower, "sparse-peak", "accelerator.h100-sxm"));
}

Test(runs, attention_is_counted_in_the_layers_that_have_it_and_only_within_their_windows) {
    g_autoptr(Built) built =
        BUILD("models: [{id: m, matrix_weights: 1B, layers: 40, attention_layers: 10, heads: 8, head_dim: 128,\n"
              "          window_layers: 5, window: 1000}]\n"
              "runs:\n"
              "- {id: long, accelerator: h100-sxm, model: m, gpus: 1, seq_len: 100000, tokens_per_s: 1000}\n"
              "- {id: short, accelerator: h100-sxm, model: m, gpus: 1, seq_len: 500, tokens_per_s: 1000}\n");
    expect_figure(built, "run.long.attention_flops", 2 * 8 * 256 * (5 * 1e5 + 5 * 1000));
    expect_figure(built, "run.short.attention_flops", 2 * 8 * 256 * 10 * 500);
}

Test(runs, a_causal_mask_saves_a_window_work_only_until_it_is_full) {
    g_autoptr(Built) built = BUILD(
        "assumptions: {attention: causal}\n"
        "models: [{id: m, matrix_weights: 1B, layers: 1, heads: 8, head_dim: 128, window_layers: 1, window: 1000}]\n"
        "runs: [{id: r, accelerator: h100-sxm, model: m, gpus: 1, seq_len: 4000, tokens_per_s: 1000}]\n");
    /* The first 1,000 tokens see 500 on average, and the other 3,000 see 1,000. */
    expect_figure(built, "run.r.attention_flops", 2.0 * 8 * 256 * (1000 * 500 + 3000 * 1000) / 4000);
}
