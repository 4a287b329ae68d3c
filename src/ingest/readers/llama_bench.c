/* llama.cpp's llama-bench, as Markdown, CSV, JSON, JSON lines or SQL. A test that generates tokens is a result. One
 * that only processes a prompt is too, but only in a file that has no other kind. */
#include "base/cells.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/row_items.h"
#include "ingest/proof/proof.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

static const DraftField fields[] = {
    {"/avg_ts", "_rate", 1},
    {"/n_prompt", "_prompt", 1},
    {"/n_gen", "_generated", 1},
    {"/n_depth", "_depth", 1},
    {"/model_filename", "model_name", AS_TEXT},
    {"/model", "model_name", AS_TEXT},
    {"/model_type", "_type", AS_TEXT},
    {"/model", "_type", AS_TEXT},
    {"/model_size", "_bytes", 1},
    {"/model_n_params", "_params", 1},
    {"/backends", "_runs_on", AS_TEXT},
    {"/backend", "_runs_on", AS_TEXT},
    {"/n_gpu_layers", "_gpu_layers", 1},
    {"/ngl", "_gpu_layers", 1},
    {"/n_cpu_moe", "_cpu_layers", 1},
    {"/ncmoe", "_cpu_layers", 1},
    {"/split_mode", "_split", AS_TEXT},
    {"/sm", "_split", AS_TEXT},
    {"/test_time", "date", AS_TEXT},
    {0},
};

/* The settings that set one test apart from the next. */
static const char *const settings[] = {"ngl", "n_gpu_layers", "fa", "flash_attn", "type_k", "sm", "split_mode"};

typedef struct {
    Reading *reading;
    GPtrArray *prompt_tests; /* drafts */
    GPtrArray *devices;      /* the names that the console last listed; interned */
    Place devices_place;
} Tests;

static gboolean is_header(const char *keys) {
    return row_items_have(keys, "model test t_s") || row_items_have(keys, "n_prompt n_gen avg_ts");
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    if (sample->is_start && strcasestr(text, "prompt") && row_items_probe(text, &(RowLayout){is_header}))
        return PROBE_SURE;
    if (strstr(text, " GiB | ") && strstr(text, " ± ") &&
        g_regex_match_simple("\\| +(pp|tg)\\d+.*\\|.* ± ", text, G_REGEX_RAW, 0))
        return PROBE_SURE;
    return (strstr(text, "avg_ts") && strstr(text, "n_gen")) ||
                   (strcasestr(text, "t/s") &&
                    g_regex_match_simple("\\bmodel\\b.*\\btest\\b.*\\bt/s", text, G_REGEX_RAW | G_REGEX_CASELESS, 0))
               ? PROBE_SURE
               : PROBE_NO;
}

static double count_after(const char *test, const char *mark) {
    const char *at = strstr(test, mark);
    double count = 0;
    at = at ? at + strlen(mark) : NULL;
    return at && number_scan(at + strspn(at, " "), &count) ? count : 0;
}

/* From "96.50 ± 0.20", "7.95 GiB" or "8.03 B". */
static double amount_in(JsonItem row, const char *pointer) {
    const char *cell = json_item_text(row, pointer);
    TypedNumber number;
    if (!cell || number_read(cell, DECIMAL_POINT, &number) == NUMBER_INVALID)
        return json_item_number(row, pointer);
    return number.value * (text_is(number.rest, "GiB")   ? 1024.0 * MEBIBYTE
                           : text_is(number.rest, "MiB") ? MEBIBYTE
                                                         : 1);
}

/* The Markdown table names a test "pp512", "tg128 @ d4096" or "pp512+tg128". */
static void take_markdown(Record *draft, JsonItem row) {
    const char *test = json_item_text(row, "/test");
    if (!test)
        return;
    record_set_number(draft, "_prompt", count_after(test, "pp"), row.place);
    record_set_number(draft, "_generated", count_after(test, "tg"), row.place);
    record_set_number(draft, "_depth", count_after(test, "@ d"), row.place);
    record_set_number(draft, "_rate", amount_in(row, "/t_s"), row.place);
    record_set_number(draft, "_bytes", amount_in(row, "/size"), row.place);
    record_set_number(draft, "_params", amount_in(row, "/params"), row.place);
}

static void take_rates(Record *draft) {
    double prompt = record_number(draft, "_prompt", 0), generated = record_number(draft, "_generated", 0);
    double rate = draft_number(draft, "_rate");
    if (prompt > 0)
        draft_derive(draft, "total_tokens_per_s", rate, "_rate", NULL);
    draft_derive(draft, "output_tokens_per_s", prompt > 0 ? rate * generated / (prompt + generated) : rate, "_rate",
                 prompt > 0 ? "the generated tokens' share of the rate of all tokens" : NULL);
    /* A depth is filled before the clock starts, so it is no input to the rate. */
    draft_derive(draft, "input_len", prompt, "_prompt", NULL);
    draft_derive(draft, "output_len", generated, "_generated", NULL);
    draft_derive(draft, "concurrency", 1, "_rate", "llama-bench runs one sequence");
}

static void take_weights(Record *draft) {
    double bits = round(draft_number(draft, "_bytes") * 8 / draft_number(draft, "_params") * 100) / 100;
    if (bits >= 1 && bits <= 33)
        draft_derive(draft, "weight_bits", bits, "_bytes", "the model's size over its parameters");
    const char *type = record_text(draft, "_type");
    const char *format = type ? strrchr(type, ' ') : NULL;
    if (format && text_among(format + 1, "F16 BF16"))
        record_set_text(draft, "precision", format[1] == 'B' ? "bf16" : "fp16", record_place(draft, "_type"));
    Fact *name = record_fact(draft, "model_name");
    if (name && g_str_has_suffix(name->value.text, ".gguf")) {
        g_autofree char *file = g_path_get_basename(name->value.text);
        name->value = value_text(text_intern("%.*s", (int)(strlen(file) - strlen(".gguf")), file));
    }
}

static void take_scenario(Record *draft, JsonItem row) {
    g_autoptr(GString) scenario = g_string_new("llama-bench");
    if (draft_number(draft, "_depth") > 0)
        g_string_append_printf(scenario, ", depth %.0f", draft_number(draft, "_depth"));
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *value = json_object_get_string(json_object_object_get(row.object, settings[i]));
        if (value)
            g_string_append_printf(scenario, ", %s %s", settings[i], value);
    }
    record_set_text(draft, "scenario", scenario->str, row.place);
}

static gboolean is_on_cpu(const Record *draft) {
    return text_among(record_text(draft, "_runs_on"), "CPU BLAS") || draft_number(draft, "_gpu_layers") == 0;
}

/* The model is spread over every device that is listed, unless a setting or a remote server says otherwise. */
static void take_devices(Record *draft, JsonItem row, const Tests *tests) {
    g_autoptr(Cells) listed = cells_new();
    const char *info = json_item_text(row, "/gpu_info");
    cells_split(listed, info ? info : "", info && !strchr(info, ',') ? '/' : ',');
    const GPtrArray *names = info ? listed->items : tests->devices;
    Place place = info ? json_item_at(row, "/gpu_info").place : tests->devices_place;
    const char *runs_on = record_text(draft, "_runs_on");
    for (guint i = 1; i < names->len; i++)
        if (!text_is(names->pdata[i], names->pdata[0]))
            return;
    if (!names->len || is_on_cpu(draft))
        return;
    record_set_text(draft, "device_name", names->pdata[0], place);
    const char *chosen = json_item_text(row, "/devices"), *shares = json_item_text(row, "/tensor_split");
    gboolean is_chosen = json_item_at(row, "/dev").object || json_item_at(row, "/ts").object ||
                         (chosen && !text_is(chosen, "auto")) || (shares && strchr(shares, '/'));
    if (runs_on && strstr(runs_on, "RPC"))
        return;
    if (names->len == 1 || text_is(record_text(draft, "_split"), "none"))
        record_set_number(draft, "gpus", 1, place);
    else if (!is_chosen)
        record_set_number(draft, "gpus", names->len, place);
}

static void finish(Reading *reading, Record *draft) {
    gboolean on_cpu = is_on_cpu(draft);
    Record *record = result_finish(reading, draft);
    if (record && (on_cpu || draft_number(draft, "_cpu_layers") > 0))
        proof_note(reading, EVIDENCE_DOUBT, record, record->place,
                   "This test ran %s on the CPU, so its rate is not a GPU's.", on_cpu ? "wholly" : "partly")
            ->advice = intern("Run it again with -ngl 999, or give the run 'tokens_per_s' to use it as it is.");
}

static void read_test(JsonItem row, void *data) {
    Tests *tests = data;
    g_autoptr(Record) draft = draft_new(row.place);
    draft_take_json(draft, row, fields);
    take_markdown(draft, row);
    if (!record_fact(draft, "_rate") || !(draft_number(draft, "_prompt") + draft_number(draft, "_generated") > 0))
        return;
    record_set_text(draft, "_backend", "llama.cpp", row.place);
    take_rates(draft);
    take_weights(draft);
    take_scenario(draft, row);
    take_devices(draft, row, tests);
    if (draft_number(draft, "_generated") > 0)
        finish(tests->reading, draft);
    else if (tests->prompt_tests->len < LIMIT_TABLE_ENTRIES)
        g_ptr_array_add(tests->prompt_tests, g_steal_pointer(&draft));
}

/* INSERT INTO llama_bench (a, b) VALUES ('1', '2'); */
static void read_insert(Tests *tests, const char *text, Place place) {
    const char *columns = strchr(text, '('), *values = strstr(text, ") VALUES ('"), *end = g_strrstr(text, "')");
    if (!columns || !values || columns > values || !end || end < values + strlen(") VALUES ('"))
        return;
    g_autofree char *key_list = g_strndup(columns + 1, values - columns - 1);
    values += strlen(") VALUES ('");
    g_autofree char *value_list = g_strndup(values, end - values);
    g_auto(GStrv) keys = g_strsplit(key_list, ", ", LIMIT_TABLE_COLUMNS);
    g_auto(GStrv) cells = g_strsplit(value_list, "', '", LIMIT_TABLE_COLUMNS);
    JsonItem row = {json_object_new_object(), place, TRUE};
    for (guint i = 0; keys[i] && cells[i]; i++)
        json_object_object_add(row.object, keys[i], json_object_new_string(cells[i]));
    read_test(row, tests);
    json_object_put(row.object);
}

/* A row that verbose output has parted from its header. Only the middle columns vary. */
static void read_lone_row(Tests *tests, const char *text, Place place) {
    static const char *const first_keys[] = {"model", "size", "params", "backend", "ngl"};
    g_autoptr(Cells) cells = cells_new();
    cells_split(cells, text + 1, '|');
    guint count = cells->items->len;
    if (count < G_N_ELEMENTS(first_keys) + 2 || !strstr(cells_at(cells, count - 1), " ± "))
        return;
    JsonItem row = {json_object_new_object(), place, TRUE};
    for (guint i = 0; i < G_N_ELEMENTS(first_keys); i++)
        json_object_object_add(row.object, first_keys[i], json_object_new_string(cells_at(cells, i)));
    json_object_object_add(row.object, "test", json_object_new_string(cells_at(cells, count - 2)));
    json_object_object_add(row.object, "t_s", json_object_new_string(cells_at(cells, count - 1)));
    read_test(row, tests);
    json_object_put(row.object);
}

/* "  Device 0: NVIDIA L4, compute capability 8.9" and "ggml_vulkan: 0 = NVIDIA L4 (NVIDIA) | uma: 0". */
static void read_other_line(const Line *line, Place place, void *data) {
    Tests *tests = data;
    if (g_str_has_prefix(line->text, "INSERT INTO"))
        read_insert(tests, line->text, place);
    if (line->text[0] == '|')
        read_lone_row(tests, line->text, place);
    if (!strstr(line->text, "Device ") && !strstr(line->text, "ggml_vulkan: "))
        return;
    g_autoptr(GRegex) device =
        g_regex_new("(?:^ *Device (\\d+): ([^,]+),|ggml_vulkan: (\\d+) = (.+?)(?: \\(| \\|))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(device, line->text, 0, &match))
        return;
    int first_group = g_match_info_get_match_count(match) - 2;
    g_autofree char *index = g_match_info_fetch(match, first_group);
    g_autofree char *name = g_match_info_fetch(match, first_group + 1);
    if (text_is(index, "0")) {
        g_ptr_array_set_size(tests->devices, 0);
        tests->devices_place = place;
    }
    g_ptr_array_add(tests->devices, (char *)intern(name));
}

static void read_llama_bench(Input *input, Reading *reading) {
    g_autoptr(GPtrArray) prompt_tests = records_new();
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    Tests tests = {reading, prompt_tests, devices};
    json_items_each(input, reading, read_test, &tests);
    if (!reading->records->len && !prompt_tests->len) {
        g_ptr_array_set_size(reading->findings, 0);
        row_items_each(input, reading, &(RowLayout){is_header, read_test, read_other_line}, &tests);
        result_report_other_tools(input, reading);
    }
    if (reading->records->len && prompt_tests->len) {
        proof_note(reading, EVIDENCE_LEFT_OVER, NULL, ((Record *)prompt_tests->pdata[0])->place,
                   "Tests that only process a prompt give no output rate, and are not runs (%u here).",
                   prompt_tests->len);
        return;
    }
    for (guint i = 0; i < prompt_tests->len; i++)
        finish(reading, prompt_tests->pdata[i]);
}

const Reader llama_bench_reader = {"llama-bench", "llama-bench result", probe, read_llama_bench};
