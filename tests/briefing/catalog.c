/* The built-in tables, and matching names against them. */
#include "records/catalog.h"
#include "base/text.h"
#include "loading.h"

static const char *matched(const Catalog *catalog, const char *name, double memory_gb) {
    g_autoptr(GPtrArray) found = catalog_match_accelerator(catalog->accelerators, name, memory_gb);
    const char *ids = "";
    for (guint i = 0; i < found->len; i++)
        ids = text_intern("%s%s%s", ids, i ? " " : "", ((Record *)found->pdata[i])->id);
    return ids;
}

Test(catalog, accelerators_match_by_family_form_and_memory) {
    static const char *const cases[][2] = {
        {"NVIDIA H100 80GB HBM3", "h100-sxm"},
        {"8x NVIDIA H100-SXM5 80 GB", "h100-sxm"},
        {"h100sxm", "h100-sxm"},
        {"DGX H100 640GB", "h100-sxm"},
        {"H100 PCI-E", "h100-pcie"},
        {"H100 NVL PCIe", "h100-nvl"},
        {"H100 94GB", "h100-nvl"},
        {"H100", "h100-sxm h100-pcie h100-nvl"},
        {"H100 80GB", "h100-sxm h100-pcie"},
        {"A100-80GB", "a100-sxm-80 a100-pcie-80"},
        {"A100 SXM", "a100-sxm-40 a100-sxm-80"},
        {"NVIDIA A100-PCIE-40GB", "a100-pcie-40"},
        {"NVIDIA H200", "h200-sxm"},
        {"H200 NVL", "h200-nvl"},
        {"H200 PCIe", "h200-nvl"},
        {"GH200", "gh200-96 gh200-144"},
        {"NVIDIA GH200 144G HBM3e", "gh200-144"},
        {"NVIDIA GH200 480GB", "gh200-96"},
        {"B200 192GB", "b200"},
        {"8xB200", "b200"},
        {"NVIDIA Blackwell GPU (GB200)", "gb200"},
        {"GB200 NVL72", "gb200"},
        {"AMD Instinct MI300X OAM", "mi300x"},
        {"MI300Xx8", "mi300x"},
        {"Gaudi 3", "gaudi3"},
        {"L4", "l4"},
        {"H200 NLV", ""},
        {"L40", "l40"},
        {"A10", "a10"},
        {"NVIDIA A10G", "a10g"},
        {"Tesla V100-PCIE-32GB", "v100-pcie-32"},
        {"L4 48GB", ""},
        {"A100-SXM4-160GB", ""},
        {"H20 141GB", ""},
        {"RTXPRO6000", "rtx-pro-6000"},
        {"NVIDIA GB10", "gb10"},
        {"DGX Spark", "gb10"},
        {"NVIDIA L20", "l20"},
        {"HGX B100", "b100"},
        {"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", ""},
        {"RTX 6000 Ada", ""},
        {"TPU v4-8", "tpu-v4"},
        {"Xeon E5-2690 v4", ""},
        {"TPU7x", "tpu-v7x-chip tpu-v7x-die"},
        {"AMD Instinct MI250X", "mi250x-die mi250x-board"},
        {"MI250X 128GB", "mi250x-board"},
        {"AWS Trainium 2", "trainium2"},
        {"Gaudi 3 PCIe", ""},
        {"DGX Station GB300", ""},
        {"RTX A1000", ""},
        {"H20", "h20"},
        {"H100 SXM 94GB", ""},
        {"A100-SXM4-80GB MIG 7g.80gb", ""},
        {"", ""},
    };
    g_autoptr(Catalog) catalog = catalog_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_str_eq(matched(catalog, cases[i][0], 0), cases[i][1], "%s gives '%s'", cases[i][0],
                         matched(catalog, cases[i][0], 0));
    cr_expect_str_eq(matched(catalog, "A100 SXM", 85.9), "a100-sxm-80");
    cr_expect_str_eq(matched(catalog, "H100", 85.5), "h100-sxm h100-pcie");
}

Test(catalog, every_name_of_an_accelerator_means_it_alone) {
    g_autoptr(Catalog) catalog = catalog_new();
    cr_assert_geq(catalog->accelerators->len, 20);
    for (guint i = 0; i < catalog->accelerators->len; i++) {
        const Record *accelerator = catalog->accelerators->pdata[i];
        g_autoptr(GPtrArray) names = catalog_names(accelerator);
        for (guint k = 0; k < names->len; k++)
            cr_expect_str_eq(matched(catalog, names->pdata[k], 0), accelerator->id);
    }
}

Test(catalog, models_match_by_whole_name_and_size) {
    static const char *const cases[][2] = {
        {"meta-llama/Llama-3.1-70B-Instruct", "llama3-70b"},
        {"nvidia/Llama-3.3-70B-Instruct-FP8", "llama3-70b"},
        {"llama31_405b", "llama3-405b"},
        {"llama2_70b_lora", "llama2-70b"},
        {"/cache/models--meta-llama--Meta-Llama-3-8B/snapshots/8cde5ca8380496c9a6cc7ef3a8b46a0372a1d920", "llama3-8b"},
        {"Qwen/Qwen2.5-72B", "qwen2-5-72b"},
        {"deepseek-ai/DeepSeek-R1-0528", "deepseek-v3"},
        {"Llama-4-Maverick-17B-128E", "llama4-maverick"},
        {"deepseek-ai/DeepSeek-R1-Distill-Llama-70B", NULL},
        {"DeepSeek-R1-0528-Qwen3-8B", "qwen3-8b"},
        {"gpt_oss_20b", "gpt-oss-20b"},
        {"moonshotai/Kimi-K2-Instruct", "kimi-k2"},
        {"deepseek-ai/DeepSeek-V4-Pro", "deepseek-v4-pro"},
        {"moonshotai/Kimi-K3", "kimi-k3"},
        {"Qwen/Qwen3.6-27B", "qwen3-5-27b"},
        {"google/gemma-4-31B-it", "gemma4-31b"},
        {"Qwen3-VL-32B", NULL},
        {"Qwen2.5-VL-72B", NULL},
        {"Llama-3.2-1B", NULL},
        {"llama3-70b/phi-3b", NULL},
    };
    g_autoptr(Catalog) catalog = catalog_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Record *model = catalog_match_model(catalog->models, cases[i][0]);
        cr_expect(text_is(model ? model->id : NULL, cases[i][1]), "%s", cases[i][0]);
    }
}

Test(catalog, every_row_has_an_id_of_its_own_and_a_source) {
    g_autoptr(Catalog) catalog = catalog_new();
    const GPtrArray *tables[] = {catalog->accelerators, catalog->models, catalog->regions, catalog->references};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        for (guint k = 0; k < tables[i]->len; k++) {
            const Record *row = tables[i]->pdata[k];
            cr_expect(text_is_id(row->id) && records_find(tables[i], row->id) == row, "%s", row->id);
            cr_expect(row->place.citation && strlen(row->place.citation) > 10, "%s", row->id);
        }
    cr_expect_eq(catalog->references->len, 180);
    cr_expect_eq(record_number(records_find(catalog->accelerators, "h100-sxm"), "dense_bf16_tflops", 0), 989);
}
