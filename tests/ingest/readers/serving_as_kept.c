/* Serving results as harnesses and people keep them, and their proof. Every figure here is made up. */
#include "ingest/proof/proof.h"
#include "support/readings.h"

#define BLOCK "=== Serving Benchmark Result ===\nSuccessful requests: 20\n"
#define RESULT(members) "{\"completed\": 10, \"total_input_tokens\": 1000, " members "}\n"

Test(serving_as_kept, console_output_in_a_json_string_or_a_notebook) {
    const char *const forms[] = {
        ("{\n \"ok\": true,\n \"out\": \"=== Serving Benchmark Result ===\\nSuccessful requests: 20\\n\\u001b[32m"
         "Output token throughput (tok/s): 800.00\\u001b[0m\\n\"\n}\n"),
        ("{\"text\": [\n \"=== Serving Benchmark Result ===\\n\",\n \"Successful requests: 20\\n\",\n"
         " \"Output token throughput (tok/s): 800.00\\n\"\n]}\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Reading) reading = read_string(forms[i]);
        expect_fact(record_of(reading, "vllm", 0, 1), "output_tokens_per_s", 800);
        expect_fact(record_of(reading, "vllm", 0, 1), "requests", 20);
    }
}

Test(serving_as_kept, a_remark_may_follow_a_figure_but_no_other_figure_or_unit) {
    g_autoptr(Reading) reading = read_string(BLOCK "Output token throughput (tok/s): 800.00   <-- 12% better\n"
                                                   "Total token throughput (tok/s): 2800.00 (+5%)\n"
                                                   "Median TTFT (ms): 61.00 ms\n"
                                                   "P99 TTFT (ms): 1.4 s\n"
                                                   "Median TPOT (ms): 12.00 -> 9.00\n"
                                                   "P99 TPOT (ms):\n   15.00\n");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 800);
    expect_fact(run, "total_tokens_per_s", 2800);
    expect_fact(run, "ttft_p50_ms", 61);
    expect_no_fact(run, "ttft_p99_ms");
    expect_no_fact(run, "tpot_p50_ms");
    expect_fact(run, "tpot_p99_ms", 15);
}

Test(serving_as_kept, the_settings_line_gives_the_gpus_and_a_dtype_is_only_a_guess) {
    g_autoptr(Reading) reading =
        read_string("Namespace(model='acme/Otter-70B', tensor_parallel_size=4, pipeline_parallel_size=2, "
                    "dtype='bfloat16', quantization=None)\n"
                    "Throughput: 7.00 requests/s, 4600.00 total tokens/s, 1000.00 output tokens/s\n");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "gpus", 8);
    expect_fact_text(run, "precision", "bf16");
    cr_expect(record_fact(run, "precision")->inferred);
}

Test(serving_as_kept, a_servers_own_log_is_refused_with_the_command_that_measures_it) {
    const char *const lines[][2] = {
        {"INFO Avg prompt throughput: 40.0 tokens/s, Avg generation throughput: 15.0 tokens/s, Running: 4 reqs\n",
         "vllm bench serve"},
        {"[2027-01-05 10:00:00] Decode batch. #running-req: 4, #token: 900, gen throughput (token/s): 150.00\n",
         "sglang.bench_serving"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GString) log = g_string_new(NULL);
        for (int k = 0; k < 30; k++)
            g_string_append(log, lines[i][0]);
        g_autoptr(Reading) reading = read_string(log->str);
        cr_expect_eq(reading->records->len, 0);
        expect_contains(reading->reason, lines[i][1]);
    }
}

Test(serving_as_kept, the_figures_after_millions_of_latencies_are_reached) {
    g_autoptr(GString) json = g_string_new("{\"completed\": 10, \"total_input_tokens\": 1000, \"itls\": [");
    for (int i = 0; i < 1200000; i++)
        g_string_append(json, "[0.01],");
    g_string_append(json, "[]], \"generated_texts\": [\"]}\\\"\"], \"output_throughput\": 50, \"p99_ttft_ms\": 9}");
    g_autoptr(Reading) reading = read_string(json->str);
    expect_fact(record_of(reading, "vllm", 0, 1), "ttft_p99_ms", 9);
}

Test(serving_as_kept, a_broken_line_does_not_hide_the_next) {
    g_autoptr(Reading) reading = read_string("{\"completed\": 10, \"ttfts\": [0.1,\n" RESULT(
        "\"output_throughput\": 50") "{\"completed\": 10, \"date\": \"20\n" RESULT("\"output_throughput\": 60"));
    expect_fact(record_of(reading, "vllm", 1, 2), "output_tokens_per_s", 60);
    cr_expect_eq(record_of(reading, "vllm", 1, 2)->place.line, 4);
    cr_expect_eq(reading->findings->len, 2);
}

Test(serving_as_kept, aiperf_telemetry_counts_only_the_gpus_at_work) {
#define GPU(id, busy, watts)                                                                                           \
    "\"" id "\": {\"gpu_name\": \"NVIDIA H200\", \"metrics\": {\"nvidia_gpu_utilization\": {\"avg\": " busy "}, "      \
    "\"nvidia_power_usage\": {\"avg\": " watts "}}}"
    g_autoptr(Reading) reading = read_string(
        "{\"output_token_throughput\": {\"unit\": \"tokens/sec\", \"avg\": 900}, \"telemetry_data\": {\"endpoints\": "
        "{\"a:9400\": {\"gpus\": {" GPU("0", "90", "500") "," GPU("1", "80", "540") "," GPU("2", "0", "70") "}}}}}");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "gpus", 2);
    expect_fact(run, "gpu_w", 520);
}

Test(serving_proof, what_does_not_tie_is_doubtful) {
    const char *const cases[][2] = {
        {RESULT("\"output_throughput\": 150, \"duration\": 10, \"total_output_tokens\": 1000"), "give 100"},
        {RESULT("\"output_throughput\": 900, \"max_concurrency\": 2, \"median_tpot_ms\": 20"), "about 100"},
        {RESULT("\"output_throughput\": 900, \"total_token_throughput\": 400"), "input and output"},
        {RESULT("\"output_throughput\": 900, \"median_ttft_ms\": 90, \"p99_ttft_ms\": 9"), "99th percentile"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_string(cases[i][0]);
        const Record *run = record_of(reading, "vllm", 0, 1);
        cr_expect(record_is_doubtful(run));
        expect_contains(finding_text(run->findings, "doubtful"), cases[i][1]);
        expect_contains(finding_text(run->findings, "doubtful"), "'tokens_per_s'");
    }
}

Test(serving_proof, a_sound_result_has_its_evidence) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up.json");
    cr_expect_not(record_is_doubtful(record_of(reading, "vllm", 0, 1)));
    cr_assert_eq(reading->evidence->len, 2);
    cr_expect_eq(g_array_index(reading->evidence, Evidence, 0).kind, EVIDENCE_TIES);
}
