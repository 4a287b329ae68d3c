/* Composer, Weights & Biases, and the newer and older ways of other trainers. Every figure is made up. */
#include "ingest/gather.h"
#include "support/readings.h"

Test(composer, reads_llm_foundry) {
    g_autoptr(Reading) reading = READ_FIXTURE("composer/train.log");
    const Record *run = record_of(reading, "composer", 0, 1);
    expect_fact(run, "step_time_s", 30);
    expect_fact(run, "tokens_per_s_per_gpu", 819.2);
    expect_fact(run, "steps", 8);
    expect_fact(run, "memory_used_gb", 21.5);
    expect_fact(run, "model.matrix_weights", 6 * 12 * 512 * 512 + 20000 * 512);
    expect_fact_text(run, "precision", "bf16");
    cr_expect_eq(run->findings->len, 0);
}

Test(composer, takes_no_length_from_padded_batches) {
    g_autoptr(GString) log = g_string_new("max_seq_len: 2048\n");
    for (int batch = 1; batch <= 4; batch++)
        g_string_append_printf(log,
                               "[epoch=%d][batch=1/1]:\n\t Train time/batch: %d\n\t Train throughput/batches_per_sec: "
                               "0.5000\n\t Train throughput/samples_per_sec: 8.0\n\t Train throughput/tokens_per_sec: "
                               "2400.0\n\t Train throughput/device/tokens_per_sec: 1200.0\n",
                               batch, batch - 1);
    g_autoptr(Reading) reading = read_string(log->str);
    const Record *run = record_of(reading, "composer", 0, 1);
    expect_no_fact(run, "seq_len");
    expect_fact(run, "tokens_per_s", 2400);
    expect_fact(run, "gpus", 2);
    expect_fact(run, "global_batch", 16);
    expect_fact(run, "steps", 4);
}

Test(wandb, joins_a_runs_files_and_counts_the_gpus_that_it_used) {
    Wanted wanted = {"wandb", .options = {-1}};
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(GPtrArray) readings = gather(&wanted, 1, &(GatherOptions){"tests/fixtures"}, problems);
    g_ptr_array_unref(wanted.readings);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (guint i = 0; i < readings->len; i++)
        g_ptr_array_extend(records, ((Reading *)readings->pdata[i])->records, NULL, NULL);
    cr_assert_eq(records->len, 1);
    const Record *run = records->pdata[0];
    expect_fact(run, "step_time_s", 2);
    expect_fact(run, "gpus", 2);
    expect_fact_text(run, "device_name", "NVIDIA H200");
    expect_fact_text(run, "precision", "bf16");
    expect_fact_text(run, "mode", "lora");
}

Test(wandb, doubts_a_last_value_and_refuses_a_summary_with_no_speed) {
    g_autoptr(Reading) rated =
        read_string("{\"_runtime\": 9, \"eval/tokens_per_second\": 7, \"train/tokens_per_second\": 500}");
    expect_fact(record_of(rated, "wandb", 0, 1), "tokens_per_s", 500);
    cr_expect(record_is_doubtful(record_of(rated, "wandb", 0, 1)));
    g_autoptr(Reading) bare = read_string("{\"_runtime\": 9, \"loss\": 2}");
    expect_contains(bare->reason, "output.log");
}

Test(hf_trainer, reads_version_5s_quoted_and_rounded_values) {
    g_autoptr(Reading) reading = read_string(
        "--model_name_or_path org/Base-8B\n  Total optimization steps = 3,000\n"
        "  Number of trainable parameters = 20,000,000\n{'loss': '2.1', 'epoch': '0.5'}\n"
        "{'train_runtime': '1.2e+04', 'train_samples_per_second': '16', 'train_steps_per_second': '0.25'}\n");
    const Record *run = record_of(reading, "hf-trainer", 0, 1);
    expect_fact(run, "step_time_s", 4);
    expect_fact(run, "global_batch", 64);
    expect_fact_text(run, "mode", "lora");
}

Test(hf_trainer, counts_slow_steps_by_its_bar) {
    g_autoptr(Reading) reading =
        read_string("100%|##| 29/29 [01:40<00:00,  3.50s/it]\n100%|##| 415/415 [8:20:00<00:00, 72.29s/it]\n"
                    "{'train_runtime': 30000.0, 'train_samples_per_second': 0.443, 'train_steps_per_second': 0.014}\n");
    expect_fact(record_of(reading, "hf-trainer", 0, 1), "step_time_s", 30000.0 / 415);
}

Test(hf_trainer, is_timed_by_a_callback_one_bar_or_swifts_clock) {
    g_autoptr(Reading) callback = read_string("{'loss': 2, 'tokens_per_second_per_gpu': 5}\n"
                                              "{'loss': 2, 'tokens_per_second_per_gpu': 900}\n");
    expect_fact(record_of(callback, "hf-trainer", 0, 1), "tokens_per_s_per_gpu", 900);
    g_autoptr(Reading) bar = read_string("{'loss': 2}\n 40%|####  | 40/100 [02:00<03:00,  3.00s/it]\n");
    expect_fact(record_of(bar, "hf-trainer", 0, 1), "step_time_s", 3);
    g_autoptr(Reading) swift = read_string("{\"global_step/max_steps\": \"1/11\", \"elapsed_time\": \"50s\"}\n"
                                           "{\"global_step/max_steps\": \"6/11\", \"elapsed_time\": \"1m 20s\"}\n"
                                           "{\"global_step/max_steps\": \"11/11\", \"elapsed_time\": \"1m 50s\"}\n");
    expect_fact(record_of(swift, "hf-trainer", 0, 1), "step_time_s", 6);
}

Test(megatron, takes_version_1s_batch_as_each_copys) {
    g_autoptr(Reading) reading = read_string(
        "using world size: 8 and model-parallel size: 4\n  batch_size ...... 5\n"
        "  model_parallel_size ...... 4\n iteration 1/ 1 | elapsed time per iteration (ms): 2000.0 | loss\n");
    expect_fact(record_of(reading, "megatron", 0, 1), "samples_per_s", 5);
}

Test(trainers, one_gpus_shard_of_the_parameters_is_no_sign_of_lora) {
    g_autoptr(Reading) reading = read_string(
        "\"_name_or_path\": \"org/Model-8B\"\nNum GPUs = 16\n  Number of trainable parameters = 501,000,000\n"
        "{'train_runtime': 100.0, 'train_samples_per_second': 16.0, 'train_steps_per_second': 0.5}\n");
    expect_no_fact(record_of(reading, "hf-trainer", 0, 1), "mode");
}

Test(trainers, a_summary_with_the_same_loss_to_the_last_digit_is_of_the_same_job) {
    g_autoptr(Reading) reading =
        read_string("{'train_runtime': 10.0, 'train_samples_per_second': 8.0, 'train_loss': 2.123456789012345}\n"
                    "{'train_runtime': 20.0, 'train_samples_per_second': 4.0, 'train_loss': 2.123456789012345}\n"
                    "{'train_runtime': 40.0, 'train_samples_per_second': 2.0, 'train_loss': 2.543210987654321}\n");
    expect_fact(record_of(reading, "hf-trainer", 0, 2), "samples_per_s", 8);
    expect_fact(reading->records->pdata[1], "samples_per_s", 2);
}

Test(trainers, an_early_megatron_takes_its_batch_from_deepspeed) {
    g_autoptr(Reading) reading =
        read_string("[INFO] [config.py:904:print]   train_batch_size ............. 1024\n"
                    " iteration 1/ 1 | elapsed time per iteration (ms): 2000.0 | lm loss: 2 |\n");
    expect_fact(record_of(reading, "megatron", 0, 1), "samples_per_s", 512);
}
