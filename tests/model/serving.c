/* Which serving runs go together, and what comes of those that say little. */
#include "built.h"

#define RUN_OF "mode: serving, accelerator: h100-sxm, model: llama3-8b"

Test(serving, scales_only_with_the_same_load_on_each_gpu) {
    g_autoptr(Built) built = BUILD("runs:\n"
                                   "- {id: a, " RUN_OF ", gpus: 2, concurrency: 8, tokens_per_s: 1000}\n"
                                   "- {id: b, " RUN_OF ", gpus: 4, concurrency: 8, tokens_per_s: 1100}\n"
                                   "- {id: c, " RUN_OF ", gpus: 4, concurrency: 16, tokens_per_s: 1800}\n"
                                   "- {id: d, " RUN_OF ", gpus: 1, scenario: Offline, tokens_per_s: 9000}\n"
                                   "- {id: e, " RUN_OF ", gpus: 8, scenario: Server, tokens_per_s: 9000}\n");
    expect_figure(built, "trend.gpus-a.points", 2);
    expect_figure(built, "trend.gpus-a.relative", 0.9);
    expect_absent(built, "trend.gpus-d.relative");
}

Test(serving, sweeps_are_named_by_what_sets_them_apart) {
    g_autoptr(Built) built =
        BUILD("runs:\n"
              "- {id: a, " RUN_OF ", gpus: 1, software: One, concurrency: 1, tokens_per_s: 100}\n"
              "- {id: b, " RUN_OF ", gpus: 1, software: One, concurrency: 8, tokens_per_s: 600}\n"
              "- {id: c, " RUN_OF ", gpus: 1, software: Two, concurrency: 1, tokens_per_s: 110}\n"
              "- {id: d, " RUN_OF ", gpus: 1, software: Two, concurrency: 8, tokens_per_s: 700}\n");
    expect_contains(name_of(built, "trend.concurrency-a"), "(BF16, One)");
    expect_contains(name_of(built, "trend.concurrency-c"), "(BF16, Two)");
}

Test(serving, a_sweep_needs_no_gpu_count) {
    g_autoptr(Built) built = BUILD("runs:\n"
                                   "- {id: a, mode: serving, concurrency: 1, tokens_per_s: 100, tpot_p99_ms: 10}\n"
                                   "- {id: b, mode: serving, concurrency: 8, tokens_per_s: 600, tpot_p99_ms: 15}\n"
                                   "- {id: c, mode: serving, concurrency: 64, tokens_per_s: 500, tpot_p99_ms: 90}\n"
                                   "workloads: [{id: w, tokens: 1B, tpot_p99_ms: 30}]\n");
    expect_text(built, "trend.concurrency-a.per", "job");
    expect_figure(built, "point.concurrency-a.b.rate", 600);
    expect_text(built, "point.concurrency-a.c.frontier", "no");
    expect_absent(built, "sweep.w.a.met");
}

Test(serving, a_total_rate_needs_the_lengths) {
    g_autoptr(Built) built =
        BUILD("runs:\n"
              "- {id: a, " RUN_OF ", gpus: 1, total_tokens_per_s: 900}\n"
              "- {id: b, " RUN_OF ", gpus: 1, total_tokens_per_s: 900, input_len: 800, output_len: 100}\n");
    expect_contains(findings_of(built, "missing-input", "run.a"), "'input_len' and 'output_len'");
    expect_figure(built, "run.b.tokens_per_s", 100);
}

Test(serving, lengths_from_token_counts_set_sweeps_apart) {
    g_autoptr(Built) built =
        BUILD("runs:\n"
              "- {id: few, mode: serving, concurrency: 1, tokens_per_s: 50, requests: 10, input_tokens: 6000}\n"
              "- {id: many, mode: serving, concurrency: 64, tokens_per_s: 900, requests: 400, input_tokens: 200000}\n"
              "- {id: long, mode: serving, concurrency: 8, tokens_per_s: 20, requests: 1, input_tokens: 10000}\n");
    expect_figure(built, "run.many.input_len", 500);
    expect_figure(built, "trend.concurrency-few.points", 2);
}

Test(serving, measured_machines_need_no_allowance_for_the_host) {
    g_autoptr(Built) built = BUILD("assumptions: {pue: 1.5}\n"
                                   "runs: [{id: a, " RUN_OF ", gpus: 8, tokens_per_s: 8000, system_power_w: 6400}]\n");
    expect_figure(built, "run.a.facility_w_per_gpu", 1200);
    expect_text(built, "run.a.power_basis", "measured");
}

static gboolean has_figure(const Scratch *scratch, const char *id) {
    g_autoptr(Outcome) outcome = GPUBRIEF("explain", id, scratch->path);
    return outcome->status == 0;
}

#define RESULT(users, rate)                                                                                            \
    "{\"model_id\": \"acme/Otter-8B\", \"completed\": 9, \"total_input_tokens\": 90, \"max_concurrency\": " users      \
    ", \"output_throughput\": " rate "}"

Test(serving, unknown_accelerators_are_not_taken_for_one) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "small/a.json", RESULT("16", "400"));
    scratch_write(scratch, "large/b.json", RESULT("32", "1500"));
    scratch_write(scratch, "users4/c.json", RESULT("4", "100"));
    scratch_write(scratch, "users8/d.json", RESULT("8", "190"));
    const char *runs = "runs: [{id: a, file: small/a.json, gpus: 1}, {id: b, file: large/b.json, gpus: 2},\n"
                       "       {id: c, file: users4/c.json, gpus: 1}, {id: d, file: users8/d.json, gpus: 1}]\n";
    scratch_write(scratch, "briefing.yaml", runs);
    cr_expect_not(has_figure(scratch, "trend.gpus-a.relative"));
    cr_expect(has_figure(scratch, "point.concurrency-c.d.relative"));
    cr_expect_not(has_figure(scratch, "point.concurrency-c.a.relative"));
}
