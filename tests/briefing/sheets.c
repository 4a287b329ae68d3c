/* Tables on their way into a briefing. */
#include "loading.h"

#include "base/text.h"

Test(sheets, an_amended_offer_keeps_the_place_of_its_row) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "inputs: [quotes.csv]\noffers:\n  - {id: own, resale: 15%}\n", "quotes.csv",
                   "Id,GPU,GPUs per node,Capex\nown,H100 SXM,8,250k\n");
    cr_expect_str_eq(entry(loaded, "offer.own")->place.file, "quotes.csv");
    cr_expect_eq(entry(loaded, "offer.own")->place.line, 2);
    expect_near(number_of(loaded, "offer.own", "resale"), 0.15, 1e-12);
}

Test(sheets, a_server_with_no_count_of_gpus_is_reported) {
    g_autoptr(Loaded) loaded = LOAD_FILES("quotes.csv", "Id,GPU,Capex,Price per node-hour\nown,H100 SXM,250k,\n"
                                                        "rent,H100 SXM,,24\ncard,H100 PCIe,25k,\n");
    expect_contains(findings_of(loaded, "missing-input", "offer.own"), "counted as one");
    expect_contains(findings_of(loaded, "missing-input", "offer.rent"), "counted as one");
    expect_lacks(findings_of(loaded, "missing-input", "offer.card"), "counted as one");
}

Test(sheets, a_gpu_that_the_catalog_lacks_still_has_its_price) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("prices.csv", "TermType,PricePerUnit,Instance Type\nOnDemand,4,g4dn.12xlarge\n");
    expect_near(number_of(loaded, "offer.aws-t4", "price"), 4, 1e-12);
    expect_near(number_of(loaded, "offer.aws-t4", "gpus_per_unit"), 4, 1e-12);
}

Test(sheets, a_rounded_figure_does_not_replace_the_catalogs) {
    g_autoptr(Loaded) loaded = LOAD_FILES("sheet.csv", ",HGX B200\nGPUs,8\nTotal memory,1.4 TB\nBF16,18 PFLOPS\n");
    expect_near(number_of(loaded, "accelerator.b200", "memory_gb"), 180, 1e-12);
}

Test(sheets, typed_numbers_mean_what_they_do_in_a_table) {
    g_autoptr(Loaded) run = LOAD("runs:\n  - {id: a, accelerator: l4, seq_len: 8k, tokens_per_s: 2k}\n");
    expect_near(number_of(run, "run.a", "seq_len"), 8192, 0);
    expect_near(number_of(run, "run.a", "tokens_per_s"), 2000, 0);
    g_autoptr(Loaded) sum = LOAD("offers:\n  - {id: a, accelerator: l4, capex: 250.000}\n");
    expect_contains(sum->errors, "'250.000' is ambiguous");
    g_autoptr(Loaded) millions = LOAD("offers:\n  - {id: a, accelerator: gb200, capex: 3.125M}\n");
    expect_near(number_of(millions, "offer.a", "capex"), 3125000, 1e-12);
}

Test(sheets, a_typed_unit_is_converted) {
    g_autoptr(Loaded) loaded =
        LOAD("accelerators:\n  - {id: l4, memory_bw_gb_s: 3.35 TB/s}\n"
             "runs:\n  - {id: a, accelerator: l4, step_time_s: 850 ms}\n"
             "offers:\n  - {id: r, kind: reserved, accelerator: l4, price: 2, per: gpu-hour, term_months: 1 year}\n"
             "  - {id: b, accelerator: l4, capex: 9000, it_kw: 10200 W}\n");
    expect_near(number_of(loaded, "accelerator.l4", "memory_bw_gb_s"), 3350, 0);
    expect_near(number_of(loaded, "run.a", "step_time_s"), 0.85, 0);
    expect_near(number_of(loaded, "offer.r", "term_months"), 12, 0);
    expect_near(number_of(loaded, "offer.b", "it_kw"), 10.2, 0);
    const char *const refused[] = {"memory_bw_gb_s: 400 Gb/s", "memory_bw_gb_s: 3 TB", "tdp_w: 3 s",
                                   "tdp_w: 5 kW per node"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Loaded) wrong = LOAD(text_intern("accelerators:\n  - {id: l4, %s}\n", refused[i]));
        expect_contains(wrong->errors, "in the unit of the key");
    }
}

static const char *named_result(const char *model, int users) {
    return text_intern("{\"backend\": \"vllm\", \"model_id\": \"%s\", \"max_concurrency\": %d, \"duration\": 100, "
                       "\"completed\": 10, \"total_input_tokens\": 5000, \"total_output_tokens\": 10000, "
                       "\"request_throughput\": 0.1, \"output_throughput\": 100, \"median_tpot_ms\": 10}\n",
                       model, users);
}

Test(sheets, a_model_is_named_as_the_release_that_was_run) {
    const char *const cases[][3] = {
        {"deepseek-ai/DeepSeek-R1-0528", "model.deepseek-v3", "DeepSeek-R1"},
        {"deepseek-ai/DeepSeek-V3.1", "model.deepseek-v3", "DeepSeek-V3.1"},
        {"dsr1", "model.deepseek-v3", "DeepSeek-R1"},
        {"meta-llama/Llama-3.1-70B-Instruct", "model.llama3-70b", "Llama 3.1 70B"},
        {"meta-llama/Meta-Llama-3-70B", "model.llama3-70b", "Llama 3 70B"},
        {"Qwen/Qwen3-235B", "model.qwen3-235b-a22b", "Qwen3 235B-A22B"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Loaded) loaded = LOAD_FILES("a.json", named_result(cases[i][0], 1));
        cr_expect_str_eq(text_of(loaded, cases[i][1], "name"), cases[i][2]);
    }
    g_autoptr(Loaded) both =
        LOAD_FILES("a.json", named_result("Llama-3.1-70B", 1), "b.json", named_result("Llama-3.3-70B", 2));
    cr_expect_str_eq(text_of(both, "model.llama3-70b", "name"), "Llama 3.1 70B or Llama 3.3 70B");
}

Test(sheets, one_inference_for_many_runs_is_one_note) {
    g_autoptr(Loaded) loaded = LOAD_FILES("runs.csv", "Name,GPU,Sequence length,Tokens/s\na,L4,4k,900\nb,L4,4k,950\n"
                                                      "c,L4,4k,990\nd,L4,8k,800\n");
    expect_contains(findings_of(loaded, "inferred", "run.runs-1"), "This holds for 3 runs of runs.csv.");
    expect_lacks(findings_of(loaded, "inferred", "run.runs-2"), "seq_len");
    expect_contains(findings_of(loaded, "inferred", "run.runs-4"), "seq_len");
    expect_lacks(findings_of(loaded, "inferred", "run.runs-4"), "This holds");
}

Test(sheets, a_yen_sign_is_the_briefings_yuan_but_a_code_is_itself) {
    static const char *const cases[][3] = {{"CNY", "¥18", "CNY"},
                                           {"USD", "¥18", "JPY"},
                                           {"CNY", "JPY 18", "JPY"},
                                           {"CNY", "¥18 JPY", "JPY"},
                                           {"USD", "¥18 CNY", "CNY"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *briefing =
            text_intern("currency: %s\ninputs: [q.csv]\noffers:\n"
                        "  - {id: typed, kind: on-demand, accelerator: l4, per: gpu-hour, price: %s}\n",
                        cases[i][0], cases[i][1]);
        const char *sheet = text_intern("Id,GPU,Price per GPU-hour\nread,L4,%s\n", cases[i][1]);
        g_autoptr(Loaded) loaded = LOAD_FILES("briefing.yaml", briefing, "q.csv", sheet);
        cr_expect_str_eq(text_of(loaded, "offer.typed", "currency"), cases[i][2], "typed, case %u", i);
        cr_expect_str_eq(text_of(loaded, "offer.read", "currency"), cases[i][2], "read, case %u", i);
    }
}

Test(sheets, a_heading_that_the_file_lacks_is_reported) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("briefing.yaml", "inputs:\n  - {path: q.csv, columns: {Your Prise: price, List_price: ignore}}\n",
                   "q.csv", "GPU,Your Price ($/hr),List price\nL4,0.5,0.7\n");
    expect_contains(findings_of(loaded, "unknown-columns", "q.csv"), "no heading 'Your Prise'");
    expect_lacks(findings_of(loaded, "unknown-columns", "q.csv"), "List_price");
}

Test(sheets, a_lease_keeps_the_id_that_a_briefing_knows_it_by) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("quotes.csv", "Vendor,Kind,GPU,Price per GPU-hour,Term\nTern,lease,L4,0.4,36\n", "briefing.yaml",
                   "inputs: [quotes.csv]\noffers:\n  - {id: tern-l4-reserved, note: seen}\n");
    cr_expect_str_eq(text_of(loaded, "offer.tern-l4-reserved", "kind"), "lease");
}
