#include "ingest/collectives/exports.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/collectives/sweep.h"
#include "ingest/io/row_items.h"

#include <math.h>
#include <string.h>

/* Headings, as keys with their underscores, their unit and any word for "out of place" taken out. */
#define SIZES "size bytes messagesize msgsize"
#define OPERATIONS "collective name operation test"
#define GPUS "ranks gpus ngpus numgpus nranks"

typedef struct {
    Reading *reading;
    Sweep *sweep;
    char *test;    /* what tells the rows of this test from those of the next */
    char *variant; /* the cycle, type and operator of the row before; the sizes start again with each */
    double last_bytes;
} Rows;

static char *bare_key(const char *key) {
    static const char *const noise[] = {"out_of_place", "outofplace", "oop",   "_gb_s", "_gbps",
                                        "_gbs",         "_bytes",     "_usec", "_us",   "_"};
    GString *bare = g_string_ascii_down(g_string_new(key));
    if (g_str_has_suffix(bare->str, "_b"))
        g_string_truncate(bare, bare->len - 2);
    for (size_t i = 0; i < G_N_ELEMENTS(noise); i++)
        g_string_replace(bare, noise[i], "", 0);
    return g_string_free(bare, FALSE);
}

/* The first member that is one of the space-separated `names`. */
static JsonItem member(JsonItem row, const char *names) {
    json_object_iter each;
    json_object_object_foreachC(row.object, each) {
        g_autofree char *bare = bare_key(each.key);
        if (text_among(bare, names))
            return (JsonItem){each.val, row.place, TRUE};
    }
    return (JsonItem){0};
}

static double number_of(JsonItem row, const char *names) {
    return json_item_number(member(row, names), "");
}

static const char *text_of(JsonItem row, const char *names) {
    json_object *value = member(row, names).object;
    return value ? json_object_get_string(value) : "";
}

static gboolean is_header(const char *keys) {
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    gboolean has_size = FALSE, has_busbw = FALSE;
    for (char **key = each; *key; key++) {
        g_autofree char *bare = bare_key(*key);
        has_size |= text_among(bare, SIZES);
        has_busbw |= text_among(bare, "busbw busbandwidth");
    }
    return has_size && has_busbw;
}

static void end_test(Rows *rows) {
    if (rows->sweep)
        sweep_finish(rows->sweep, rows->reading);
    g_clear_pointer(&rows->sweep, sweep_free);
}

static void start_test(Rows *rows, JsonItem row) {
    end_test(rows);
    rows->sweep = sweep_new(row.place);
    rows->sweep->ended = TRUE;
    Record *draft = rows->sweep->draft;
    double gpus = number_of(row, GPUS) * fmax(number_of(row, "gpusperrank"), 1);
    record_set_text(draft, "operation", sweep_operation(text_of(row, OPERATIONS)), row.place);
    record_set_number(draft, "gpus", gpus >= 1 ? gpus : NAN, row.place);
    record_set_number(draft, "nodes", number_of(row, "nodes nnodes numnodes"), row.place);
}

static void read_row(JsonItem row, void *data) {
    Rows *rows = data;
    SweepRow result = {number_of(row, SIZES), fmax(number_of(row, "time"), 1000 * number_of(row, "timems")),
                       number_of(row, "algbw"), number_of(row, "busbw busbandwidth")};
    if (isnan(result.bytes + result.busbw_gb_s) || number_of(row, "inplace") == 1 ||
        !g_ascii_strcasecmp(text_of(row, "inplace"), "true") || rows->reading->records->len > LIMIT_TABLE_ENTRIES)
        return;
    g_autofree char *test =
        g_strjoin("|", text_of(row, OPERATIONS), text_of(row, GPUS), text_of(row, "nodes nnodes numnodes"), NULL);
    g_autofree char *variant =
        g_strjoin("|", text_of(row, "numcycle"), text_of(row, "type"), text_of(row, "redop"), NULL);
    if (!text_is(test, rows->test) || (result.bytes < rows->last_bytes && text_is(variant, rows->variant) &&
                                       result.bytes < rows->sweep->largest_bytes / 2))
        start_test(rows, row);
    g_free(rows->test);
    g_free(rows->variant);
    rows->test = g_steal_pointer(&test);
    rows->variant = g_steal_pointer(&variant);
    rows->last_bytes = result.bytes;
    sweep_add_row(rows->sweep, result, row.place);
    if (number_of(row, "wrong nwrong") > 0)
        record_set_text(rows->sweep->draft, "status", "invalid", row.place);
}

static void read_report(JsonItem report, Reading *reading) {
    g_autoptr(Sweep) sweep = sweep_new(report.place);
    JsonItem devices = json_item_at(report, "/config/devices"), results = json_item_at(report, "/results");
    for (guint i = 0; i < json_item_length(devices); i++) {
        JsonItem device = json_item_nth(devices, i);
        sweep_add_rank(sweep, json_item_number(device, "/rank"), json_item_number(device, "/group"),
                       json_item_text(device, "/hostname"), json_item_text(device, "/device_info"), device.place);
    }
    for (guint i = 0; i < json_item_length(results); i++) {
        JsonItem result = json_item_nth(results, i);
        JsonItem timing =
            json_item_at(result, json_item_at(result, "/out_of_place").object ? "/out_of_place" : "/in_place");
        sweep_add_row(sweep,
                      (SweepRow){json_item_number(result, "/size"), json_item_number(timing, "/time"),
                                 json_item_number(timing, "/alg_bw"), json_item_number(timing, "/bus_bw")},
                      timing.place);
    }
    JsonItem program = json_item_at(report, "/args/0"), wrong = json_item_at(report, "/out_of_bounds/count");
    JsonItem average = json_item_at(report, "/average_bus_bandwidth/bandwidth");
    average = average.object ? average : json_item_at(report, "/average_bus_bandwidith/bandwidith");
    record_set_text(sweep->draft, "operation", sweep_operation(json_item_text(program, "")), program.place);
    if (json_item_number(average, "") > 0)
        record_set_number(sweep->draft, "avg_busbw_gb_s", json_item_number(average, ""), average.place);
    if (json_item_number(wrong, "") > 0)
        record_set_text(sweep->draft, "status", "invalid", wrong.place);
    sweep->ended = wrong.object != NULL;
    sweep_finish(sweep, reading);
}

static void read_item(JsonItem item, void *rows) {
    if (json_item_at(item, "/results").object)
        read_report(item, ((Rows *)rows)->reading);
    else
        read_row(item, rows);
}

static const RowLayout layout = {is_header, read_row};

gboolean collective_export_shows(const Sample *sample) {
    const char *text = sample->text;
    if (strstr(text, "\"busBw\"") || strstr(text, "\"bus_bw\"") || strstr(text, "\"busbw\":"))
        return strstr(text, "\"size\"") != NULL;
    return sample->is_start && (strcasestr(text, "busbw") || strcasestr(text, "bus_b") || strcasestr(text, "bus b")) &&
           row_items_probe(text, &layout);
}

void collective_export_read(Input *input, Reading *reading) {
    Rows rows = {reading};
    if (!json_items_each(input, reading, read_item, &rows))
        row_items_each(input, reading, &layout, &rows);
    end_test(&rows);
    g_free(rows.test);
    g_free(rows.variant);
}
