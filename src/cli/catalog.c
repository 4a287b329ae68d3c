/* gpubrief catalog: the built-in facts with their sources. */
#include "records/catalog.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/terminal.h"

enum { REPORT_VERSION = 1, MOST_COLUMNS = 9 };

typedef struct {
    const char *key;
    const char *heading;
    Unit unit;
} Column;

typedef struct {
    const char *name;
    const char *title;
    Column columns[MOST_COLUMNS + 1];
} Listing;

static const Listing listings[] = {
    {"accelerators",
     "Accelerators, per GPU, with dense peaks in TFLOPS",
     {{"id", "id"},
      {"name", "name"},
      {"memory_gb", "GB", UNIT_COUNT},
      {"memory_bw_gb_s", "GB/s", UNIT_COUNT},
      {"tdp_w", "W", UNIT_COUNT},
      {"dense_bf16_tflops", "BF16", UNIT_COUNT},
      {"dense_fp8_tflops", "FP8", UNIT_COUNT},
      {"dense_fp4_tflops", "FP4", UNIT_COUNT}}},
    {"models",
     "Models",
     {{"id", "id"},
      {"name", "name"},
      {"params", "parameters", UNIT_PARAMS},
      {"active_params", "active", UNIT_PARAMS},
      {"layers", "layers", UNIT_COUNT},
      {"hidden", "hidden", UNIT_COUNT}}},
    {"regions",
     "Regions",
     {{"id", "id"},
      {"name", "name"},
      {"household_kwh", "kWh a home", UNIT_COUNT},
      {"grid_g_per_kwh", "g CO2e/kWh", UNIT_COUNT}}},
    {"references",
     "Published training speeds",
     {{"model", "model"},
      {"accelerator", "accelerator"},
      {"precision", "precision"},
      {"gpus", "GPUs", UNIT_COUNT},
      {"global_batch", "batch", UNIT_COUNT},
      {"seq_len", "sequence", UNIT_COUNT},
      {"step_time_s", "step, s", UNIT_SECONDS},
      {"tokens_per_s_per_gpu", "tokens/s/GPU", UNIT_COUNT}}},
};

static char *cell_text(const Record *record, const Column *column) {
    if (!record)
        return g_strdup(column->heading);
    const Fact *fact = record_fact(record, column->key);
    FormatStyle style = column->unit == UNIT_PARAMS ? FORMAT_SHORT : FORMAT_EXACT;
    return fact ? format_value(fact->value, column->unit, NULL, style) : g_strdup("-");
}

/* The heading where `record` is NULL. */
static void print_row(const Listing *listing, const Record *record, const int *widths, const char *source) {
    for (guint i = 0; listing->columns[i].key; i++) {
        g_autofree char *text = cell_text(record, &listing->columns[i]);
        terminal_out(listing->columns[i].unit == UNIT_TEXT ? "%-*s  " : "%*s  ", widths[i], text);
    }
    terminal_out("%s\n", source);
}

static void print_listing(const Listing *listing, const GPtrArray *records) {
    int widths[MOST_COLUMNS] = {0};
    for (guint i = 0; listing->columns[i].key; i++)
        for (guint row = 0; row <= records->len; row++) {
            g_autofree char *text = cell_text(row ? records->pdata[row - 1] : NULL, &listing->columns[i]);
            widths[i] = MAX(widths[i], (int)g_utf8_strlen(text, -1));
        }
    terminal_out("%s\n\n", listing->title);
    print_row(listing, NULL, widths, "source");
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (guint row = 0; row < records->len; row++) {
        const Record *record = records->pdata[row];
        guint index = sources->len;
        if (!g_ptr_array_find(sources, record->place.citation, &index))
            g_ptr_array_add(sources, (gpointer)record->place.citation);
        g_autofree char *mark = g_strdup_printf("[%u]", index + 1);
        print_row(listing, record, widths, mark);
    }
    terminal_out("\n");
    for (guint i = 0; i < sources->len; i++)
        terminal_out("[%u] %s\n", i + 1, (const char *)sources->pdata[i]);
}

static void write_listing(JsonWriter *json, const Listing *listing, const GPtrArray *records) {
    json_open(json, listing->name, '[');
    for (guint row = 0; row < records->len; row++) {
        const Record *record = records->pdata[row];
        json_open(json, NULL, '{');
        for (guint i = 0; i < record->facts->len; i++) {
            const Fact *fact = record->facts->pdata[i];
            if (!text_is(fact->key, "aliases"))
                json_value(json, fact->key, fact->value);
        }
        g_autoptr(GPtrArray) aliases = record_list(record, "aliases");
        if (aliases->len) {
            json_open(json, "aliases", '[');
            for (guint i = 0; i < aliases->len; i++)
                json_value(json, NULL, ((Fact *)aliases->pdata[i])->value);
            json_close(json, ']');
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

Status command_catalog(char **argv) {
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL}, {0}};
    const Usage usage = {"[accelerators|models|regions|references]", "Lists the built-in facts with their sources.",
                         entries, 0, 1};
    Status status = STATUS_DONE;
    g_auto(GStrv) arguments = terminal_parse(argv, &usage, &status);
    if (!arguments)
        return status;
    const char *only = arguments[0];
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(listings); i++)
        g_ptr_array_add(names, (gpointer)listings[i].name);
    if (only && !g_ptr_array_find_with_equal_func(names, only, g_str_equal, NULL)) {
        g_autofree char *suggestion = text_suggest(only, names);
        return terminal_usage_error("catalog", "The catalog has no table '%s'. %s", only, suggestion);
    }

    JsonWriter json = json_begin(2);
    json_open(&json, NULL, '{');
    json_number(&json, "version", REPORT_VERSION);
    for (guint i = 0; i < G_N_ELEMENTS(listings); i++) {
        const Listing *listing = &listings[i];
        if (only ? !text_is(only, listing->name) : !as_json && text_is(listing->name, "references"))
            continue;
        g_autoptr(GPtrArray) records = catalog_table(listing->name, listing->name);
        if (as_json) {
            write_listing(&json, listing, records);
        } else {
            terminal_out("%s", i && !only ? "\n" : "");
            print_listing(listing, records);
        }
    }
    json_close(&json, '}');
    g_autofree char *text = json_finish(&json);
    if (as_json)
        terminal_out("%s", text);
    return STATUS_DONE;
}
