/* A briefing's own keys, joined with its files. */
#include "loading.h"

static const char QUOTES[] = "provider,kind,accelerator,gpus_per_unit,capex,price,per\n"
                             "Acme,buy,H100 SXM,8,250000,,\n"
                             "Bolt,on-demand,H100 PCIe,1,,1.99,gpu-hour\n";

static const char PRICE_LIST[] =
    "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,Price,Region,SpotPrice\n"
    "big,B200,8,96,1024,48.0,north,9.0\n"
    "big,B200,8,96,1024,40.0,south,9.0\n"
    "small,B200,1,12,128,5.5,north,1.0\n"
    "tiny,L4,1,4,16,0.7,north,0.2\n";

Test(joins, typed_keys_win_with_a_conflict) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", "runs: [{id: r, file: a.log, gpus: 16, model: llama3-70b}]",
                                          "a.log", megatron_log(32));
    cr_expect_eq(number_of(loaded, "run.r", "gpus"), 16);
    expect_contains(findings_of(loaded, "conflict", "run.r"), "gpus is 16 at briefing.yaml:1, but 8 at a.log:16");
    expect_contains(findings_of(loaded, "conflict", "run.r"), "whose layers is 80");
    const Fact *step = record_fact(entry(loaded, "run.r"), "step_time_s");
    cr_expect(step->value.number == 16 && step->basis == BASIS_MEASURED);
    cr_expect(isnan(number_of(loaded, "run.r", "tokens_per_s")), "a rate that follows from the step is no input");
    cr_expect_not_null(record_trace(entry(loaded, "run.r"), "step_times"));
    cr_assert_eq(loaded->briefing->files->len, 2);
    cr_expect_eq(strlen(g_array_index(loaded->briefing->files, BriefingFile, 0).sha256), 64);
}

Test(joins, a_typed_speed_replaces_those_of_the_file) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "runs: [{id: r, file: a.log, tokens_per_s: 70k}]", "a.log", megatron_log(32));
    cr_expect_eq(number_of(loaded, "run.r", "tokens_per_s"), 70000);
    cr_expect(isnan(number_of(loaded, "run.r", "step_time_s")) &&
              isnan(number_of(loaded, "run.r", "step_time_mean_s")));
    expect_contains(findings_of(loaded, "conflict", "run.r"), "65,536");
}

Test(joins, telemetry_gives_power_memory_and_the_variant) {
    g_autoptr(Loaded) loaded = LOAD_FILES(
        "briefing.yaml", "runs: [{id: r, accelerator: H100, power: smi.csv, mfu: 40%}]", "smi.csv", TELEMETRY_CSV);
    expect_near(number_of(loaded, "run.r", "gpu_w"), 600, 1e-9);
    cr_expect_eq(number_of(loaded, "run.r", "max_power_w"), 650);
    cr_expect_eq(number_of(loaded, "run.r", "power_limit_w"), 700);
    expect_near(number_of(loaded, "run.r", "memory_used_gb"), 41.94304, 1e-9);
    cr_expect_not_null(record_trace(entry(loaded, "run.r"), "power"));
    cr_expect_str_eq(text_of(loaded, "run.r", "accelerator"), "h100-sxm");
    cr_expect_str_empty(findings_of(loaded, "ambiguous-accelerator", "run.r"));
    cr_expect_str_empty(text_of(loaded, "run.r", "file"));
}

Test(joins, a_file_of_the_wrong_sort_is_a_problem) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", "runs: [{id: r, file: smi.csv, power: a.log}]", "smi.csv",
                                          TELEMETRY_CSV, "a.log", megatron_log(32));
    expect_contains(loaded->errors, "smi.csv holds no timed run");
    expect_contains(loaded->errors, "a.log holds no telemetry");
}

Test(joins, a_sweep_gives_a_run_for_each_result_unless_one_is_picked) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml",
                                          "runs:\n"
                                          "  - {id: all, file: sweep.log, gpus: 2}\n"
                                          "  - {id: second, file: sweep.log, record: 2}\n"
                                          "  - {id: busy, file: sweep.log, concurrency: 64}\n"
                                          "workloads: [{id: w, tokens: 1B, runs: all}]\n",
                                          "sweep.log", serving_sweep());
    cr_expect_eq(count_of(loaded, SECTION_RUNS), 5);
    cr_expect_eq(number_of(loaded, "run.all-1", "tokens_per_s"), 100);
    cr_expect_eq(number_of(loaded, "run.all-3", "gpus"), 2);
    cr_expect_str_eq(text_of(loaded, "run.all-3", "mode"), "serving");
    cr_expect_eq(number_of(loaded, "run.second", "tokens_per_s"), 800);
    cr_expect_eq(number_of(loaded, "run.busy", "tokens_per_s"), 6400);
    g_autoptr(GPtrArray) runs = record_list(entry(loaded, "workload.w"), "runs");
    cr_expect_eq(runs->len, 3);
}

Test(joins, a_config_gives_a_model_its_shape_and_its_reference) {
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml",
                                          "inputs: [.]\nmodels: [{id: ours, config: config.json}]\n"
                                          "runs: [{id: r, file: a.log, model: ours, accelerator: h100-sxm}]\n",
                                          "config.json", CONFIG_JSON, "a.log", megatron_log(32));
    cr_expect_eq(number_of(loaded, "model.ours", "ffn"), 14336);
    cr_expect_eq(count_of(loaded, SECTION_RUNS), 1, "the inputs do not add the log again");
    cr_expect_str_eq(text_of(loaded, "model.llama3-8b", "unused"), "yes");
    cr_expect_eq(number_of(loaded, "reference.r", "global_batch"), 128);
}

Test(joins, a_typed_id_with_no_price_adds_keys_to_a_quote) {
    g_autoptr(Loaded) loaded = LOAD_FILES(
        "briefing.yaml", "inputs: quotes.csv\noffers: [{id: acme-h100-sxm-buy, resale: 15%}]", "quotes.csv", QUOTES);
    cr_expect_eq(count_of(loaded, SECTION_OFFERS), 2);
    cr_expect_eq(number_of(loaded, "offer.acme-h100-sxm-buy", "capex"), 250000);
    cr_expect_eq(number_of(loaded, "offer.acme-h100-sxm-buy", "resale"), 0.15);
    cr_expect_str_eq(text_of(loaded, "offer.bolt-h100-pcie-on-demand", "accelerator"), "h100-pcie");
}

Test(joins, a_spec_sheet_overrides_the_catalog_only_under_a_sure_name) {
    g_autoptr(Loaded) loaded = LOAD_FILES("specs.csv", "GPU,Memory (GB),TDP (W),BF16 TFLOPS\n"
                                                       "H200 SXM,141,650,1979\n"
                                                       "A100,80,450,312\n"
                                                       "Z9 OAM,64,500,400\n");
    cr_expect_eq(number_of(loaded, "accelerator.h200-sxm", "tdp_w"), 650);
    expect_contains(findings_of(loaded, "conflict", "accelerator.h200-sxm"), "700 in the catalog");
    cr_expect_eq(number_of(loaded, "accelerator.h200-sxm", "dense_bf16_tflops"), 989);
    expect_contains(findings_of(loaded, "sparse-peak", "accelerator.h200-sxm"), "1,979");
    cr_expect_eq(number_of(loaded, "accelerator.a100-sxm-80", "tdp_w"), 400);
    expect_contains(findings_of(loaded, "ambiguous-accelerator", "accelerator.a100-sxm-80"), "a100-pcie-80");
    cr_expect_eq(number_of(loaded, "accelerator.z9-oam", "dense_bf16_tflops"), 400);
}

static const char *regions_kept(const char *steering) {
    g_autofree char *text = g_strdup_printf("inputs: vms.csv\nprice_lists: {%s}", steering);
    g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", text, "vms.csv", PRICE_LIST);
    g_autoptr(GString) kept = g_string_new(loaded->errors);
    for (guint i = 0; loaded->briefing && i < count_of(loaded, SECTION_OFFERS); i++) {
        const Record *offer = loaded->briefing->records[SECTION_OFFERS]->pdata[i];
        g_string_append_printf(kept, "%s/%s ", record_text(offer, "instance"), record_text(offer, "region"));
    }
    return intern(kept->str);
}

Test(joins, a_price_list_gives_its_cheapest_gpu_hours) {
    cr_expect_str_eq(regions_kept(""), "big/south tiny/north ");
    cr_expect_str_eq(regions_kept("regions: NOR*"), "small/north tiny/north ");
    cr_expect_str_eq(regions_kept("accelerators: b200, keep: 2"), "big/south small/north ");
    expect_contains(regions_kept("regions: suoth"), "Did you mean 'south'?");
}

Test(joins, a_typed_key_settles_the_doubt_that_asks_for_it) {
    g_autoptr(Loaded) loaded = LOAD_FILES(
        "briefing.yaml",
        "runs: [{id: open, file: a.log, gpus: 8}, {id: settled, file: a.log, step_time_s: 0.48}]\n"
        "models: [{id: open, config: c.json}, {id: settled, config: c.json, params: 2M}]",
        "a.log", "step 1 time 480\nstep 2 time 480\nstep 3 time 480\n", "c.json",
        "{\"model_type\": \"llama\", \"num_hidden_layers\": 4, \"hidden_size\": 64, \"num_attention_heads\": 4, "
        "\"vocab_size\": 100, \"intermediate_size\": 96, \"memory_rank\": 8}");
    cr_expect_str_eq(text_of(loaded, "run.open", "doubtful"), "yes");
    cr_expect_str_eq(text_of(loaded, "model.open", "doubtful"), "yes");
    cr_expect_str_eq(text_of(loaded, "run.settled", "doubtful"), "");
    cr_expect_str_eq(findings_of(loaded, "doubtful", "run.settled"), "");
    cr_expect_str_eq(findings_of(loaded, "doubtful", "model.settled"), "");
    cr_expect(isnan(number_of(loaded, "model.settled", "ffn")));
}
