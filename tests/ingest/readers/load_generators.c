/* GuideLLM, inference-perf, LLMPerf, llama-bench and SGLang's bench_one_batch. Every figure here is made up. */
#include "ingest/gather.h"
#include "support/readings.h"

Test(guidellm, the_rate_is_the_mean_and_tpot_its_inter_token_latency) {
    g_autoptr(Reading) reading = READ_FIXTURE("guidellm/made-up.json");
    const Record *run = record_of(reading, "guidellm", 0, 2);
    expect_fact(run, "output_tokens_per_s", 380);
    expect_fact(run, "total_tokens_per_s", 1900);
    expect_fact(run, "tpot_p50_ms", 20);
    expect_fact(run, "concurrency", 8);
    cr_expect_eq(run->findings->len, 0);
    const Record *flat_out = record_of(reading, "guidellm", 1, 2);
    expect_no_fact(flat_out, "concurrency");
    expect_contains(finding_text(flat_out->findings, "incomplete-run"), "2,600.0");
}

Test(guidellm, csv_with_three_lines_of_headings) {
    g_autoptr(Reading) reading = READ_FIXTURE("guidellm/made-up.csv");
    const Record *run = record_of(reading, "guidellm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 380);
    expect_fact(run, "ttft_p50_ms", 120);
    expect_fact(run, "ttft_p99_ms", 300);
    expect_fact(run, "tpot_p50_ms", 20);
    expect_fact(run, "concurrency", 8);
    expect_fact_text(run, "model_name", "acme/Otter-8B");
}

Test(guidellm, csv_before_0_4) {
    g_autoptr(Reading) reading = read_string(
        "Type,Run Id,Name,Duration,Successful Requests,Successful Output tokens per second mean,"
        "Successful Tokens per second mean,\"Successful Inter token latency ms [min, 0.1, 1, 5, 10, 25, "
        "75, 90, 95, 99, max]\"\n"
        "generative_benchmark,a,concurrent@4,30.0,60,200.0,1800.0,\"[1, 2, 3, 4, 5, 6, 7, 8, 9, 21, 30]\"\n");
    const Record *run = record_of(reading, "guidellm", 0, 1);
    expect_fact(run, "output_tokens_per_s", 200);
    expect_fact(run, "concurrency", 4);
    expect_fact(run, "tpot_p99_ms", 21);
    expect_no_fact(run, "total_tokens_per_s");
}

Test(guidellm, the_tables_of_a_console_are_joined_by_row) {
    g_autoptr(Reading) reading = READ_FIXTURE("guidellm/made-up-console.txt");
    expect_fact(record_of(reading, "guidellm", 0, 2), "concurrency", 8);
    const Record *run = record_of(reading, "guidellm", 1, 2);
    expect_fact(run, "output_tokens_per_s", 200);
    expect_fact(run, "total_tokens_per_s", 1000);
    expect_fact(run, "duration_s", 60);
    expect_fact(run, "ttft_p50_ms", 70);
    expect_fact(run, "tpot_p50_ms", 15);
    expect_no_fact(run, "ttft_p99_ms");
    expect_no_fact(run, "concurrency");
}

static guint records_in(const char *root, const char *folder) {
    Wanted wanted = {folder, .options = {-1}};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) readings = gather(&wanted, 1, &(GatherOptions){root}, problems);
    g_ptr_array_unref(wanted.readings);
    guint count = 0;
    for (guint i = 0; i < readings->len; i++)
        count += ((Reading *)readings->pdata[i])->records->len;
    return count;
}

Test(guidellm, a_benchmark_saved_in_two_forms_counts_once) {
    cr_expect_eq(records_in("tests/fixtures", "guidellm"), 4); /* the CSV only repeats the JSON */
}

Test(inference_perf, yaml_in_seconds) {
    g_autoptr(Reading) reading = READ_FIXTURE("inference-perf/made-up.yaml");
    const Record *run = record_of(reading, "inference-perf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 800);
    expect_fact(run, "concurrency", 16);
    expect_fact(run, "ttft_p99_ms", 500);
    expect_fact(run, "tpot_p50_ms", 19);
    expect_fact(run, "failed_requests", 2);
    cr_expect_str_eq(record_place(run, "requests").pointer, "/successes/count");
}

Test(inference_perf, console) {
    g_autoptr(Reading) reading = READ_FIXTURE("inference-perf/made-up-console.txt");
    const Record *run = record_of(reading, "inference-perf", 1, 2);
    expect_fact(run, "output_tokens_per_s", 800);
    expect_fact(run, "ttft_p50_ms", 200);
    expect_contains(finding_text(run->findings, "failed-requests"), "2.5%");
    cr_expect_eq(record_of(reading, "inference-perf", 0, 2)->findings->len, 0);
}

#define LIFECYCLE(rate)                                                                                                \
    "{\"load_summary\": {}, \"successes\": {\"count\": 9, \"output_len\": {\"median\": 101}, \"latency\": {"           \
    "\"request_latency\": {\"median\": 2.1}, \"time_to_first_token\": {\"median\": 0.1}, \"time_per_output_token\": "  \
    "{\"median\": 0.01}}, \"throughput\": {\"output_tokens_per_sec\": " rate "}}}"

Test(inference_perf, a_time_per_chunk_is_not_a_time_per_token) {
    g_autoptr(Reading) reading = read_string(LIFECYCLE("50"));
    expect_no_fact(record_of(reading, "inference-perf", 0, 1), "tpot_p50_ms");
}

Test(inference_perf, the_summary_of_stages_is_not_a_run_beside_them) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "a/stage_0_lifecycle_metrics.json", LIFECYCLE("50"));
    scratch_write(scratch, "a/stage_1_lifecycle_metrics.json", LIFECYCLE("150"));
    scratch_write(scratch, "a/summary_lifecycle_metrics.json", LIFECYCLE("100"));
    scratch_write(scratch, "b/summary_lifecycle_metrics.json", LIFECYCLE("100"));
    cr_expect_eq(records_in(scratch->path, "a"), 2);
    cr_expect_eq(records_in(scratch->path, "b"), 1);
}

Test(llmperf, summary) {
    g_autoptr(Reading) reading = READ_FIXTURE("llmperf/made-up_summary.json");
    const Record *run = record_of(reading, "llmperf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 175);
    expect_fact(run, "duration_s", 80);
    expect_fact(run, "output_len", 140);
    expect_fact(run, "ttft_p50_ms", 250);
    expect_no_fact(run, "tpot_p50_ms");
    cr_expect_eq(run->findings->len, 0);
}

Test(llmperf, console_and_single_requests) {
    g_autoptr(Reading) reading =
        read_string("\\Results for token benchmark for acme/Otter-8B queried with the openai api.\n"
                    "ttft_s\n    p50 = 0.25\n    p99 = 0.5\n"
                    "end_to_end_latency_s\n    p50 = 3.0\n"
                    "number_output_tokens\n    p50 = 151.0\n    mean = 140.0\n"
                    "Number Of Errored Requests: 0\nOverall Output Throughput: 175.0\n"
                    "Number Of Completed Requests: 100\nCompleted Requests Per Minute: 75.0\n");
    const Record *run = record_of(reading, "llmperf", 0, 1);
    expect_fact(run, "output_tokens_per_s", 175);
    expect_fact(run, "ttft_p50_ms", 250);
    expect_fact(run, "output_len", 140);
    expect_fact_text(run, "model_name", "acme/Otter-8B");
    g_autoptr(Reading) each =
        read_string("[{\"end_to_end_latency_s\": 3, \"request_output_throughput_token_per_s\": 47}]");
    expect_contains(each->reason, "_summary.json");
}

Test(llama_bench, markdown) {
    g_autoptr(Reading) reading = READ_FIXTURE("llama-bench/made-up.md");
    const Record *run = record_of(reading, "llama-bench", 0, 3);
    expect_fact(run, "output_tokens_per_s", 30.5);
    expect_fact(run, "weight_bits", 8.59);
    expect_fact(run, "gpus", 2);
    expect_fact_text(run, "device_name", "NVIDIA L4");
    expect_contains(record_text(run, "scenario"), "depth 4096");
    expect_fact(record_of(reading, "llama-bench", 1, 3), "total_tokens_per_s", 120);
    expect_fact(record_of(reading, "llama-bench", 1, 3), "output_tokens_per_s", 30);
    cr_expect(record_is_doubtful(record_of(reading, "llama-bench", 2, 3)));
    expect_no_fact(record_of(reading, "llama-bench", 2, 3), "device_name");
}

Test(llama_bench, every_other_form_gives_the_same) {
    const char *const forms[] = {
        "gpu_info,n_prompt,n_gen,avg_ts\n\"NVIDIA L4, NVIDIA L4\",\"0\",\"128\",\"30.500000\"\n",
        "gpu_info;n_prompt;n_gen;avg_ts\nNVIDIA L4, NVIDIA L4;0;128;30,5\n",
        "[\n  {\"gpu_info\": \"NVIDIA L4, NVIDIA L4\", \"n_prompt\": 0, \"n_gen\": 128, \"avg_ts\": 30.5}\n]\n",
        "{\"gpu_info\": \"NVIDIA L4/NVIDIA L4\", \"n_prompt\": 0, \"n_gen\": 128, \"avg_ts\": 30.5}\n",
        ("INSERT INTO llama_bench (gpu_info, n_prompt, n_gen, avg_ts) VALUES ('NVIDIA L4, NVIDIA L4', '0', '128', "
         "'30.5');\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Reading) reading = read_string(forms[i]);
        expect_fact(record_of(reading, "llama-bench", 0, 1), "output_tokens_per_s", 30.5);
        expect_fact(record_of(reading, "llama-bench", 0, 1), "gpus", 2);
    }
}

Test(llama_bench, a_row_far_from_its_header_is_read_and_another_tool_reported) {
    g_autoptr(Reading) reading =
        read_string("load_tensors: done\n\n"
                    "| otter 8B Q8_0 | 8.00 GiB | 8.00 B | CUDA | 99 | 1 | tg128 | 30.50 ± 0.10 |\n"
                    "=== Serving Benchmark Result ===\nSuccessful requests: 20\n");
    expect_fact(record_of(reading, "llama-bench", 0, 1), "output_tokens_per_s", 30.5);
    expect_contains(finding_text(reading->findings, "unreadable-rows"), "From line 4");
}

Test(llama_bench, prompt_processing_is_never_an_output_rate) {
    g_autoptr(Reading) reading = read_string("n_prompt,n_gen,avg_ts\n512,0,3000\n");
    expect_fact(record_of(reading, "llama-bench", 0, 1), "total_tokens_per_s", 3000);
    expect_no_fact(record_of(reading, "llama-bench", 0, 1), "output_tokens_per_s");
}

Test(one_batch, the_warm_up_is_left_out_and_the_batch_worked_out) {
    g_autoptr(Reading) reading = READ_FIXTURE("sglang/made-up-one-batch.txt");
    const Record *run = record_of(reading, "sglang", 0, 1);
    expect_fact(run, "output_tokens_per_s", 200);
    expect_fact(run, "concurrency", 4);
    expect_fact(run, "gpus", 4);
    expect_fact(run, "input_len", 512);
    expect_fact(run, "output_len", 64);
    expect_fact_text(run, "model_name", "acme/Otter-70B");
}

Test(one_batch, json_lines) {
    g_autoptr(Reading) reading =
        read_string("{\"run_name\": \"default\", \"batch_size\": 4, \"input_len\": 512, \"output_len\": 64, "
                    "\"prefill_latency\": 0.25, \"median_decode_latency\": 0.02, \"median_decode_throughput\": 200.0, "
                    "\"total_latency\": 1.51, \"overall_throughput\": 1525.8}\n");
    const Record *run = record_of(reading, "sglang", 0, 1);
    expect_fact(run, "output_tokens_per_s", 200);
    expect_fact(run, "tpot_p50_ms", 20);
    cr_expect_not(record_is_doubtful(run));
}
