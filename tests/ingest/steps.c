/* What all logs of steps share: repeats, restarts, warm-up, stalls, time stamps and size. */
#include "base/limits.h"
#include "support/readings.h"

#define SETTINGS "using world size: 8, data-parallel size: 8\n  seq_length ...... 1000\n"

static void add_step(GString *log, const char *prefix, int step, int last, double time_s, int batch) {
    g_string_append_printf(log,
                           "%s iteration %d/ %d | global batch size: %d | elapsed time per iteration (ms): %d | loss\n",
                           prefix, step, last, batch, (int)(time_s * 1000));
}

static void add_steps(GString *log, int from, int to, int last, double time_s) {
    for (int step = from; step <= to; step++)
        add_step(log, "", step, last, time_s, 16);
}

Test(steps, count_once_across_ranks_and_a_restart) {
    g_autoptr(GString) log = g_string_new(SETTINGS);
    for (int step = 1; step <= 16; step++)
        add_step(log, step <= 8 ? "[rank0]:" : "[rank1]:", (step - 1) % 8 + 1, 12, step <= 8 ? 2 : 2.1, 16);
    g_string_append(log, "Traceback (most recent call last):\n" SETTINGS);
    add_steps(log, 5, 5, 12, 60);
    add_steps(log, 6, 12, 12, 2);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "steps", 12);
    expect_fact(run, "step_time_max_s", 2);
    expect_fact_text(run, "status", "success");
}

Test(steps, make_a_record_for_each_job_in_a_file) {
    g_autoptr(GString) log = g_string_new(SETTINGS);
    add_steps(log, 1, 600, 600, 2);
    g_string_append(log, "using world size: 8,\n  seq_length ...... 2000\n");
    add_steps(log, 1, 5, 5, 2.1);
    add_steps(log, 1, 5, 5, 4);
    add_steps(log, 1, 5, 5, 4);
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "megatron", 0, 3), "tokens_per_s", 8000);
    expect_fact(record_of(reading, "megatron", 1, 3), "tokens_per_s", 32000 / 2.1);
    expect_fact(record_of(reading, "megatron", 2, 3), "tokens_per_s", 8000);
}

Test(steps, give_each_job_its_own_memory) {
    g_autoptr(GString) log = g_string_new(NULL);
    for (int job = 1; job <= 2; job++) {
        g_string_append_printf(log, "using world size: %d,\n", 8 * job);
        add_steps(log, 1, 1, 5, 2);
        g_string_append_printf(log, "[Rank 0] memory (MB) | max reserved: %d\n", 60000 / job);
        add_steps(log, 2, 5, 5, 2);
    }
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "megatron", 0, 2), "memory_used_gb", 60 * 1.048576);
    expect_fact(record_of(reading, "megatron", 1, 2), "memory_used_gb", 30 * 1.048576);
}

Test(steps, keep_their_settings_when_a_job_with_no_steps_follows) {
    g_autoptr(GString) log = g_string_new(SETTINGS);
    add_steps(log, 1, 5, 5, 2);
    g_autoptr(Reading) reading = read_string(g_string_append(log, "using world size: 64,\n")->str);
    expect_fact(record_of(reading, "megatron", 0, 1), "gpus", 8);
}

Test(steps, time_only_the_full_batch_after_a_ramp) {
    g_autoptr(GString) log = g_string_new(SETTINGS);
    for (int step = 1; step <= 10; step++)
        add_step(log, "", step, 10, step <= 7 ? 1 : 4, step <= 7 ? 8 : 32);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "steps", 10);
    expect_fact(run, "global_batch", 32);
    expect_fact(run, "step_time_s", 4);
}

Test(steps, leave_out_the_warm_up_unless_none_would_be_left) {
    g_autoptr(GString) log = g_string_new(NULL);
    for (int step = 1; step <= 4; step++)
        add_step(log, "", step, 4, 10 - 2 * step, 16);
    static const double medians[][2] = {{-1, 4}, {0, 5}, {2, 3}, {4, 5}};
    for (gsize i = 0; i < G_N_ELEMENTS(medians); i++) {
        g_autoptr(Reading) reading = read_memory(log->str, log->len, "a.log", &(ReadOptions){(int)medians[i][0]});
        expect_fact(record_of(reading, "megatron", 0, 1), "step_time_s", medians[i][1]);
    }
}

Test(steps, never_take_a_number_that_was_cut) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_steps(log, 1, 3, 9, 2);
    g_autoptr(Reading) reading = read_memory(log->str, log->len - strlen(" | loss") - 3, "a.log", NULL);
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "step_time_s", 2);
    expect_contains(finding_text(run->findings, "incomplete-run"), "step 2 of 9");
}

Test(steps, give_their_spread_and_a_stall) {
    g_autoptr(GString) log = g_string_new(NULL);
    for (int step = 1; step <= 6; step++)
        add_step(log, "", step, 6, step == 4 ? 7 : 2, 16);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "step_time_mean_s", 3);
    expect_fact(run, "step_time_sd_s", sqrt(5));
    cr_expect_eq(record_place(run, "step_time_max_s").line, 4);
    expect_contains(finding_text(run->findings, "stalls"), "50");
}

static Reading *read_stamped(double timer_s, int gap_s, const char *fraction) {
    g_autoptr(GString) log = g_string_new(NULL);
    for (int step = 1; step <= 60; step++) {
        int at = 86390 + step * gap_s;
        g_autofree char *stamp = g_strdup_printf("[2026-%s %02d:%02d:%02d%s]", at < 86400 ? "02-28" : "03-01",
                                                 at / 3600 % 24, at / 60 % 60, at % 60, fraction);
        add_step(log, stamp, step, 60, timer_s, 16);
    }
    return read_string(log->str);
}

Test(steps, follow_time_stamps_that_are_over_a_quarter_from_the_timer) {
    static const struct {
        double timer_s;
        int gap_s;
        const char *fraction;
        double want_s;
    } cases[] = {{1, 3, "", 3}, {2.5, 3, "", 2.5}, {6, 3, ".250", 3}, {6, 3, "", 6}, {2, 0, ".250", 2}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_stamped(cases[i].timer_s, cases[i].gap_s, cases[i].fraction);
        const Record *run = record_of(reading, "megatron", 0, 1);
        expect_fact(run, "step_time_s", cases[i].want_s);
        cr_expect_eq(record_fact(run, "reported_step_time_s") != NULL, cases[i].want_s != cases[i].timer_s);
    }
}

Test(steps, keep_an_exact_mean_and_the_peaks_of_a_very_long_run) {
    g_autoptr(GString) log = g_string_new(SETTINGS);
    for (int step = 1; step <= 140001; step++)
        add_step(log, "", step, 140001, step % 20000 == 0 ? 1000 : 2, 16);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "steps", 140001);
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "step_time_mean_s", 2 + 7 * 998 / 140000.0);
    const Series *trace = record_trace(run, "step_times");
    cr_expect_leq(series_rows(trace), LIMIT_TRACE_POINTS);
    guint peaks = 0;
    for (guint row = 0; row < series_rows(trace); row++)
        peaks += series_at(trace, row, 1).number == 1000;
    cr_expect_eq(peaks, 7);
}
