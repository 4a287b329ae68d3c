/* Results tables. All measurements are made up. */
#include "saved.h"

Test(results, runs_in_rows) {
    g_autoptr(Reading) reading = read_fixture("table/results.csv");
    cr_expect_str_eq(record_at(reading, 1)->kind, "training");
    expect_text(reading, 1, "model_name", "Llama 3.1 70B");
    expect_text(reading, 1, "device_name", "H200 SXM");
    expect_text(reading, 1, "precision", "fp8");
    expect_number(reading, 1, "gpus", 1024);
    expect_number(reading, 1, "step_time_s", 9.75);
    expect_number(reading, 1, "reported_mfu", 0.395);
    expect_absent(reading, 1, "mfu");
}

Test(results, two_columns_in_prose) {
    g_autoptr(Reading) reading = read_fixture("table/report.txt");
    cr_assert_eq(reading->records->len, 1);
    expect_text(reading, 0, "model_name", "Llama 3.1 8B");
    expect_text(reading, 0, "precision", "fp8");
    expect_number(reading, 0, "gpus", 4);
    expect_number(reading, 0, "seq_len", 4096);
    expect_number(reading, 0, "global_batch", 8);
    expect_number(reading, 0, "memory_used_gb", 61.5);
    expect_number(reading, 0, "tokens_per_s", 40960);
    expect_number(reading, 0, "step_time_s", 0.8);
    cr_expect_eq(record_place(record_at(reading, 0), "tokens_per_s").line, 11);
}

Test(results, runs_in_columns_with_settings_in_their_labels) {
    g_autoptr(Reading) reading =
        read_text("| FP8 (TP=2) | 8x H100 GPUs (GBS=64) | 16x H100 GPUs (GBS=128) | Change |\n|-|-|-|-|\n"
                  "| Step time (ms) | 1500 | 1550 | 3% |\n| Seq len | 4k | 4k | |\n");
    cr_assert_eq(reading->records->len, 2);
    expect_number(reading, 1, "gpus", 16);
    expect_number(reading, 1, "tp", 2);
    expect_text(reading, 1, "precision", "fp8");
    expect_number(reading, 1, "tokens_per_s", 128 * 4096 / 1.55);
    cr_expect(record_fact(record_at(reading, 1), "tokens_per_s")->worked_out);
}

Test(results, latencies_make_it_serving) {
    g_autoptr(Reading) reading =
        read_text("Nodes,GPUs per node,TTFT p99 (s),Median TPOT (ms),Output tok/s,Total tok/s,tok/s/user\n"
                  "2,8,1.2,20,5000,10000,50\n2,8,OOM,OOM,OOM,OOM,\n");
    cr_assert_eq(reading->records->len, 1);
    cr_expect_str_eq(record_at(reading, 0)->kind, "serving");
    expect_number(reading, 0, "gpus", 16);
    expect_number(reading, 0, "ttft_p99_ms", 1200);
    expect_number(reading, 0, "tokens_per_s", 5000);
    expect_number(reading, 0, "total_tokens_per_s", 10000);
    expect_contains(messages_of(reading), "it gives no speed");
}

Test(results, a_rate_keeps_what_it_counts_and_whom_it_is_for) {
    g_autoptr(Reading) reading =
        read_text("GPUs,Throughput\n8,500 tokens/s per GPU\n8,40 samples/s\n8,60k tokens/min\n");
    expect_number(reading, 0, "tokens_per_s_per_gpu", 500);
    expect_number(reading, 0, "tokens_per_s", 4000);
    expect_number(reading, 1, "samples_per_s", 40);
    expect_absent(reading, 1, "tokens_per_s");
    expect_number(reading, 2, "tokens_per_s", 1000);
}

Test(results, the_other_figures_show_a_batch_to_be_per_gpu) {
    g_autoptr(Reading) reading = read_text("gpus,batch,seq_len,step_s,tokens_s\n4,2,1000,2,4000\n4,8,1000,2,4000\n");
    expect_number(reading, 0, "global_batch", 8);
    expect_number(reading, 1, "global_batch", 8);
}

Test(results, a_duration_in_hours_or_as_a_clock_shows_it) {
    g_autoptr(Reading) reading = read_text("Tokens,Duration (h)\n2B,1.5\n2B,1:30:00\n2B,90 min\n");
    for (guint i = 0; i < 3; i++)
        expect_number(reading, i, "duration_s", 5400);
}

Test(results, a_row_for_each_step_is_not_a_run) {
    g_autoptr(Reading) reading = read_text("step,gpus,tokens_per_s\n1,8,300\n2,8,310\n3,8,305\n");
    cr_expect_neq(g_strcmp0(reading->format, "results-table"), 0);
}

Test(results, one_file_can_hold_every_kind_of_table) {
    g_autoptr(Reading) reading =
        read_text("GPU,Price per GPU-hour\nL4,0.8\n\nGPU,Tokens/s\nL4,900\n\nGPU,VRAM,TDP\nQ1,24,72\n");
    cr_assert_eq(reading->records->len, 3, "%s", messages_of(reading));
    expect_number(reading, 0, "price", 0.8);
    expect_number(reading, 1, "tokens_per_s", 900);
    expect_number(reading, 2, "tdp_w", 72);
}

Test(results, a_column_of_precisions_is_not_a_spec_sheet) {
    g_autoptr(Reading) same = read_text("gpus,precision,tokens_per_s\n4,fp8,100\n8,fp8,190\n16,fp8,370\n32,fp8,700\n");
    cr_assert_eq(same->records->len, 4);
    expect_number(same, 3, "tokens_per_s", 700);
    g_autoptr(Reading) mixed = read_text("precision,gpus,tokens_per_s\ntf32,8,60\nbf16,8,100\nfp8,8,150\nfp4,8,210\n");
    cr_assert_eq(mixed->records->len, 4);
    expect_text(mixed, 2, "precision", "fp8");
    expect_number(mixed, 2, "tokens_per_s", 150);
}

Test(results, throttling_in_words_is_never_read_backwards) {
    g_autoptr(Reading) reading = read_text("GPUs,Tokens/s,Thermal stability\n8,100,No throttling seen\n16,190,yes\n");
    expect_text(reading, 0, "throttled", "no");
    expect_absent(reading, 1, "throttled");
}

Test(results, a_mean_is_never_a_median) {
    g_autoptr(Reading) reading = read_text("| Metric | avg | p50 | p99 |\n|-|-|-|-|\n| TTFT (ms) | 81 | 70 | 300 |\n"
                                           "| Output tokens/s | 870 | 870 | 870 |\n");
    cr_expect_str_eq(record_at(reading, 0)->kind, "serving");
    expect_absent(reading, 0, "ttft_p50_ms");
    expect_number(reading, 1, "ttft_p50_ms", 70);
    expect_absent(reading, 2, "ttft_p50_ms");
    expect_number(reading, 2, "ttft_p99_ms", 300);
    g_autoptr(Reading) across = read_text("GPU,Mean TTFT (ms),Tokens/s\nQ7,81,870\n");
    expect_absent(across, 0, "ttft_p50_ms");
}

Test(results, gpus_by_models_with_the_unit_in_the_caption) {
    g_autoptr(Reading) reading = read_text("Generation speed (tokens/s) of Llama 3.\n\n| GPU | 8B Q4_K_M | 70B F16 |\n"
                                           "|-|-|-|\n| Q7 * 2 | 140 | 25 |\n| Q5 | 50 | OOM |\n");
    cr_assert_eq(reading->records->len, 3, "%s", messages_of(reading));
    expect_text(reading, 0, "model_name", "Llama 3 8B");
    expect_number(reading, 0, "weight_bits", 4);
    expect_number(reading, 1, "gpus", 2);
    expect_text(reading, 1, "precision", "fp16");
    expect_number(reading, 2, "tokens_per_s", 50);
}

Test(results, other_rates_and_bare_durations_are_no_runs) {
    g_autoptr(Reading) rates = read_text("Model,Concurrency,Throughput (inferences/sec)\nours,4,14.5\n");
    cr_expect_eq(rates->records->len, 0);
    g_autoptr(Reading) jobs = read_text("Name,Elapsed\nbackup,0:01:49\n");
    cr_expect_eq(jobs->records->len, 0);
}
