/* The readers of serving results. */
#include "ingest/gather.h"
#include "support/readings.h"

Test(vllm, json) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up.json");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 2000);
    expect_fact(run, "total_tokens_per_s", 10000);
    expect_fact(run, "concurrency", 32);
    expect_fact(run, "ttft_p99_ms", 480.25);
    expect_fact(run, "tpot_p50_ms", 15.5);
    expect_fact(run, "input_len", 2000);
    expect_fact_text(run, "model_name", "acme/Otter-70B-FP8");
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "date", "2027-01-05");
    cr_expect(record_fact(run, "precision")->inferred);
    cr_expect_str_eq(record_place(run, "duration_s").pointer, "/duration");
    expect_contains(finding_text(run->findings, "failed-requests"), "5 of 205");
}

Test(vllm, console_settings_belong_to_one_block) {
    g_autoptr(Reading) reading = READ_FIXTURE("vllm/made-up-console.txt");
    const Record *first = record_of(reading, "vllm", 0, 2);
    expect_fact(first, "output_tokens_per_s", 800);
    expect_fact(first, "concurrency", 8);
    expect_fact(first, "tpot_p99_ms", 11.3);
    expect_fact_text(first, "model_name", "acme/Otter-8B");
    cr_expect_eq(record_place(first, "output_tokens_per_s").line, 9);
    cr_expect_eq(first->findings->len, 0);
    const Record *second = record_of(reading, "vllm", 1, 2);
    expect_no_fact(second, "concurrency");
    expect_fact(second, "total_tokens_per_s", 6790);
    cr_expect(record_fact(second, "total_tokens_per_s")->worked_out);
    expect_contains(finding_text(second->findings, "failed-requests"), "3 of 100");
}

Test(vllm, a_cut_value_is_not_read) {
    g_autoptr(Reading) reading = read_string("2027-01-05T10:00:00Z Successful requests: 4\n"
                                             "2027-01-05T10:00:00Z Benchmark duration (s): 2.00\n"
                                             "2027-01-05T10:00:00Z Total generated tokens: 2500\n"
                                             "2027-01-05T10:00:00Z Output token throughput (tok/s): 12");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1250);
    expect_contains(finding_text(run->findings, "incomplete-run"), "ends in the middle");
}

Test(vllm, a_rate_that_its_counts_deny_is_reported) {
    g_autoptr(Reading) reading = read_string("{\"completed\": 1, \"duration\": 10, \"total_input_tokens\": 5, "
                                             "\"total_output_tokens\": 1000, \"output_throughput\": 150}\n"
                                             "{\"completed\": 1, \"dura");
    const Record *run = record_of(reading, "vllm", 0, 1);
    expect_contains(finding_text(run->findings, "reported-mismatch"), "not 100.");
    expect_contains(finding_text(reading->findings, "incomplete-run"), "line 2");
}

Test(vllm, a_run_with_no_success_is_no_record) {
    g_autoptr(Reading) reading = read_string("{\"completed\": 0, \"duration\": 1, \"total_input_tokens\": 0, "
                                             "\"total_output_tokens\": 0, \"output_throughput\": 0.0}\n");
    cr_expect_eq(reading->records->len, 0);
    expect_contains(reading->reason, "No request succeeded");
}

Test(vllm, offline_throughput) {
    g_autoptr(Reading) console = read_string("Throughput: 2.50 requests/s, 900.00 total tokens/s, 300.00 output "
                                             "tokens/s\n");
    expect_fact(record_of(console, "vllm", 0, 1), "output_tokens_per_s", 300);
    g_autoptr(Reading) json = read_string("{\"elapsed_time\": 4, \"num_requests\": 10, \"total_num_tokens\": 3600, "
                                          "\"requests_per_second\": 2.5, \"tokens_per_second\": 900}");
    expect_fact(record_of(json, "vllm", 0, 1), "total_tokens_per_s", 900);
    expect_no_fact(record_of(json, "vllm", 0, 1), "output_tokens_per_s");
}

Test(sglang, json_lines) {
    g_autoptr(Reading) reading = READ_FIXTURE("sglang/made-up.jsonl");
    const Record *old = record_of(reading, "sglang", 0, 2);
    expect_fact(old, "total_tokens_per_s", 1000);
    expect_no_fact(old, "tpot_p50_ms");
    expect_no_fact(old, "gpus");
    const Record *recent = record_of(reading, "sglang", 1, 2);
    expect_fact(recent, "gpus", 8);
    expect_fact(recent, "concurrency", 16);
    expect_fact_text(recent, "precision", "fp8");
    expect_fact_text(recent, "software", "SGLang 0.5.1");
    cr_expect_eq(record_place(recent, "duration_s").line, 2);
}

Test(sglang, console) {
    g_autoptr(Reading) reading = READ_FIXTURE("sglang/made-up-console.txt");
    const Record *run = record_of(reading, "sglang", 0, 1);
    expect_fact(run, "input_tokens", 10000);
    expect_fact(run, "output_tokens", 25000);
    expect_no_fact(run, "concurrency");
}

Test(trtllm, console) {
    g_autoptr(Reading) reading = READ_FIXTURE("trtllm/made-up.txt");
    const Record *run = record_of(reading, "trtllm", 0, 1);
    expect_fact(run, "gpus", 4);
    expect_fact(run, "output_tokens_per_s", 5000);
    expect_fact(run, "input_tokens", 1500000);
    expect_fact(run, "duration_s", 100);
    expect_fact(run, "ttft_p50_ms", 700);
    expect_fact(run, "tpot_p99_ms", 44);
    expect_fact_text(run, "precision", "fp4");
    expect_fact_text(run, "device_name", "NVIDIA B200");
    expect_no_fact(run, "concurrency");
}

Test(trtllm, overviews_alone) {
    g_autoptr(Reading) reading = read_string("= STATISTICS\nToken Throughput (tokens/sec):\t700.0000\n"
                                             "= PERFORMANCE OVERVIEW\nTotal Output Throughput (tokens/sec): 900.0000\n"
                                             "Per GPU Output Throughput (tps/gpu): 112.5000");
    expect_fact(record_of(reading, "trtllm", 0, 2), "output_tokens_per_s", 700);
    expect_fact(record_of(reading, "trtllm", 1, 2), "gpus", 8);
}

Test(trtllm, json_with_narrow_weights) {
    g_autoptr(Reading) reading = READ_FIXTURE("trtllm/made-up.json");
    const Record *run = record_of(reading, "trtllm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1250);
    expect_fact(run, "ttft_p99_ms", 210);
    expect_fact(run, "weight_bits", 4);
    expect_fact_text(run, "precision", "fp16");
}

Test(genai_perf, csv) {
    g_autoptr(Reading) reading = READ_FIXTURE("genai-perf/made-up.csv");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1250);
    expect_fact(run, "ttft_p50_ms", 1100.25);
    expect_fact(run, "tpot_p99_ms", 30.5);
    expect_fact(run, "output_tokens", 80000);
    expect_no_fact(run, "duration_s");
}

Test(genai_perf, columns_in_any_order_and_a_cut_line) {
    g_autoptr(Reading) reading = read_string("AVG;METRIC;P50\n9,50;Inter Token\u00a0Latency (ms);9,25\n\nMetric;Value\n"
                                             "Output Token Throughput (per sec);1.250,00\nRequest Count (count);4");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "tpot_p50_ms", 9.25);
    expect_fact(run, "output_tokens_per_s", 1250);
    expect_no_fact(run, "requests");
}

Test(genai_perf, json) {
    g_autoptr(Reading) reading = READ_FIXTURE("genai-perf/made-up.json");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 400);
    expect_fact(run, "ttft_p50_ms", 90);
    expect_fact(run, "concurrency", 8);
    expect_fact_text(run, "date", "2027-01-06");
    expect_contains(finding_text(run->findings, "failed-requests"), "4 of 64");
    expect_contains(finding_text(run->findings, "incomplete-run"), "cancelled");
}

Test(genai_perf, console_table_with_a_wrapped_name) {
    g_autoptr(Reading) reading = read_string("┃ Statistic ┃ avg ┃ p99 ┃\n"
                                             "│ Inter Token Latency (ms) │ 10.00 │ 1,200.00 │\n"
                                             "│ Output Token Throughput │ 99.00 │ 120.00 │\n"
                                             "│ Per User (tokens/sec/user) │ │ │\n"
                                             "│ Output Token Throughput (tokens/sec) │ 1,980.00 │ N/A │\n");
    const Record *run = record_of(reading, "genai-perf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 1980);
    expect_fact(run, "tpot_p99_ms", 1200);
}

Test(mlperf_inference, server) {
    g_autoptr(Reading) reading = READ_FIXTURE("mlperf-inference/made-up-summary.txt");
    const Record *run = record_of(reading, "mlperf-inference", 0, 1);
    expect_fact(run, "output_tokens_per_s", 6000.5);
    expect_fact(run, "ttft_p99_ms", 600);
    expect_fact(run, "tpot_p50_ms", 100);
    expect_fact_text(run, "status", "success");
    expect_no_fact(run, "samples_per_s");
}

Test(mlperf_inference, verdict_and_folders) {
    const char *text = "MLPerf Results Summary\nScenario : Offline\nTokens per second: 50\nResult is : INVALID\n";
    g_autoptr(Reading) result =
        read_memory(text, strlen(text), "box/llama2-70b-99.9/Offline/performance/run_1/mlperf_log_summary.txt", NULL);
    const Record *run = record_of(result, "mlperf-inference", 0, 1);
    expect_fact_text(run, "status", "invalid");
    expect_fact_text(run, "model_name", "llama2-70b");
    expect_contains(finding_text(run->findings, "incomplete-run"), "VALID");
    g_autoptr(Reading) check =
        read_memory(text, strlen(text), "Offline/TEST01/performance/run_1/mlperf_log_summary.txt", NULL);
    expect_contains(check->reason, "is not the result");
}

Test(inferencemax, rates_are_for_the_whole_job) {
    g_autoptr(Reading) reading = READ_FIXTURE("inferencemax/made-up_8k1k.json");
    const Record *node = record_of(reading, "inferencemax", 0, 4);
    expect_fact(node, "gpus", 4);
    expect_fact(node, "output_tokens_per_s", 400);
    expect_fact(node, "total_tokens_per_s", 3600);
    expect_fact(node, "ttft_p50_ms", 250);
    expect_fact(node, "input_len", 8192);
    expect_fact(node, "gpu_w", 610);
    expect_fact_text(node, "device_name", "H200");
    const Record *pools = record_of(reading, "inferencemax", 1, 4);
    expect_fact(pools, "gpus", 24);
    expect_fact(pools, "output_tokens_per_s", 12000);
    expect_fact(pools, "input_len", 4000);
    expect_no_fact(pools, "gpu_w");
    cr_expect_str_eq(record_place(pools, "output_tokens_per_s").pointer, "/1/output_tput_per_gpu");
    expect_fact(record_of(reading, "inferencemax", 2, 4), "output_tokens_per_s", 12000);
    expect_no_fact(record_of(reading, "inferencemax", 3, 4), "output_tokens_per_s");
}

Test(mlperf_inference, takes_its_gpus_from_the_system_file) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "systems/box.json",
                  "{\"accelerators_per_node\": \"4\", \"number_of_nodes\": 2, "
                  "\"accelerator_model_name\": \"NVIDIA H200\"}");
    scratch_write(scratch, "results/box/otter/Offline/performance/run_1/mlperf_log_summary.txt",
                  "MLPerf Results Summary\nScenario : Offline\nTokens per second: 50\nResult is : VALID\n");
    Wanted wanted = {".", .options = {.warmup_steps = -1}};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) readings = gather(&wanted, 1, &(GatherOptions){.base = scratch->path}, problems);
    g_ptr_array_unref(wanted.readings);
    cr_assert_eq(readings->len, 2);
    const Record *run = record_of(readings->pdata[0], "mlperf-inference", 0, 1);
    expect_fact(run, "gpus", 8);
    expect_fact_text(run, "device_name", "NVIDIA H200");
}
