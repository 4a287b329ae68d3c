/* See loading.h. */
#include "loading.h"

#include "base/text.h"

Loaded *load_path(const char *path) {
    Loaded *loaded = g_new0(Loaded, 1);
    loaded->problems = problems_new();
    loaded->briefing = briefing_load(path, &(LoadOptions){.hash = TRUE}, loaded->problems);
    loaded->errors = problems_describe(loaded->problems);
    return loaded;
}

Loaded *load_files(const char *const *names_and_texts) {
    g_autoptr(Scratch) scratch = scratch_new();
    for (const char *const *pair = names_and_texts; *pair; pair += 2)
        scratch_write(scratch, pair[0], pair[1]);
    return load_path(scratch->path);
}

void loaded_free(Loaded *loaded) {
    g_clear_pointer(&loaded->briefing, briefing_free);
    g_ptr_array_unref(loaded->problems);
    g_free(loaded->errors);
    g_free(loaded);
}

static const Briefing *briefing_of(const Loaded *loaded) {
    cr_assert(loaded->briefing, "%s", loaded->errors);
    return loaded->briefing;
}

const Record *entry(const Loaded *loaded, const char *subject) {
    g_auto(GStrv) parts = g_strsplit(subject, ".", 2);
    Section section = SECTION_SETTINGS;
    cr_assert(schema_find_kind(parts[0], &section));
    const Briefing *briefing = briefing_of(loaded);
    const Record *record =
        parts[1] ? records_find(briefing->records[section], parts[1]) : briefing_single(briefing, section);
    cr_assert(record, "there is no %s", subject);
    return record;
}

guint count_of(const Loaded *loaded, Section section) {
    return briefing_of(loaded)->records[section]->len;
}

double number_of(const Loaded *loaded, const char *subject, const char *key) {
    return record_number(entry(loaded, subject), key, NAN);
}

const char *text_of(const Loaded *loaded, const char *subject, const char *key) {
    const char *text = record_text(entry(loaded, subject), key);
    return text ? text : "";
}

const char *findings_of(const Loaded *loaded, const char *code, const char *subject) {
    const Findings *findings = briefing_of(loaded)->findings;
    g_autoptr(GString) messages = g_string_new("");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (text_is(finding->code, code) && text_is(finding->subject, subject))
            g_string_append_printf(messages, "%s\n", finding->message);
    }
    return intern(messages->str);
}

const char *megatron_log(int layers) {
    static const char *const arguments[][2] = {
        {"bf16", "True"},
        {"ffn_hidden_size", "14336"},
        {"fp8", "None"},
        {"global_batch_size", "128"},
        {"group_query_attention", "True"},
        {"hidden_size", "4096"},
        {"kv_channels", "128"},
        {"num_attention_heads", "32"},
        {"num_query_groups", "8"},
        {"padded_vocab_size", "128256"},
        {"seq_length", "8192"},
        {"swiglu", "True"},
        {"untie_embeddings_and_output_weights", "True"},
        {"world_size", "8"},
    };
    g_autoptr(GString) log = g_string_new("------------------------ arguments ------------------------\n");
    g_string_append_printf(log, "  num_layers .......... %d\n", layers);
    for (guint i = 0; i < G_N_ELEMENTS(arguments); i++)
        g_string_append_printf(log, "  %s .......... %s\n", arguments[i][0], arguments[i][1]);
    g_string_append(log, "-------------------- end of arguments ---------------------\n");
    for (int step = 1; step <= 5; step++)
        g_string_append_printf(log,
                               " iteration %d/ 5 | consumed samples: %d | elapsed time per iteration (ms): 16000.0 | "
                               "global batch size: 128 | lm loss: 9.1E+00 |\n",
                               step, 128 * step);
    return intern(log->str);
}

const char TELEMETRY_CSV[] =
    "timestamp, index, name, power.draw [W], power.limit [W], memory.used [MiB], memory.total [MiB]\n"
    "2027/01/11 10:00:00.000, 0, NVIDIA H100 80GB HBM3, 550.00 W, 700.00 W, 40000 MiB, 81559 MiB\n"
    "2027/01/11 10:00:00.010, 1, NVIDIA H100 80GB HBM3, 650.00 W, 700.00 W, 39000 MiB, 81559 MiB\n"
    "2027/01/11 10:00:01.000, 0, NVIDIA H100 80GB HBM3, 650.00 W, 700.00 W, 40000 MiB, 81559 MiB\n"
    "2027/01/11 10:00:01.010, 1, NVIDIA H100 80GB HBM3, 550.00 W, 700.00 W, 39000 MiB, 81559 MiB\n";

const char CONFIG_JSON[] =
    "{\"architectures\": [\"LlamaForCausalLM\"], \"model_type\": \"llama\", \"hidden_act\": \"silu\",\n"
    " \"hidden_size\": 4096, \"intermediate_size\": 14336, \"num_attention_heads\": 32,\n"
    " \"num_hidden_layers\": 32, \"num_key_value_heads\": 8, \"tie_word_embeddings\": false,\n"
    " \"vocab_size\": 128256}\n";

const char *serving_sweep(void) {
    g_autoptr(GString) log = g_string_new("");
    for (int users = 1; users <= 64; users *= 8)
        g_string_append_printf(log,
                               "============ Serving Benchmark Result ============\n"
                               "Successful requests:                     %d\n"
                               "Maximum request concurrency:             %d\n"
                               "Benchmark duration (s):                  100.00\n"
                               "Total input tokens:                      %d\n"
                               "Total generated tokens:                  %d\n"
                               "Output token throughput (tok/s):         %d.00\n"
                               "Median TPOT (ms):                        10.00\n"
                               "==================================================\n",
                               10 * users, users, 5000 * users, 10000 * users, 100 * users);
    return intern(log->str);
}
