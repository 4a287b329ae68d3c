/* Streams telemetry that is laid out for people. */
#include "ingest/telemetry/screens.h"

#include "base/text.h"

#include <string.h>

enum { MOST_GPUS = 4096, MOST_LINE_BYTES = 300, STRAY_LINES = 30, STRAY_LINES_PER_SCREEN = 8 };

#define DATE_LINE                                                                                                      \
    "^(?i:timestamp *: *)?((?:[A-Z][a-z]{2} [\\w ]{6,12} |\\d{4}[-/]\\d\\d[-/]\\d\\d[ T])\\d\\d:\\d\\d:\\d\\d"         \
    "[\\w .,:+-]{0,20}|\\d{10}(?:\\.\\d+)?)\\s*$"

static const FieldNames groups[] = {
    {ROLE_NAME, "name"},     {GAUGE_POWER_W, "power"},     {GAUGE_LIMIT_W, "limit"},
    {ROLE_MEMORY, "memory"}, {GAUGE_BUSY_PERCENT, "busy"},
};

typedef struct {
    Field field;
    char *text;
} Entry;

/* A GPU's values may be spread over a screen, so they wait here until one of them recurs. */
typedef struct {
    char *key;
    GArray *entries;
    guint line;
    guint readings;
} Gpu;

typedef struct {
    Input *input;
    const Screens *screens;
    Collector *collector;
    GPtrArray *patterns;
    GRegex *date;
    GPtrArray *gpus;
    GHashTable *by_key;
    Gpu *gpu;
    GString *time;
    GString *heading;
    gboolean in_report;
    size_t heading_indent; /* 0 until a report's first line */
    size_t label_indent;   /* 0 until a heading's first line */
    guint stray_lines;
    guint most_readings;
} Viewer;

static void entry_clear(void *entry) {
    g_free(((Entry *)entry)->text);
}

static void gpu_free(void *data) {
    Gpu *gpu = data;
    g_array_unref(gpu->entries);
    g_free(gpu->key);
    g_free(gpu);
}

static void choose_gpu(Viewer *viewer, const char *key) {
    viewer->gpu = g_hash_table_lookup(viewer->by_key, key);
    if (viewer->gpu || viewer->gpus->len >= MOST_GPUS)
        return;
    viewer->gpu = g_new(Gpu, 1);
    *viewer->gpu = (Gpu){g_strdup(key), g_array_new(FALSE, FALSE, sizeof(Entry))};
    g_array_set_clear_func(viewer->gpu->entries, entry_clear);
    g_ptr_array_add(viewer->gpus, viewer->gpu);
    g_hash_table_insert(viewer->by_key, viewer->gpu->key, viewer->gpu);
}

static void flush(Viewer *viewer, Gpu *gpu) {
    if (!gpu->entries->len)
        return;
    for (guint i = 0; i < gpu->entries->len; i++) {
        const Entry *entry = &g_array_index(gpu->entries, Entry, i);
        collector_put(viewer->collector, entry->field, entry->text);
    }
    collector_put(viewer->collector, (Field){ROLE_UUID, 0, 1}, gpu->key);
    collector_add(viewer->collector, input_line(viewer->input, gpu->line));
    g_array_set_size(gpu->entries, 0);
    gpu->readings++;
    viewer->most_readings = MAX(viewer->most_readings, gpu->readings);
}

static void put(Viewer *viewer, Field field, const char *text, const Line *line) {
    Gpu *gpu = viewer->gpu;
    if (!gpu || field.role < 0)
        return;
    for (guint i = 0; i < gpu->entries->len; i++) {
        Field earlier = g_array_index(gpu->entries, Entry, i).field;
        if (earlier.role == field.role && earlier.rank == field.rank)
            flush(viewer, gpu);
    }
    if (!gpu->entries->len || (field.role == GAUGE_POWER_W && g_ascii_isdigit(*text)))
        gpu->line = line->number;
    if (!gpu->entries->len)
        g_array_append_vals(gpu->entries, &(Entry){{ROLE_TIME, -1, 1}, g_strdup(viewer->time->str)}, 1);
    g_array_append_vals(gpu->entries, &(Entry){field, g_strstrip(g_strdup(text))}, 1);
}

/* A bare number at the very end of a file may have lost digits. */
static void put_labelled(Viewer *viewer, const char *label, const char *text, const Line *line) {
    Field field = field_find(viewer->screens->names, label);
    if (line->cut && field.role >= 0 && field.role < GAUGE_COUNT && !text[strspn(text, " 0123456789")])
        collector_reject(viewer->collector, input_line(viewer->input, line->number));
    else
        put(viewer, field, text + strspn(text, " \t"), line);
}

static char *group(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    if (text && !*text)
        g_clear_pointer(&text, g_free);
    return text;
}

static void read_match(Viewer *viewer, const GMatchInfo *match, const Line *line) {
    g_autofree char *key = group(match, "gpu");
    g_autofree char *label = group(match, "label");
    g_autofree char *value = group(match, "value");
    if (key)
        choose_gpu(viewer, key);
    viewer->in_report = key && g_regex_get_capture_count(g_match_info_get_regex(match)) == 1;
    viewer->heading_indent = 0;
    if (label && value)
        put_labelled(viewer, label, value, line);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_autofree char *text = group(match, groups[i].names);
        if (text)
            put(viewer, (Field){groups[i].role, -1, 1}, text, line);
    }
}

/* What lies deeper than a heading's own labels, such as the memory of a MIG slice, is left alone. */
static void read_report_line(Viewer *viewer, const Line *line, size_t indent) {
    const char *text = line->text + indent;
    const char *colon = strchrnul(text, ':');
    if (!viewer->heading_indent || indent <= viewer->heading_indent) {
        viewer->heading_indent = indent;
        viewer->label_indent = 0;
        g_string_append_len(g_string_truncate(viewer->heading, 0), text, colon - text);
        if (*colon && colon[1])
            put_labelled(viewer, viewer->heading->str, colon + 1, line);
        return;
    }
    viewer->label_indent = viewer->label_indent ? viewer->label_indent : indent;
    if (*colon && indent == viewer->label_indent) {
        g_autofree char *label = g_strdup_printf("%s %.*s", viewer->heading->str, (int)(colon - text), text);
        put_labelled(viewer, label, colon + 1, line);
    }
}

static gboolean read_date(Viewer *viewer, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(viewer->date, text, 0, &match))
        return FALSE;
    g_autofree char *time = g_match_info_fetch(match, 1);
    g_string_assign(viewer->time, time);
    return TRUE;
}

static void read_line(Viewer *viewer, const Line *line) {
    size_t indent = strspn(line->text, " \t");
    const char *text = line->text + indent;
    if (!*text || line->length > MOST_LINE_BYTES || read_date(viewer, text))
        return;
    for (guint i = 0; i < viewer->patterns->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(viewer->patterns->pdata[i], text, 0, &match)) {
            read_match(viewer, match, line);
            return;
        }
    }
    viewer->in_report &= indent > 0;
    if (viewer->in_report)
        read_report_line(viewer, line, indent);
    else if (!strchr("|+=-", *text))
        viewer->stray_lines++;
}

void screens_read(Input *input, Reading *reading, const Screens *screens) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autoptr(Collector) collector = collector_new(reading);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (const char *const *pattern = screens->patterns; *pattern; pattern++)
        g_ptr_array_add(patterns, g_regex_new(*pattern, G_REGEX_RAW, 0, NULL));
    g_autoptr(GRegex) date = g_regex_new(DATE_LINE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) gpus = g_ptr_array_new_with_free_func(gpu_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) time = g_string_new(NULL);
    g_autoptr(GString) heading = g_string_new(NULL);
    Viewer viewer = {input, screens, collector, patterns, date, gpus, by_key, NULL, time, heading};
    if (screens->lists_parts)
        collector_expect_parts(collector);
    Line line;
    while (scanner_next(scanner, &line)) {
        read_line(&viewer, &line);
        if (viewer.stray_lines > STRAY_LINES + STRAY_LINES_PER_SCREEN * (viewer.most_readings + 1))
            return;
    }
    for (guint i = 0; i < gpus->len; i++)
        flush(&viewer, gpus->pdata[i]);
    collector_finish(collector);
}
