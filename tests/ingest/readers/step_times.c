/* A step's time, held against a log's other clocks, counters and rates. Every figure is made up. */
#include "ingest/proof/proof.h"
#include "support/readings.h"

static gboolean has_evidence(const Reading *reading, EvidenceKind kind, const char *words) {
    for (guint i = 0; i < reading->evidence->len; i++) {
        const Evidence *evidence = &g_array_index(reading->evidence, Evidence, i);
        if (evidence->kind == kind && strstr(evidence->text, words))
            return TRUE;
    }
    return FALSE;
}

/* Twelve lines. The first %d is `stride` times the line's number, and the second `other` times it, over `per`. */
static Reading *read_lines(const char *settings, const char *line, int stride, int other, int per) {
    g_autoptr(GString) text = g_string_new(settings);
    for (int number = 1; number <= 12; number++)
        g_string_append_printf(g_string_append_c(text, '\n'), line, number * stride, number * other / per);
    return read_string(g_string_append_c(text, '\n')->str);
}

static void expect_sound_time(const Reading *reading, double time_s) {
    const Record *run = record_of(reading, "home-made", 0, 1);
    expect_fact(run, "step_time_s", time_s);
    cr_expect_not(record_is_doubtful(run), "%s", finding_text(run->findings, "doubtful"));
}

static void expect_doubt(const Reading *reading, const char *words) {
    cr_assert_eq(reading->records->len, 1);
    expect_contains(finding_text(((Record *)reading->records->pdata[0])->findings, "doubtful"), words);
}

Test(step_times, come_from_a_clock_that_is_set_back) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int step = 1; step <= 30; step++)
        g_string_append_printf(text, "step:%d/30 train_time:%dms step_avg:150ms\n", step,
                               step <= 5 ? 40000 + 150 * step : 150 * (step - 5));
    g_autoptr(Reading) reading = read_string(text->str);
    expect_sound_time(reading, 0.15);
    cr_expect(has_evidence(reading, EVIDENCE_TIES, "own average"));
    expect_no_fact(record_of(reading, "home-made", 0, 1), "witness.average");
}

Test(step_times, are_told_from_a_clock_on_the_same_line) {
    g_autoptr(Reading) first = read_lines("", "step %d | elapsed %ds | dt 4.9s", 1, 5, 1);
    expect_sound_time(first, 4.9);
    cr_expect(has_evidence(first, EVIDENCE_TIES, "time stamps"));
    g_autoptr(Reading) second = read_lines("", "step %d | time 50s | total time: %ds", 10, 50, 1);
    expect_doubt(second, "takes 5");
}

Test(step_times, come_from_the_stamps_where_no_time_is_printed) {
    g_autoptr(Reading) reading = read_lines("", "2026-05-04 10:%2$02d:00.250 INFO step %1$d loss 2.5", 20, 1, 1);
    expect_sound_time(reading, 3);
}

Test(step_times, take_in_every_pass) {
    g_autoptr(Reading) counters = read_lines("", "iter %d step %d: loss 2.0, iter time: 100ms", 8, 2, 1);
    expect_sound_time(counters, 0.4);
    g_autoptr(Reading) repeats = read_lines("", "step %2$d micro_step %1$d time=0.1s", 1, 1, 4);
    expect_sound_time(repeats, 0.4);
    const char *settings = "GPUs: 2\nmicro batch: 5\ngradient accumulation: 4\nseq len: 100";
    g_autoptr(Reading) rated = read_lines(settings, "iter %d time=0.5s tokens/s=2000", 1, 0, 1);
    expect_sound_time(rated, 2);
    expect_fact(record_of(rated, "home-made", 0, 1), "tokens_per_s", 2000);
    g_autoptr(Reading) unchecked = read_lines(settings, "iter %d time=0.5s", 1, 0, 1);
    expect_doubt(unchecked, "one pass");
}

Test(step_times, are_doubtful_where_nothing_settles_their_meaning) {
    g_autoptr(Reading) interval = read_lines("", "step %d | elapsed: 12.0s", 50, 0, 1);
    expect_doubt(interval, "since the line before");
    g_autoptr(Reading) unlabelled = read_lines("", "loss = 2.1, step = %d (90.5 sec)", 50, 0, 1);
    expect_doubt(unlabelled, "since the line before");
    g_autoptr(Reading) plain = read_lines("", "step %d | step time: 12.0s", 50, 0, 1);
    expect_sound_time(plain, 12);
    g_autoptr(Reading) bare = read_lines("", "step %d time 480", 1, 0, 1);
    expect_doubt(bare, "milliseconds");
    g_autoptr(Reading) bar =
        read_lines("", "Training: 1%%|#| %d/999 [00:10<10:00, 2.00it/s, loss=2, step=%d]", 8, 1, 1);
    expect_doubt(bar, "progress bar");
    g_autoptr(Reading) rate = read_lines("global batch: 8\nseq len: 100", "step %d time=1s tokens/s=300", 1, 0, 1);
    expect_doubt(rate, "'tokens_per_s'");
}

Test(home_made, doubts_a_rate_that_may_be_each_gpus) {
    g_autoptr(Reading) open = read_lines("GPUs: 32", "step %d | 11.5 samples/s", 1, 0, 1);
    expect_doubt(open, "all 32 GPUs");
    g_autoptr(Reading) counted = read_lines("GPUs: 32\ntokens per step: 9000", "step %d | time=1s", 1, 0, 1);
    expect_sound_time(counted, 1);
}

Test(home_made, keeps_a_rate_where_the_stamps_refute_a_guessed_batch) {
    g_autoptr(Reading) reading =
        read_lines("GPUs: 1\nbatch size: 10", "2026-05-04 10:%2$02d:00.250 step %1$d | 50 samples/s", 1, 1, 1);
    expect_sound_time(reading, 60);
    expect_fact(record_of(reading, "home-made", 0, 1), "samples_per_s", 50);
    expect_no_fact(record_of(reading, "home-made", 0, 1), "global_batch");
}

Test(home_made, passes_over_its_own_source) {
    g_autoptr(Reading) reading = read_lines(
        "import torch\nCODE = '''\nworld size: 24\n'''\ndef rope():\n    a = make(1, dtype=torch.float32)\n"
        "seq_len = 32\n========================\n  global batch: 8\nblock size: 4*1024\nshape [8], dtype: fp32",
        "step %d time=1s", 1, 0, 1);
    const Record *run = record_of(reading, "home-made", 0, 1);
    expect_fact(run, "global_batch", 8);
    expect_no_fact(run, "gpus");
    expect_no_fact(run, "seq_len");
    expect_no_fact(run, "precision");
}

Test(home_made, takes_what_a_step_line_gives_beside_its_rate) {
    g_autoptr(Reading) reading = read_lines("Trainable parameters percentage: 0.30%",
                                            "step %d | global_batch_size: 32 | tps 9000.00(1500.00/gpu)", 1, 0, 1);
    const Record *run = record_of(reading, "home-made", 0, 1);
    expect_fact(run, "gpus", 6);
    expect_fact(run, "global_batch", 32);
    expect_fact_text(run, "mode", "lora");
}

static void add_event(GString *log, int time_s, const char *key, const char *value, int samples) {
    g_string_append_printf(log,
                           ":::MLLOG {\"time_ms\": %d000, \"key\": \"%s\", \"value\": %s, \"metadata\": "
                           "{\"samples_count\": %d, \"status\": \"success\"}}\n",
                           time_s, key, value, samples);
}

Test(step_times, leave_out_mlperfs_evaluation) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_event(log, 1, "global_batch_size", "10", 0);
    add_event(log, 1, "run_start", "null", 0);
    for (int step = 1; step <= 12; step++) {
        int time_s = 1 + 2 * step + 2 * ((step - 1) / 4);
        add_event(log, time_s, "train_loss", "2.0", 10 * step);
        if (step % 4 > 0)
            continue;
        add_event(log, time_s + 2, "eval_accuracy", "0.9", 10 * step);
        add_event(log, time_s + 2, "tracked_stats", "{\"throughput\": 4}", 10 * step);
    }
    add_event(log, 31, "run_stop", "null", 120);
    g_autoptr(Reading) reading = read_string(log->str);
    expect_fact(record_of(reading, "mlperf-training", 0, 1), "samples_per_s", 5);
}
