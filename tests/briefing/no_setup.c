/* Folders and files with no briefing.yaml, and the briefing.yaml that is drafted for them. */
#include "briefing/draft.h"
#include "loading.h"

Test(no_setup, a_log_takes_its_accelerator_and_power_from_the_telemetry_beside_it) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("Train 1.log", megatron_log(32), "smi.csv", TELEMETRY_CSV, "notes.txt", "Remember the milk.\n");
    cr_expect_str_eq(text_of(loaded, "run.train-1", "accelerator"), "h100-sxm");
    cr_expect_str_eq(text_of(loaded, "run.train-1", "model"), "llama3-8b");
    cr_expect_eq(number_of(loaded, "run.train-1", "gpus"), 8);
    expect_near(number_of(loaded, "run.train-1", "gpu_w"), 600, 1e-9);
    const char *inferred = findings_of(loaded, "inferred", "run.train-1");
    expect_contains(inferred, "'NVIDIA H100 80GB HBM3' at smi.csv:2");
    expect_contains(inferred, "from the shape at Train 1.log");
    expect_contains(inferred, "the only telemetry");
    cr_expect_str_eq(text_of(loaded, "briefing", "title"), "Llama 3 8B on H100 SXM");
    cr_expect_str_eq(text_of(loaded, "briefing", "template"), "benchmark");
    cr_assert_eq(loaded->briefing->skipped->len, 1);
    cr_expect_str_eq(g_array_index(loaded->briefing->skipped, BriefingFile, 0).path, "notes.txt");
}

Test(no_setup, idle_telemetry_gives_the_accelerator_but_not_the_power) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("a.log", megatron_log(32), "smi.csv",
                   "index, name, utilization.gpu [%], power.draw [W]\n0, NVIDIA H200, 0 %, 75.00 W\n");
    cr_expect_str_eq(text_of(loaded, "run.a", "accelerator"), "h200-sxm");
    cr_expect(isnan(number_of(loaded, "run.a", "gpu_w")));
    expect_contains(findings_of(loaded, "unused-telemetry", "smi.csv"), "No GPU is at work");
}

Test(no_setup, a_model_that_a_file_only_names_takes_its_size_from_the_briefing) {
    static const char table[] = "id,model,gpus,tokens_per_s\nr,acme/Own-13B,8,9000\n";
    g_autoptr(Loaded) bare = LOAD_FILES("runs.csv", table);
    cr_expect(isnan(number_of(bare, "model.own-13b", "params")));
    g_autoptr(Loaded) sized =
        LOAD_FILES("runs.csv", table, "briefing.yaml", "inputs: .\nmodels: [{id: own-13b, params: 13B}]");
    cr_expect_str_eq(text_of(sized, "run.r", "model"), "own-13b");
}

Test(no_setup, names_that_look_alike_join_nothing) {
    g_autoptr(Loaded) loaded = LOAD_FILES("a.log", megatron_log(32), "b.log", megatron_log(4), "a.csv", TELEMETRY_CSV);
    cr_expect(isnan(number_of(loaded, "run.a", "gpu_w")));
    expect_contains(findings_of(loaded, "unused-telemetry", "a.csv"), "power: a.csv");
}

Test(no_setup, telemetry_speaks_only_for_its_own_folder) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("x/train.log", megatron_log(32), "x/smi.csv", TELEMETRY_CSV, "y/train.log", megatron_log(4));
    cr_expect_str_eq(text_of(loaded, "run.x-train", "accelerator"), "h100-sxm");
    cr_expect_str_empty(text_of(loaded, "run.y-train", "accelerator"));
}

Test(no_setup, a_cut_down_model_is_not_the_catalogs) {
    g_autoptr(Loaded) loaded = LOAD_FILES("a.log", megatron_log(4), "config.json", CONFIG_JSON);
    g_autofree char *model = g_strconcat("model.", text_of(loaded, "run.a", "model"), NULL);
    cr_expect_eq(number_of(loaded, model, "layers"), 4);
}

Test(no_setup, each_folders_config_counts_though_it_is_a_copy) {
    g_autofree char *other = g_strconcat("Another sweep\n", serving_sweep(), NULL);
    g_autoptr(Loaded) loaded = LOAD_FILES("x/a.log", serving_sweep(), "x/config.json", CONFIG_JSON, "y/b.log", other,
                                          "y/config.json", CONFIG_JSON);
    cr_expect_str_eq(text_of(loaded, "run.a-1", "model"), "x");
    cr_expect_str_eq(text_of(loaded, "run.b-3", "model"), "x");
}

Test(no_setup, quotes_of_one_accelerator_and_currency_settle_both) {
    g_autoptr(Loaded) loaded = LOAD_FILES("a.log", megatron_log(32), "quotes.csv",
                                          "provider,kind,accelerator,price,per,currency\n"
                                          "Acme,on-demand,H200 SXM,3.10,gpu-hour,EUR\n");
    cr_expect_str_eq(text_of(loaded, "run.a", "accelerator"), "h200-sxm");
    expect_contains(findings_of(loaded, "inferred", "run.a"), "every quote is for it");
    cr_expect_str_eq(text_of(loaded, "briefing", "currency"), "EUR");
    cr_expect_str_empty(text_of(loaded, "briefing", "template"));
}

Test(no_setup, an_offer_said_not_to_be_listed_is_a_quote) {
    g_autoptr(Loaded) loaded = LOAD_FILES("a.log", megatron_log(32), "quotes.csv",
                                          "provider,accelerator,price,per,listed\n"
                                          "Acme,H200 SXM,3.10,gpu-hour,\nBolt,B200,5.20,gpu-hour,no\n");
    cr_expect_str_empty(text_of(loaded, "run.a", "accelerator"));
}

Test(no_setup, telemetry_alone_is_a_run_with_no_speed) {
    g_autoptr(Loaded) loaded = LOAD_FILES("smi.csv", TELEMETRY_CSV);
    cr_expect_eq(number_of(loaded, "run.smi", "gpus"), 2);
    cr_expect_str_eq(text_of(loaded, "briefing", "title"), "H100 SXM telemetry");
}

Test(no_setup, nothing_usable_is_a_problem) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Loaded) named = load_path(scratch_write(scratch, "notes.txt", "Remember the milk.\n"));
    cr_expect_eq(named->problems->len, 1);
    expect_contains(named->errors, "notes.txt");
    g_autoptr(Loaded) folder = load_path(scratch->path);
    expect_contains(folder->errors, "Nothing in");
    expect_contains(folder->errors, "notes.txt");
    g_autoptr(Loaded) absent = load_path(scratch_path(scratch, "absent"));
    expect_contains(absent->errors, "No such file");
}

static void expect_same_records(const GPtrArray *got, const GPtrArray *want) {
    cr_assert_eq(got->len, want->len);
    for (guint i = 0; i < want->len; i++) {
        const Record *record = want->pdata[i];
        cr_expect_eq(((Record *)got->pdata[i])->facts->len, record->facts->len, "%s", record->id);
        for (guint k = 0; k < record->facts->len; k++) {
            const Fact *fact = record->facts->pdata[k];
            const Fact *twin = record_fact(got->pdata[i], fact->key);
            cr_expect(twin && value_equal(twin->value, record_fact(record, fact->key)->value), "%s of %s", fact->key,
                      record->id);
        }
    }
}

Test(no_setup, the_draft_keeps_the_logs_of_a_submission_together) {
    g_autoptr(Scratch) scratch = scratch_new();
    for (int i = 0; i < 3; i++) {
        g_autofree char *name = g_strdup_printf("result_%d.txt", i);
        g_autofree char *log =
            g_strdup_printf(":::MLLOG {\"time_ms\": 1, \"key\": \"submission_benchmark\", \"value\": "
                            "\"llama2_70b_lora\", \"metadata\": {}}\n"
                            ":::MLLOG {\"time_ms\": 1000, \"key\": \"run_start\", \"value\": null, \"metadata\": {}}\n"
                            ":::MLLOG {\"time_ms\": %d, \"key\": \"run_stop\", \"value\": null, \"metadata\": "
                            "{\"status\": \"success\"}}\n",
                            101000 + 100000 * i);
        scratch_write(scratch, name, log);
    }
    g_autoptr(Loaded) before = load_path(scratch->path);
    cr_assert_eq(count_of(before, SECTION_RUNS), 1);
    g_autofree char *draft = briefing_draft(before->briefing, &(DraftOptions){0});
    scratch_write(scratch, "briefing.yaml", draft);
    g_autoptr(Loaded) after = load_path(scratch->path);
    cr_expect_eq(count_of(after, SECTION_RUNS), 1);
    cr_expect_eq(number_of(after, "run.result_0", "time_to_train_s"), 200);
}

Test(no_setup, the_draft_gives_the_same_records) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "train/a: \"b\" #1 [é].log", megatron_log(32));
    scratch_write(scratch, "train/smi.csv", TELEMETRY_CSV);
    scratch_write(scratch, "serve/sweep.log", serving_sweep());
    scratch_write(scratch, "quotes.csv", "provider,kind,accelerator,gpus_per_unit,capex\nAcme,buy,H100,8,250000\n");
    g_autoptr(Loaded) before = load_path(scratch->path);
    cr_assert_eq(count_of(before, SECTION_RUNS), 4);
    g_autofree char *draft = briefing_draft(before->briefing, &(DraftOptions){0});
    expect_contains(draft, "# accelerator: h100-sxm");
    expect_contains(draft, "GAP: for every figure per GPU");
    scratch_write(scratch, "briefing.yaml", draft);
    g_autoptr(Loaded) after = load_path(scratch->path);
    cr_assert(after->briefing, "%s", after->errors);
    for (Section section = SECTION_ACCELERATORS; section < SECTION_COUNT; section++)
        expect_same_records(after->briefing->records[section], before->briefing->records[section]);
}
