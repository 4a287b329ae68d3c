/* Output as the recent versions of each tool print it. The docs name those versions. Every figure is made up. */
#include "support/readings.h"

Test(recent_versions, vllm_serve_keeps_its_peaks_apart) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up-serve.txt");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1000);
    expect_fact(run, "concurrency", 10);
    expect_fact(run, "tpot_p50_ms", 9.5);
    expect_no_fact(run, "gpus");
}

Test(recent_versions, vllm_throughput_takes_its_settings_from_the_engine) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up-throughput.txt");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1280);
    expect_fact(run, "gpus", 2);
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "model_name", "made-up/Otter-8B");
}

Test(recent_versions, vllm_latency_needs_its_command) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up-latency.txt");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 16 * 128 / 2.0);
    expect_fact(run, "input_len", 512);
    expect_fact(run, "gpus", 2);
    static const char *const bare[] = {"Avg latency: 2.0 seconds\n10% percentile latency: 1.9 seconds\n",
                                       "{\"avg_latency\": 2.0, \"latencies\": [2.0], \"percentiles\": {\"50\": 2.0}}"};
    for (gsize i = 0; i < G_N_ELEMENTS(bare); i++) {
        g_autoptr(Reading) refused = read_string(bare[i]);
        cr_expect(refused->records->len == 0 && strstr(refused->reason, "--batch-size"), "%s", refused->reason);
    }
}

Test(recent_versions, transformers_shows_a_resume_on_the_console_and_in_its_state) {
    g_autoptr(Reading) console = READ_FIXTURE("hf-trainer/resumed.log");
    g_autoptr(Reading) state = READ_FIXTURE("hf-trainer/made-up-resumed-state.json");
    const Record *runs[] = {record_of(console, "hf-trainer", 0, 1), record_of(state, "hf-trainer", 0, 1)};
    for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
        expect_fact(runs[i], "step_time_s", 2);
        expect_fact(runs[i], "samples_per_s", 16);
        expect_fact(runs[i], "tokens_per_s", 16000);
        cr_expect_not(record_is_doubtful(runs[i]));
    }
}

Test(recent_versions, megatron_bridges_summary) {
    g_autoptr(Reading) reading = READ_FIXTURE("megatron/bridge-summary.log");
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "tokens_per_s", 64 * 4096 / 2.0);
    expect_fact(run, "tp", 2);
    expect_fact(run, "gpu_w", 600);
    expect_fact(run, "memory_used_gb", 61.5);
    expect_fact_text(run, "precision", "fp8");
}

static void expect_job(const char *fixture, double step_time_s, double tokens_per_s) {
    g_autofree char *path = g_strconcat("tests/fixtures/home-made/", fixture, NULL);
    g_autoptr(Reading) reading = read_file(path, fixture, NULL);
    const Record *run = record_of(reading, "home-made", 0, 1);
    expect_fact(run, "step_time_s", step_time_s);
    expect_fact(run, "tokens_per_s", tokens_per_s);
    expect_fact(run, "gpus", 8);
    cr_expect_not(record_is_doubtful(run), "%s: %s", fixture, finding_text(run->findings, "doubtful"));
}

Test(recent_versions, nemo_automodel_trains_or_benchmarks) {
    expect_job("automodel.log", 4, 65536);
    expect_job("automodel-benchmark.log", 2.5, 64 * 4096 / 2.5);
}

Test(recent_versions, olmo_spreads_a_step_over_several_lines) {
    expect_job("olmo.log", 4, 131072);
    expect_job("olmo-core.log", 4, 131072);
}

Test(recent_versions, aiperf_counts_failures_in_a_table_of_their_own) {
    g_autoptr(Reading) reading = READ_FIXTURE("genai-perf/made-up-errors.txt");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "failed_requests", 15);
    expect_fact(run, "output_tokens_per_s", 2400.5);
    expect_fact(run, "ttft_p50_ms", 45);
}

Test(recent_versions, aiperfs_summary_of_several_runs_is_refused_for_that) {
    g_autoptr(Reading) reading =
        read_string("{\"metadata\": {\"num_profile_runs\": 3}, \"metrics\": "
                    "{\"output_token_throughput_avg\": {\"mean\": 70, \"unit\": \"tokens/sec\"}}}");
    cr_expect(reading->records->len == 0 && strstr(reading->reason, "several runs"), "%s", reading->reason);
}

Test(recent_versions, amd_smi_monitor_gives_gigabytes_with_no_unit) {
    g_autoptr(Reading) reading = READ_FIXTURE("amd-smi/made-up-monitor.csv");
    const Record *log = record_of(reading, "amd-smi", 0, 1);
    expect_fact(log, "mean_power_w", 950);
    expect_fact(log, "memory_total_mib", 288 * 1024);
    expect_fact(log, "memory_used_max_mib", 200.5 * 1024);
}

Test(recent_versions, amd_smis_baseboard_power_is_no_gpus) {
    g_autoptr(Reading) reading = READ_FIXTURE("amd-smi/made-up-baseboard.json");
    expect_fact(record_of(reading, "amd-smi", 0, 1), "mean_power_w", 950);
}
