/* The shapes in which people print and keep their steps. Every figure here is made up. */
#include "support/readings.h"

/* Forty lines, one for every `stride` steps of `step_s`. Each is `line` with # replaced by the step's number and @ by
 * the time so far, in the printf format `clock`, over `unit_s`. */
static Reading *read_run(const char *head, const char *line, int stride, double step_s, const char *clock,
                         double unit_s) {
    g_autoptr(GString) text = g_string_new(head);
    for (int step = stride; step <= 40 * stride; step += stride) {
        g_autofree char *number = g_strdup_printf("%d", step);
        g_autofree char *so_far = g_strdup_printf(clock, step * step_s / unit_s);
        g_autoptr(GString) one = g_string_new(line);
        g_string_replace(one, "#", number, 0);
        g_string_replace(one, "@", so_far, 0);
        g_string_append_printf(text, "%s\n", one->str);
    }
    return read_string(text->str);
}

static Reading *read_lines(const char *head, const char *line, int stride) {
    return read_run(head, line, stride, 0.25, "%.1f", 1);
}

static void expect_step(const Reading *reading, double step_s, double share, const char *what) {
    cr_assert_eq(reading->records->len, 1, "%s", what);
    double got_s = record_number(reading->records->pdata[0], "step_time_s", NAN);
    cr_expect(fabs(got_s / step_s - 1) <= share, "%s gives %g", what, got_s);
    cr_expect_not(record_is_doubtful(reading->records->pdata[0]), "%s", what);
}

Test(home_made_shapes, a_line_with_a_loss_needs_no_word_for_its_step) {
    static const char *const lines[] = {
        "Epoch: [0][#/400]\tTime 0.250 (0.310)\tData 0.010 (0.020)\tLoss 4.1e+00",
        "[#/400] loss=3.1 250ms/step",
        "03/04 10:00:00 | #/400 batches | ms/batch 250 | loss 3.1",
        "epoch 001: # / 400 loss=3.1, ups=4.00",
        "#/400 [====] - 90s 250ms/step - loss: 1.2",
        "[jobs.test:12] step # loss 3.1 dt 0.25s",
        "step # loss 3.1 | time: 12.5 min remaining | dt 250 ms",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Reading) reading = read_lines("", lines[i], 10);
        expect_step(reading, 0.25, 1e-9, lines[i]);
    }
    g_autoptr(Reading) evaluation = read_lines("", "Test: [#/400] Time 0.25 Loss 4.1", 10);
    cr_expect_eq(evaluation->records->len, 0);
}

Test(home_made_shapes, a_bare_counter_with_only_a_clock_may_be_of_samples) {
    g_autoptr(Reading) reading = read_lines("", "Epoch 1 [#/2560] loss 0.3 elapsed @s", 64);
    expect_contains(finding_text(record_of(reading, "home-made", 0, 1)->findings, "doubtful"), "may count samples");
}

Test(home_made_shapes, a_rough_clock_is_read_over_many_steps) {
    g_autoptr(Reading) minutes = read_run("", "step # loss 3.1 elapsed @ min", 10, 0.75, "%.1f", 60);
    expect_step(minutes, 0.75, 0.03, "tenths of a minute");
    g_autoptr(Reading) hours = read_run("", "step # loss 3.1 elapsed @h", 100, 0.5, "%.2f", 3600);
    expect_step(hours, 0.5, 0.03, "hundredths of an hour");
}

Test(home_made_shapes, a_clock_may_have_several_parts) {
    static const char *const logs[] = {
        "step 100 loss 3 elapsed 0:00:50 eta 0:09:00\nstep 200 loss 3 elapsed 0:01:40 eta 0:08:10\n"
        "step 300 loss 3 elapsed 0:02:30 eta 0:07:20\nstep 400 loss 3 elapsed 0:03:20 eta 0:06:30\n",
        "step 100 loss 3 elapsed 0m 50s\nstep 200 loss 3 elapsed 1m 40s\nstep 300 loss 3 elapsed 2m 30s\n"
        "step 400 loss 3 elapsed 3m 20s\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(Reading) reading = read_string(logs[i]);
        expect_step(reading, 0.5, 1e-9, logs[i]);
    }
}

Test(home_made_shapes, the_rate_shows_a_time_to_be_of_all_the_steps_since_the_last_line) {
    g_autoptr(Reading) reading = read_lines("batch_size: 8\nseq_len: 1000\nUsing 1 GPU\n",
                                            "Step #, Loss: 3.1, Time: 25.0s, Tokens/s: 32000", 100);
    expect_step(reading, 0.25, 1e-9, "a time for 100 steps");
    expect_fact(reading->records->pdata[0], "tokens_per_s", 32000);
}

Test(home_made_shapes, steps_may_be_kept_as_a_csv) {
    g_autoptr(Reading) timed = read_lines("step,loss,step_time_ms,tokens_per_sec\n", "#,3.1,250,32000", 1);
    expect_step(timed, 0.25, 1e-9, "commas");
    expect_fact(timed->records->pdata[0], "tokens_per_s", 32000);
    g_autoptr(Reading) clocked = read_lines("iter\ttrain_loss\tval_loss\telapsed_s\n", "#\t3.1\t\t@", 10);
    expect_step(clocked, 0.25, 1e-9, "tabs");
    g_autoptr(Reading) continental =
        read_lines("Our trial\nGPUs: 1\n\nStep;Loss;Step time (s);Tokens/s\n", "#;3,1;0,25;32 000,5", 1);
    expect_step(continental, 0.25, 1e-9, "decimal commas");
    expect_fact(continental->records->pdata[0], "tokens_per_s", 32000.5);
    expect_fact(continental->records->pdata[0], "gpus", 1);
}

Test(home_made_shapes, a_count_of_tokens_shows_a_batch_to_be_in_tokens) {
    g_autoptr(Reading) reading = read_run(
        "", "Step: # | Loss: 8.5 | Global batch size: 2.05K | Tokens/s: 8.2K | Tokens: @K", 1, 2.048, "%.2f", 1);
    expect_step(reading, 0.25, 1e-9, "a batch of 2.05K");
    expect_no_fact(reading->records->pdata[0], "global_batch");
}

Test(home_made_shapes, one_gpus_number_is_no_count_and_a_closing_peak_is_kept) {
    g_autoptr(Reading) reading = read_string("gpu : 8  world_size : 16\nstep 1 dt 1s\nstep 2 dt 1s\nstep 3 dt 1s\n"
                                             "peak memory allocated: 2000 MB\n");
    expect_fact(record_of(reading, "home-made", 0, 1), "gpus", 16);
    expect_fact(reading->records->pdata[0], "memory_used_gb", 2);
}

Test(home_made_shapes, instructions_are_not_a_log) {
    g_autoptr(Reading) reading = read_string("# Starting the generator\n\nStep 1: open the valve, time 30 s\n"
                                             "Step 2: purge the line, duration: 45 s\nStep 3: ignite, time: 5 s\n");
    cr_expect_eq(reading->records->len, 0);
}

Test(home_made_shapes, steps_with_no_speed_are_refused_for_that) {
    g_autoptr(Reading) reading = read_lines("", "Epoch:[1/1](#/400), loss: 8.5, lr: 0.0005", 10);
    expect_contains(reading->reason, "no time, rate or time stamp");
}

Test(home_made_shapes, a_finished_job_is_not_begun_again_with_another_length) {
    g_autoptr(Reading) reading =
        read_string("step 1/3 dt 1s\nstep 2/3 dt 1s\nstep 3/3 dt 1s\nSaved the model\npeak memory: 9 GB\n"
                    "step 1 dt 0.98s\nstep 2 dt 0.98s\n");
    expect_fact(record_of(reading, "home-made", 1, 2), "step_time_s", 0.98);
    expect_fact(reading->records->pdata[0], "memory_used_gb", 9);
}

Test(home_made_shapes, a_dump_of_arguments_is_read_though_it_names_evaluation) {
    g_autoptr(Reading) reading =
        read_lines("a=1 b=2 c=3 d=4 eval_every=50 val_batch_size=64 log_step=10 out=./runs global_batch_size=8 "
                   "compile=True seq_len=1000 world_size=2\n",
                   "step # dt 0.25s", 1);
    expect_fact(record_of(reading, "home-made", 0, 1), "tokens_per_s_per_gpu", 16000);
}

Test(home_made_shapes, a_closing_peak_is_kept_however_long_the_log) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int step = 1; step <= 1000; step++)
        g_string_append_printf(text, "step %d dt 1s\n", step);
    g_autoptr(Reading) reading = read_string(g_string_append(text, "Peak memory: 9 GB\n")->str);
    expect_fact(record_of(reading, "home-made", 0, 1), "memory_used_gb", 9);
}

Test(home_made_shapes, ws_counts_gpus_only_beside_a_rank_or_an_accumulation) {
#define TIMED "step 1 loss 2 dt 1s\nstep 2 loss 2 dt 1s\nstep 3 loss 2 dt 1s\n"
    g_autoptr(Reading) world = read_string("L:10 d:1024 ws:8 ga:1\n" TIMED);
    g_autoptr(Reading) window = read_string("swin patch=4 ws=7\n" TIMED);
    expect_fact(record_of(world, "home-made", 0, 1), "gpus", 8);
    expect_no_fact(record_of(window, "home-made", 0, 1), "gpus");
}

Test(home_made_shapes, the_time_of_an_evaluation_under_a_step_is_not_the_steps) {
    g_autoptr(Reading) reading =
        read_string("step 1 loss 2\n  eval loss: 2\n  time: 9s\nstep 2 loss 2\n  eval loss: 2\n"
                    "  time: 9s\nstep 3 loss 2\n  eval loss: 2\n  time: 9s\n");
    cr_expect_eq(reading->records->len, 0);
}

Test(home_made_shapes, gpus_are_counted_by_the_launcher_and_not_by_one_process_or_a_list) {
    static const struct {
        const char *settings;
        double gpus;
    } cases[] = {
        {"torchrun --nproc_per_node=8 train.py\ndevice: cuda:0 n_gpu: 1, distributed training: True\n", 8},
        {"torchrun --nnodes 2 --nproc-per-node 8 train.py\nGPUs: 8\n", 16},
        {"torchrun --nnodes $N --nproc_per_node 8 train.py\n", 0},
        {"device: cuda:0 n_gpu: 1, distributed training: True\n", 0},
        {"nnodes: 4\ngpus: 2,3\n", 8},
        {"gpus: 2,3\n", 0},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i].settings, TIMED, NULL);
        g_autoptr(Reading) reading = read_string(text);
        cr_expect_eq(record_number(record_of(reading, "home-made", 0, 1), "gpus", 0), cases[i].gpus, "%s", text);
    }
}

Test(home_made_shapes, an_unchecked_rate_is_doubtful_where_there_are_several_uncounted_gpus) {
    g_autoptr(Reading) reading = read_string("nnodes: 4\nstep 1 loss 2 50 samples/s\nstep 2 loss 2 50 samples/s\n"
                                             "step 3 loss 2 50 samples/s\n");
    cr_expect(record_is_doubtful(record_of(reading, "home-made", 0, 1)));
}

Test(home_made_shapes, a_scripts_arguments_are_no_step) {
    g_autoptr(Reading) reading =
        read_string("Namespace(end_step=7038, time=5)\n2026-03-04 10:00:01.5 step 1 loss 2\n"
                    "2026-03-04 10:00:03.5 step 2 loss 2\n2026-03-04 10:00:05.5 step 3 loss 2\n"
                    "2026-03-04 10:00:07.5 step 4 loss 2\n2026-03-04 10:00:09.5 step 5 loss 2\n");
    expect_fact(record_of(reading, "home-made", 0, 1), "step_time_s", 2);
}
