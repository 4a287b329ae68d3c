/* Several jobs in one log, and lines that were broken. Every figure is made up. */
#include "support/readings.h"

static void add_steps(GString *log, const char *prefix, int from, int to, int last, int time_ms) {
    for (int step = from; step <= to; step++)
        g_string_append_printf(log,
                               "%s iteration %d/ %d | elapsed time per iteration (ms): %d.0 | global batch size: 16 | "
                               "lm loss: 2.0 |\n",
                               prefix, step, last, time_ms);
}

Test(jobs, read_the_same_however_long_the_first_ran) {
    static const char *const dumps[] = {"  fp8 ... hybrid\n  world_size ... 8\n", "  fp8 ... hybrid\n"};
    for (int length = 20; length <= 1280; length *= 8) {
        for (gsize i = 0; i < G_N_ELEMENTS(dumps); i++) {
            g_autoptr(GString) log = g_string_new("  bf16 ... True\n  fp8 ... None\n  world_size ... 8\n");
            add_steps(log, "", 1, length, length, 2000);
            g_string_append(log, dumps[i]);
            add_steps(log, "", 1, length, length, 1950);
            g_string_append(log, "  fp8 ... None\n  world_size ... 16\n");
            add_steps(log, "", length + 1, length + 5, length, 1900);
            g_autoptr(Reading) reading = read_string(log->str);
            expect_fact_text(record_of(reading, "megatron", 1, 3), "precision", "fp8");
            expect_fact_text(record_of(reading, "megatron", 2, 3), "precision", "bf16");
            expect_fact(record_of(reading, "megatron", 2, 3), "gpus", 16);
        }
    }
}

Test(jobs, each_have_their_own_gpu) {
    g_autoptr(GString) log = g_string_new("GPU 0: NVIDIA H200 (UUID: GPU-1)\n");
    add_steps(log, "", 1, 600, 600, 2000);
    g_string_append(log, "GPU 0: NVIDIA B200 (UUID: GPU-2)\n");
    add_steps(log, "", 1, 4, 4, 1900);
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact_text(record_of(reading, "megatron", 0, 2), "device_name", "NVIDIA H200");
    expect_fact_text(record_of(reading, "megatron", 1, 2), "device_name", "NVIDIA B200");
}

Test(jobs, are_kept_when_short_or_under_another_rank) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_steps(log, "7: ", 1, 2, 2, 4000);
    add_steps(log, "15: ", 1, 2, 2, 2000);
    add_steps(log, "", 41, 43, 900, 500);
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "megatron", 0, 3), "step_time_s", 4);
    expect_fact(record_of(reading, "megatron", 1, 3), "step_time_s", 2);
    expect_fact(record_of(reading, "megatron", 2, 3), "step_time_s", 0.5);
}

Test(jobs, are_one_where_a_rank_only_lags) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_steps(log, "0: ", 1, 2, 9, 9000);
    add_steps(log, "0: ", 3, 6, 9, 2000);
    add_steps(log, "1: ", 1, 2, 9, 9000);
    add_steps(log, "0: ", 7, 9, 9, 2000);
    add_steps(log, "1: ", 3, 9, 9, 2000);
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "megatron", 0, 1), "steps", 9);
}

Test(jobs, keep_a_peak_and_an_end_that_follow_their_last_step) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_steps(log, "", 1, 4, 9, 2000);
    g_string_append(log, "[Rank 0] memory (MB) | max reserved: 50000\n");
    add_steps(log, "", 1, 4, 9, 1000);
    g_string_append(log, "[after training is done]\n");
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "megatron", 0, 2), "memory_used_gb", 50 * 1.048576);
    expect_fact_text(record_of(reading, "megatron", 0, 2), "status", "aborted");
    expect_no_fact(record_of(reading, "megatron", 1, 2), "memory_used_gb");
    expect_fact_text(record_of(reading, "megatron", 1, 2), "status", "success");
}

Test(jobs, do_not_inherit_what_a_summary_leaves_out) {
    g_autoptr(GString) log = g_string_new(
        "Configuration Summary (Non-Default Values vs Megatron Core)\n  bf16: True  (Mcore default: False)\n"
        "  fp8: 'e4m3'  (Mcore default: None)\n  tensor_model_parallel_size: 4  (Mcore default: 1)\n"
        "  Trainable percentage: 0.20%\n");
    add_steps(log, "", 1, 4, 4, 2000);
    g_string_append(log, "Configuration Summary (Non-Default Values vs Megatron Core)\n  bf16: True\n");
    add_steps(log, "", 1, 4, 4, 2000);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *first = record_of(reading, "megatron", 0, 2), *second = record_of(reading, "megatron", 1, 2);
    expect_fact_text(first, "mode", "lora");
    expect_fact_text(first, "precision", "fp8");
    expect_no_fact(second, "mode");
    expect_fact_text(second, "precision", "bf16");
    expect_fact(second, "tp", 1);
}

Test(jobs, survive_lines_broken_at_any_width) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_steps(log, "", 1, 3, 3, 12345);
    for (int width = 45; width < 95; width++) {
        g_autoptr(GString) broken = g_string_new(NULL);
        int column = 0;
        for (const char *at = log->str; *at; at++) {
            column = *at == '\n' ? 0 : column + 1;
            if (column == width)
                g_string_append_c(broken, '\n');
            if (column != width || *at != ' ')
                g_string_append_c(broken, *at);
        }
        g_autoptr(Reading) reading = read_string(g_string_prepend(broken, "using world size: 8,\n")->str);
        expect_fact(record_of(reading, "megatron", 0, 1), "samples_per_s", 16 / 12.345);
    }
}

Test(jobs, are_read_from_output_kept_in_a_json_string) {
    g_autoptr(GString) log = g_string_new("using world size: 8,\n");
    add_steps(log, "", 1, 1, 4, 9000);
    add_steps(log, "", 2, 4, 4, 2000);
    g_string_replace(log, "\n", "\\n", 0);
    g_autofree char *json = g_strdup_printf("{\"exit\": 0, \"stdout\": \"%s\"}\n", log->str);
    g_autoptr(Reading) reading = read_string(json);
    expect_fact(record_of(reading, "megatron", 0, 1), "step_time_s", 2);
    expect_fact(record_of(reading, "megatron", 0, 1), "gpus", 8);
}
