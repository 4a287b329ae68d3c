/* NVIDIA DCGM: scrapes of dcgm-exporter, or the table of `dcgmi dmon`. */
#include "base/text.h"
#include "ingest/telemetry/columns.h"

#include <string.h>

enum { MOST_GPUS = 200000, VALUE_BYTES = 32 };

/* Each field has a long name for the exporter and a short one for dmon. The first exporter had names of its own,
 * and from 4.9 a name ends with its unit: WATTS, BYTES or RATIO. */
static const FieldNames names[] = {
    {GAUGE_POWER_W, "dcgm_fi_dev_power_usage power dcgm_power_usage dcgm_fi_dev_board_power"},
    {GAUGE_POWER_W, "dcgm_fi_dev_power_usage_instant powinst"},
    {GAUGE_LIMIT_W, "dcgm_fi_dev_enforced_power_limit eplmt dcgm_fi_dev_board_power_limit_enforced"},
    {GAUGE_LIMIT_W, "dcgm_fi_dev_power_mgmt_limit pmlmt dcgm_fi_dev_board_power_limit_requested"},
    {GAUGE_MEMORY_TOTAL_MIB, "dcgm_fi_dev_fb_total fbttl dcgm_fi_dev_fb_capacity"},
    {GAUGE_MEMORY_USED_MIB, "dcgm_fi_dev_fb_used fbusd dcgm_fb_used"},
    {GAUGE_BUSY_PERCENT, "dcgm_fi_dev_gpu_util gputl dcgm_gpu_utilization"},
    {ROLE_REASONS, "dcgm_fi_dev_clocks_event_reasons dcgm_fi_dev_clock_throttle_reasons dvcctr"},
    {ROLE_OTHER, "dcgm_fi_dev_gpu_temp dcgm_fi_dev_gpu_temp_celsius tmptr gract smact tenso drama"},
    {ROLE_INDEX, "entity entity_id gpu"},
    {0},
};

#define FIELD_COUNT G_N_ELEMENTS(names)

static gboolean is_header(const char *line, const Cells *cells) {
    return line[strspn(line, " ")] == '#' && text_among(cells_at(cells, 0), "Entity EntityId GPU");
}

/* "GPU 0" is two words for one column. MIG slices ("GPU-I 3") repeat their board's power. */
static gboolean shape_row(Cells *words) {
    if (!text_is(cells_at(words, 0), "GPU"))
        return g_ascii_isdigit(*cells_at(words, 0));
    g_ptr_array_remove_index(words->items, 0);
    return TRUE;
}

static const Layout layout = {names, is_header, shape_row};

static Probe probe(const Sample *sample) {
    for (const char *at = sample->text; (at = strstr(at, "DCGM_FI_DEV_")); at++)
        if (at[strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '{')
            return PROBE_LIKELY;
    return strstr(sample->text, "dcgm_power_usage{") || columns_probe(sample, &layout) ? PROBE_LIKELY : PROBE_NO;
}

/* A scrape goes metric by metric, so a GPU's values wait here until one of them recurs. */
typedef struct {
    char *key;
    char *name;
    char *slice; /* the MIG slice first seen; the lines of the others repeat its board's values */
    char values[FIELD_COUNT][VALUE_BYTES];
    double scales[FIELD_COUNT];
    guint labels[FIELD_COUNT]; /* a hash of those of each value */
    char time[VALUE_BYTES];
    guint line; /* 0 while it has no values */
} Gpu;

typedef struct {
    Input *input;
    Collector *collector;
    GPtrArray *gpus;
    GHashTable *by_key;
} Scrapes;

static void gpu_free(void *data) {
    Gpu *gpu = data;
    g_free(gpu->key);
    g_free(gpu->name);
    g_free(gpu->slice);
    g_free(gpu);
}

/* "" where the line has no such label. */
static char *label(const char *labels, const char *name) {
    size_t length = strlen(name);
    for (const char *at = labels + 1; (at = strcasestr(at, name)); at++)
        if (strchr("{, ", at[-1]) && at[length] == '=' && at[length + 1] == '"')
            return g_strndup(at + length + 2, strcspn(at + length + 2, "\""));
    return g_strdup("");
}

static void flush(Scrapes *scrapes, Gpu *gpu) {
    if (!gpu->line)
        return;
    for (int i = 0; i < (int)FIELD_COUNT; i++)
        if (gpu->values[i][0])
            collector_put(scrapes->collector, (Field){names[i].role, i, gpu->scales[i]}, gpu->values[i]);
    collector_put(scrapes->collector, (Field){ROLE_UUID, 0, 1}, gpu->key);
    collector_put(scrapes->collector, (Field){ROLE_NAME, 0, 1}, gpu->name);
    collector_put(scrapes->collector, (Field){ROLE_TIME, 0, 1}, gpu->time);
    collector_add(scrapes->collector, input_line(scrapes->input, gpu->line));
    memset(gpu->values, 0, sizeof gpu->values);
    gpu->line = 0;
}

/* NULL for a line that repeats another's board. */
static Gpu *find_gpu(Scrapes *scrapes, const char *labels, const char *slice) {
    g_autofree char *uuid = label(labels, "UUID");
    g_autofree char *host = label(labels, "Hostname");
    g_autofree char *index = label(labels, "gpu");
    g_autofree char *key = g_strjoin(" ", "GPU", host, index, uuid, NULL);
    Gpu *gpu = g_hash_table_lookup(scrapes->by_key, key);
    if (!gpu && scrapes->gpus->len < MOST_GPUS) {
        gpu = g_new(Gpu, 1);
        *gpu = (Gpu){g_steal_pointer(&key), label(labels, "modelName"), g_strdup(slice)};
        g_ptr_array_add(scrapes->gpus, gpu);
        g_hash_table_insert(scrapes->by_key, gpu->key, gpu);
    }
    return gpu && text_is(gpu->slice, slice) ? gpu : NULL;
}

static void read_metric(Scrapes *scrapes, Cells *words, const Line *line) {
    const char *start = line->text + strspn(line->text, " \t");
    const char *labels = strchr(start, '{');
    const char *end = strrchr(start, '}');
    if (!labels || !end || g_ascii_strncasecmp(start, "DCGM_", strlen("DCGM_")) != 0)
        return;
    g_autofree char *name = g_strndup(start, labels - start);
    Field field = field_find(names, name);
    if (field.role < 0 || !cells_split(words, end + 1, ' '))
        return;
    g_autofree char *slice = label(labels, "GPU_I_ID");
    gboolean is_of_slice = *slice && (field.role == GAUGE_MEMORY_USED_MIB || field.role == GAUGE_MEMORY_TOTAL_MIB);
    Gpu *gpu = is_of_slice ? NULL : find_gpu(scrapes, labels, slice);
    if (!gpu)
        return;
    if (line->cut && field.role == GAUGE_POWER_W && !strchr(cells_at(words, 0), '.')) {
        collector_reject(scrapes->collector, input_line(scrapes->input, line->number));
        return;
    }
    /* A GPU that pods share has the same line for each, but for the pod's labels. */
    g_autofree char *all_labels = g_strndup(labels, end - labels);
    if (text_is(gpu->values[field.rank], cells_at(words, 0)) && gpu->labels[field.rank] != g_str_hash(all_labels))
        return;
    if (gpu->values[field.rank][0])
        flush(scrapes, gpu);
    gpu->labels[field.rank] = g_str_hash(all_labels);
    /* No ratio is over 1, so such a value is a percentage whatever its name. */
    gboolean is_percent = field.role == GAUGE_BUSY_PERCENT && g_ascii_strtod(cells_at(words, 0), NULL) > 1;
    gpu->scales[field.rank] = is_percent ? 1 : field.scale;
    if (!gpu->line || field.role == GAUGE_POWER_W)
        gpu->line = line->number;
    g_strlcpy(gpu->values[field.rank], cells_at(words, 0), VALUE_BYTES);
    g_strlcpy(gpu->time, cells_at(words, 1), VALUE_BYTES);
}

/* FALSE if the file has no exporter's lines. */
static gboolean read_scrapes(Input *input, Reading *reading) {
    static const char *const keywords[] = {"DCGM_FI_DEV_", "dcgm_", NULL};
    g_autoptr(Scanner) scanner = scanner_new(input, keywords);
    g_autoptr(Collector) collector = collector_new(reading);
    g_autoptr(Cells) words = cells_new();
    g_autoptr(GPtrArray) gpus = g_ptr_array_new_with_free_func(gpu_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    Scrapes scrapes = {input, collector, gpus, by_key};
    Line line;
    while (scanner_next(scanner, &line))
        read_metric(&scrapes, words, &line);
    for (guint i = 0; i < gpus->len; i++)
        flush(&scrapes, gpus->pdata[i]);
    if (gpus->len)
        collector_finish(collector);
    return gpus->len > 0;
}

static void read_dcgm(Input *input, Reading *reading) {
    if (!read_scrapes(input, reading))
        columns_read(input, reading, &layout);
}

const Reader dcgm_reader = {"dcgm", "DCGM telemetry", probe, read_dcgm};
