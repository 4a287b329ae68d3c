/* Each training format, from its fixture. Most fixtures' steps take 9, 2, 2.04, 1.98, 2.02 and 2 seconds. */
#include "support/readings.h"

Test(megatron, reads_settings_steps_and_shape) {
    g_autoptr(Reading) reading = READ_FIXTURE("megatron/train.log");
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "gpus", 16);
    expect_fact(run, "tp", 2);
    expect_fact(run, "steps", 6);
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "step_time_mean_s", 2.008);
    expect_fact(run, "tokens_per_s", 64 * 4096 / 2.0);
    expect_fact(run, "reported_tflops_per_gpu", 10);
    expect_fact(run, "memory_used_gb", 10.48576);
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "recompute", "full");
    expect_fact_text(run, "device_name", "NVIDIA H200");
    expect_fact_text(run, "date", "2026-02-03");
    expect_fact_text(run, "status", "success");
    expect_fact(run, "model.matrix_weights", 8 * (2 * 1024 * 1024 + 2 * 1024 * 256 + 3 * 1024 * 2816) + 32000 * 1024);
    cr_expect(record_fact(run, "tokens_per_s")->worked_out);
    cr_expect_not(record_fact(run, "step_time_s")->worked_out);
    cr_expect_eq(record_place(run, "step_time_s").line, 29);
    cr_expect_eq(record_place(run, "gpus").line, 3);
    cr_expect_eq(run->findings->len, 0);
}

Test(megatron, takes_the_last_of_bridges_dumps) {
    g_autoptr(Reading) reading = READ_FIXTURE("megatron/bridge.log");
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "seq_len", 2048);
    expect_fact(run, "global_batch", 8);
    expect_fact(run, "reported_tflops_per_gpu", 200);
    expect_fact_text(run, "precision", "bf16");
    expect_fact_text(run, "mode", "lora");
    expect_no_fact(run, "gpus");
}

Test(megatron, says_where_the_steps_are_when_it_has_only_settings) {
    g_autoptr(Reading) reading = read_string("using world size: 64, data-parallel size: 8\n");
    expect_contains(reading->reason, "last rank");
}

Test(megatron, is_preferred_to_deepspeeds_timer_and_ignores_its_world) {
    g_autoptr(Reading) reading = read_string(
        "  world_size ...... 8\n[config.py:9:print]   world_size ...... 2\n"
        "[timer.py:1:stop] epoch=0/micro_step=1/global_step=1, RunningAvgSamplesPerSec=90, CurrSamplesPerSec=90\n"
        " iteration 1/ 1 | elapsed time per iteration (s): 4.0 | global batch size: 32 | actual seqlen: 512 | TFLOPs: "
        "7 |\n");
    const Record *run = record_of(reading, "megatron", 0, 1);
    expect_fact(run, "tokens_per_s_per_gpu", 32 * 512 / 4.0 / 8);
    expect_fact(run, "reported_tflops_per_gpu", 7);
}

Test(nemo, prefers_the_logger_to_the_bar_and_the_dump_to_the_name) {
    g_autoptr(Reading) reading = READ_FIXTURE("nemo/progress-bar.log");
    const Record *run = record_of(reading, "nemo", 0, 1);
    expect_fact(run, "step_time_s", 2.0034);
    expect_fact(run, "steps", 6);
    expect_fact(run, "gpus", 16);
    expect_fact(run, "cp", 1);
    expect_fact(run, "seq_len", 8192);
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "model_name", "llama3-8b");
    expect_fact_text(run, "status", "success");
}

Test(nemo, does_not_take_a_moving_average_for_a_stall) {
    g_autoptr(Reading) reading = READ_FIXTURE("nemo/dllogger.json");
    const Record *run = record_of(reading, "nemo", 0, 1);
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "step_time_mean_s", 2);
    expect_fact_text(run, "precision", "bf16");
    cr_expect_eq(run->findings->len, 0);
}

Test(nemo, counts_across_epochs_and_drops_the_name_of_a_cut_down_model) {
    g_autoptr(Reading) reading = READ_FIXTURE("nemo/nemo2.log");
    const Record *run = record_of(reading, "nemo", 0, 1);
    expect_fact(run, "steps", 8);
    expect_fact(run, "tokens_per_s_per_gpu", 16 * 1024 / 0.5 / 4);
    expect_fact(run, "step_time_mean_s", 0.5);
    expect_fact(run, "step_time_min_s", 0.5);
    expect_fact(run, "reported_tflops_per_gpu", 120);
    expect_no_fact(run, "model_name");
}

Test(nemo, takes_no_setting_from_quoted_source_code) {
    g_autoptr(Reading) reading =
        read_string("precision: bf16\nseq_length: 512\n"
                    "  def forward(ctx, fp8: bool):\n  call(fp8=fp8, seq_length=length)\n"
                    "Training epoch 0, iteration 0/0 | global_step: 0 | train_step_timing in s: 1\n");
    const Record *run = record_of(reading, "nemo", 0, 1);
    expect_fact_text(run, "precision", "bf16");
    expect_fact(run, "seq_len", 512);
}

Test(megatron, lets_nothing_override_its_dump) {
    g_autoptr(Reading) reading = read_string("  bf16 ..... True\n  fp8 ..... None\nmetrics(precision=fp32, fp8=True)\n"
                                             " iteration 1/ 1 | elapsed time per iteration (ms): 4.0 |\n");
    expect_fact_text(record_of(reading, "megatron", 0, 1), "precision", "bf16");
}

Test(nemo, counts_steps_whose_number_the_bar_rounds) {
    g_autoptr(Reading) reading =
        read_string("Epoch 0: 9%|# | 1995/9000 [global_step=1994.0, train_step_timing in s=1.0]\r"
                    "Epoch 0: 9%|# | 1996/9000 [global_step=2e+3, train_step_timing in s=2.0]\r"
                    "Epoch 0: 9%|# | 1997/9000 [global_step=2e+3, train_step_timing in s=4.0]\n");
    expect_fact(record_of(reading, "nemo", 0, 1), "step_time_s", 3);
}

Test(torchtitan, takes_the_rate_as_each_gpus_and_works_out_the_step) {
    g_autoptr(Reading) reading = READ_FIXTURE("torchtitan/run.log");
    const Record *run = record_of(reading, "torchtitan", 0, 1);
    expect_fact(run, "gpus", 8);
    expect_fact(run, "tp", 2);
    expect_fact(run, "steps", 6);
    expect_fact(run, "tokens_per_s", 8192 * 8);
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "reported_mfu", 0.48);
    expect_fact(run, "model.ffn", 14336);
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "model_name", "llama3 8B");
    expect_fact_text(run, "device_name", "NVIDIA H100 80GB HBM3");
    cr_expect(record_fact(run, "step_time_s")->worked_out);
    cr_expect_not(record_fact(run, "tokens_per_s_per_gpu")->worked_out);
}

Test(torchtitan, reads_the_later_wording_and_leaves_experts_out_of_the_gpu_count) {
    g_autoptr(Reading) reading =
        read_string("Building device mesh with parallelism: pp=2, dp_replicate=1, dp_shard=8, cp=1, tp=1, ep=8\n"
                    "Trainer is initialized with 8192 tokens per DP rank, 65536 tokens per train step, gradient "
                    "accumulation steps 1, "
                    "maximum context length 4096, total steps 10 (warmup 2)\n"
                    "step:  1  loss: 9.0  memory: 1.00GiB(1%)  tps: 100  tflops: 1.0  mfu: N/A\n"
                    "step:  2  loss: 9.0  memory: 1.00GiB(1%)  tps: 2,048  tflops: 20.0  mfu: N/A\n");
    const Record *run = record_of(reading, "torchtitan", 0, 1);
    expect_fact(run, "gpus", 16);
    expect_fact(run, "global_batch", 16);
    expect_fact(run, "step_time_s", 2);
    expect_no_fact(run, "reported_mfu");
    expect_fact_text(run, "status", "aborted");
    expect_contains(finding_text(run->findings, "incomplete-run"), "step 2 of 10");
}

Test(maxtext, is_not_misled_by_compiling_or_by_steps_in_long_and_short_pairs) {
    g_autoptr(Reading) reading = READ_FIXTURE("maxtext/run.log");
    const Record *run = record_of(reading, "maxtext", 0, 1);
    expect_fact(run, "global_batch", 16);
    expect_fact(run, "step_time_s", 0.5);
    expect_fact(run, "step_time_mean_s", 0.5);
    expect_fact(run, "tokens_per_s_per_gpu", 8192);
    expect_fact(run, "reported_tflops_per_gpu", 400);
    expect_fact(run, "model.params", 6.738e9);
    expect_fact_text(run, "precision", "bf16");
    expect_fact_text(run, "status", "success");
}

Test(deepspeed, trusts_the_time_stamps_over_its_timer) {
    g_autoptr(Reading) reading = READ_FIXTURE("deepspeed/training.log");
    const Record *run = record_of(reading, "deepspeed", 0, 1);
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "samples_per_s", 32);
    expect_fact(run, "reported_samples_per_s", 128);
    expect_fact_text(run, "precision", "bf16");
    expect_contains(finding_text(run->findings, "reported-mismatch"), "time stamps");
}

Test(deepspeed, counts_early_versions_steps_across_epochs) {
    g_autoptr(Reading) reading = read_string("  gradient_accumulation_steps .. 2\n  train_batch_size .. 8\n"
                                             "[stop] 0/10, SamplesPerSec=3.0\n[stop] 0/20, SamplesPerSec=4.0\n"
                                             "[stop] 1/10, SamplesPerSec=4.0\n");
    const Record *run = record_of(reading, "deepspeed", 0, 1);
    expect_fact(run, "steps", 3);
    expect_fact(run, "step_time_s", 2);
    expect_contains(finding_text(run->findings, "doubtful"), "2 accumulation passes");
}

Test(mlperf_training, times_a_run_from_its_first_start) {
    g_autoptr(Reading) reading = READ_FIXTURE("mlperf-training/results/example-2x8/llama2_70b_lora/result_0.txt");
    const Record *run = record_of(reading, "mlperf-training", 0, 1);
    expect_fact(run, "time_to_train_s", 130);
    expect_fact(run, "samples_per_s", 4);
    expect_fact(run, "seq_len", 8192);
    cr_expect(record_fact(run, "seq_len")->inferred);
    expect_fact_text(run, "mode", "lora");
    expect_no_fact(run, "gpus");
}

Test(mlperf_training, gives_a_killed_run_no_time_to_train) {
    g_autoptr(Reading) reading =
        read_string(":::SYSJSON {\"number_of_nodes\":\"3\",\"accelerators_per_node\":\"4\"}\n"
                    ":::MLLOG {\"time_ms\": 0, \"key\": \"submission_benchmark\", \"value\": \"gpt3\"}\n"
                    ":::MLLOG {\"time_ms\": 1000, \"key\": \"run_start\", \"value\": null}\n"
                    ":::MLLOG {\"time_ms\": 9000, \"key\": \"tracked_stats\", \"value\": {\"throughput\": 24000}}\n");
    const Record *run = record_of(reading, "mlperf-training", 0, 1);
    expect_fact(run, "tokens_per_s_per_gpu", 2000);
    expect_fact_text(run, "status", "aborted");
    expect_no_fact(run, "time_to_train_s");
    expect_contains(finding_text(run->findings, "incomplete-run"), "no stop");
}

Test(mlperf_system, counts_nodes_times_gpus) {
    g_autoptr(Reading) reading = READ_FIXTURE("mlperf-system/system.json");
    expect_fact(record_of(reading, "mlperf-system", 0, 1), "gpus", 32);
}

Test(hf_trainer, reads_the_closing_summary) {
    g_autoptr(Reading) reading = READ_FIXTURE("hf-trainer/train.log");
    const Record *run = record_of(reading, "hf-trainer", 0, 1);
    expect_fact(run, "time_to_train_s", 400);
    expect_fact(run, "step_time_s", 4);
    expect_fact(run, "samples_per_s", 8);
    expect_fact(run, "tokens_per_s", 5000);
    expect_fact(run, "gpus", 4);
    cr_expect(record_fact(run, "gpus")->inferred);
}

Test(hf_trainer, reads_a_time_of_over_a_day_from_the_table_of_metrics) {
    g_autoptr(Reading) reading = read_string("  train_runtime            = 1 day, 3:46:40.00\n"
                                             "  train_samples_per_second =        3.2\n"
                                             "  train_steps_per_second   =        0.1\n");
    const Record *run = record_of(reading, "hf-trainer", 0, 1);
    expect_fact(run, "time_to_train_s", 100000);
    expect_fact(run, "step_time_s", 10);
}

Test(hf_trainer, counts_only_the_steps_since_a_resume) {
    g_autoptr(Reading) reading =
        read_string("  Total optimization steps = 100\n  Continuing training from global step 75\n"
                    "{'train_runtime': '100', 'train_samples_per_second': '32', 'train_steps_per_second': '1'}\n");
    const Record *run = record_of(reading, "hf-trainer", 0, 1);
    expect_fact(run, "samples_per_s", 8);
    expect_fact(run, "reported_samples_per_s", 32);
    expect_contains(finding_text(run->findings, "reported-mismatch"), "resumed");
}

Test(hf_trainer, gives_no_step_time_that_is_not_finite) {
    g_autoptr(Reading) reading = read_string("{'train_runtime': 400, 'train_samples_per_second': 8, 'step': 1e-308}\n");
    expect_no_fact(record_of(reading, "hf-trainer", 0, 1), "step_time_s");
}

Test(hf_trainer, takes_no_speed_from_a_checkpoints_evaluation) {
    g_autoptr(Reading) reading = READ_FIXTURE("hf-trainer/job/checkpoint-50/trainer_state.json");
    const Record *run = record_of(reading, "hf-trainer", 0, 1);
    expect_no_fact(run, "samples_per_s");
    expect_no_fact(run, "step_time_s");
}

Test(dgxc, reads_settings_from_the_experiments_name) {
    g_autoptr(Reading) reading = READ_FIXTURE("dgxc/summary.txt");
    const Record *run = record_of(reading, "dgxc", 0, 1);
    expect_fact(run, "step_time_s", 8);
    expect_fact(run, "samples_per_s", 16);
    expect_fact(run, "gpus", 64);
    expect_fact_text(run, "precision", "fp8");
    expect_fact_text(run, "model_name", "llama3-70b");
    expect_contains(finding_text(reading->findings, "incomplete-run"), "Failed");
}

Test(dgxc, reads_sizes_that_lead_their_names_and_takes_no_nodes_for_gpus) {
    g_autoptr(Reading) reading = read_string("Experiment Status Time Mean (s) Time Std (s)\n"
                                             "sft_llama3_8b_bf16_4nodes_tp1_1mbs_256gbs_7 Success 4.000 0.010\n");
    const Record *run = record_of(reading, "dgxc", 0, 1);
    expect_fact(run, "samples_per_s", 64);
    expect_no_fact(run, "gpus");
}

Test(dgxc, reads_a_run_from_each_column) {
    g_autoptr(Reading) reading = READ_FIXTURE("dgxc/reference.md");
    const Record *run = record_of(reading, "dgxc", 1, 2);
    expect_fact(run, "gpus", 16);
    expect_fact(run, "seq_len", 8192);
    expect_fact(run, "tokens_per_s", 128000);
    expect_fact(run, "reported_mfu", 0.468);
    expect_fact_text(run, "device_name", "H100");
}

Test(hf_config, counts_grouped_queries_and_tied_embeddings) {
    g_autoptr(Reading) reading = READ_FIXTURE("hf-config/dense.json");
    const Record *model = record_of(reading, "hf-config", 0, 1);
    const double matrix = 4 * (2 * 64 * 64 + 2 * 64 * 16 + 3 * 64 * 160) + 1000 * 64;
    expect_fact(model, "matrix_weights", matrix);
    expect_fact(model, "params", matrix + 9 * 64);
    cr_expect_str_eq(record_place(model, "hidden").pointer, "/hidden_size");
}

Test(hf_config, counts_experts_and_latent_attention_in_a_nested_model) {
    g_autoptr(Reading) reading = READ_FIXTURE("hf-config/experts.json");
    const Record *model = record_of(reading, "hf-config", 0, 1);
    const double attention = 64 * 24 + 24 * 8 * 12 + 64 * 20 + 16 * 8 * 16 + 8 * 8 * 64;
    const double expert = 3 * 64 * 32;
    const double matrix = 4 * attention + 3 * 64 * 160 + 3 * (3 * expert + 64 * 8) + 64000;
    const double active = matrix + 64000 + 9 * 64 + 4 * (24 + 16);
    expect_fact(model, "matrix_weights", matrix);
    expect_fact(model, "active_params", active);
    expect_fact(model, "params", active + 3 * 6 * expert);
    expect_fact(model, "qk_dim", 12);
    expect_fact(model, "v_dim", 8);
}

Test(hf_config, gives_gpt2_its_published_size) {
    g_autoptr(Reading) reading =
        read_string("{\"model_type\": \"gpt2\", \"n_layer\": 12, \"n_embd\": 768, \"n_head\": 12,"
                    " \"n_inner\": null, \"n_positions\": 1024, \"vocab_size\": 50257}");
    expect_fact(record_of(reading, "hf-config", 0, 1), "params", 124439808);
}

Test(hf_config, refuses_to_count_what_it_cannot) {
    g_autoptr(Reading) hybrid =
        read_string("{\"model_type\": \"jamba\", \"num_hidden_layers\": 4, \"mamba_d_state\": 16}");
    expect_contains(hybrid->reason, "'params'");
    g_autoptr(Reading) partial = read_string("{\"model_type\": \"llama\", \"num_hidden_layers\": 4}");
    expect_contains(partial->reason, "lacks");
}
