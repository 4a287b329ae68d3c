/* AMD's amd-smi (metric and monitor) and rocm-smi, as JSON or CSV, and the table of `amd-smi monitor`. */
#include "base/text.h"
#include "ingest/io/json_items.h"
#include "ingest/telemetry/columns.h"

#include <string.h>

/* rocm-smi's "Max Graphics Package Power" is the limit, and not the highest reading. */
static const FieldNames names[] = {
    {GAUGE_POWER_W, "socket_power average_socket_power average_graphics_package_power power_usage power"},
    {GAUGE_POWER_W, "current_socket_power current_socket_graphics_package_power"},
    {GAUGE_LIMIT_W, "max_graphics_package_power power_cap pwr_cap power_limit max_power"},
    {GAUGE_MEMORY_TOTAL_MIB, "total_vram vram_total vram_total_memory"},
    {GAUGE_MEMORY_USED_MIB, "used_vram vram_used vram_total_used_memory"},
    {ROLE_MEMORY, "vram_usage"},
    {GAUGE_BUSY_PERCENT, "gfx_activity gpu_use gfx_util gfx"},
    {GAUGE_CAPPED, "throttle_status throttle ppt_violation_status"},
    {GAUGE_SLOWED, "prochot_violation_status socket_thermal_violation_status vr_thermal_violation_status "
                   "hbm_thermal_violation_status"},
    {ROLE_INDEX, "gpu device"},
    {ROLE_NAME, "market_name card_series"},
    {ROLE_NAME, "device_name"},
    {ROLE_TIME, "timestamp"},
    {0},
};

static gboolean has_own_name(const char *text) {
    static const char *const own[] = {"socket_power", "socket power", "Graphics Package Power",
                                      "gfx_activity", "GPU use (%)",  "VRAM Total Memory"};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (strcasestr(text, own[i]))
            return TRUE;
    return FALSE;
}

/* `amd-smi static` calls a limit socket_power. */
static gboolean is_csv_header(const char *line, const Cells *cells) {
    if (cells->items->len < 2 || strchr(line, '{') || strstr(line, "slowdown_"))
        return FALSE;
    return has_own_name(line) || (strstr(line, "power_usage") && (strstr(line, "gfx") || strstr(line, "hotspot")));
}

static gboolean is_monitor_header(const char *line, const Cells *cells) {
    return text_among(cells_at(cells, 0), "GPU TIMESTAMP") && strstr(line, " POWER") && !strpbrk(line, ",;") &&
           (strstr(line, "GFX") || strstr(line, "PWR_CAP") || strstr(line, "GPU_T") || cells->items->len == 2);
}

/* Joins each unit to its number, and the halves of "60.9/ 96.0 GB". The words lie in order in one buffer. */
static gboolean shape_monitor_row(Cells *words) {
    for (guint i = 1; i < words->items->len;) {
        char *before = words->items->pdata[i - 1];
        const char *word = cells_at(words, i);
        if (!text_among(word, "W °C C % MHz MB GB Mb/s GT/s mV") && !g_str_has_suffix(before, "/")) {
            i++;
            continue;
        }
        char *end = before + strlen(before);
        *end = ' ';
        memmove(end + 1, word, strlen(word) + 1);
        g_ptr_array_remove_index(words->items, i);
    }
    return g_ascii_isdigit(*cells_at(words, 0));
}

static const Layout csv_layout = {names, is_csv_header, .lists_parts = TRUE};
static const Layout monitor_layout = {names, is_monitor_header, shape_monitor_row, .lists_parts = TRUE};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_json = (strstr(text, "\"card0\"") || strstr(text, "\"card1\"") || strstr(text, "\"gpu\"")) &&
                       (has_own_name(text) || strstr(text, "\"power_usage\""));
    /* Sure, so that it comes ahead of nvidia-smi's reader, which takes headers in everyday words too. */
    if (columns_probe(sample, &csv_layout))
        return PROBE_SURE;
    return is_json || columns_probe(sample, &monitor_layout) ? PROBE_LIKELY : PROBE_NO;
}

/* A value is a string, a number, or {"value": 180, "unit": "W"}; amd-smi groups them one level down. */
static void put_values(Collector *collector, json_object *object, gboolean is_top) {
    json_object_object_foreach(object, key, value) {
        json_object *number = json_object_object_get(value, "value");
        json_object *unit = json_object_object_get(value, "unit");
        if (number) {
            g_autofree char *text = g_strjoin(" ", json_object_get_string(number), json_object_get_string(unit), NULL);
            collector_put(collector, field_find(names, key), text);
        } else if (json_object_is_type(value, json_type_object)) {
            if (is_top && !text_among(key, "limit clock"))
                put_values(collector, value, FALSE);
        } else if (value && !json_object_is_type(value, json_type_array)) {
            collector_put(collector, field_find(names, key), json_object_get_string(value));
        }
    }
}

static void read_gpu(Collector *collector, JsonItem gpu, JsonItem document) {
    if (!json_object_is_type(gpu.object, json_type_object))
        return;
    put_values(collector, gpu.object, TRUE);
    json_object *time = json_object_object_get(document.object, "timestamp");
    if (time)
        collector_put(collector, field_find(names, "timestamp"), json_object_get_string(time));
    collector_add(collector, gpu.place);
}

static void read_item(JsonItem item, void *collector) {
    JsonItem list = json_item_at(item, "/gpu_data");
    if (json_object_is_type(list.object, json_type_array)) {
        for (guint i = 0; i < json_item_length(list); i++)
            read_gpu(collector, json_item_nth(list, i), item);
    } else if (json_item_at(item, "/gpu").object) {
        read_gpu(collector, item, item);
    }
    json_object_object_foreach(item.object, key, value) {
        if (!g_str_has_prefix(key, "card") || !text_is_id(key) || !json_object_is_type(value, json_type_object))
            continue;
        collector_put(collector, (Field){ROLE_UUID, 0, 1}, key);
        read_gpu(collector, json_item_at(item, text_intern("/%s", key)), item);
    }
}

static void read_amd(Input *input, Reading *reading) {
    g_autoptr(Collector) collector = collector_new(reading);
    collector_expect_parts(collector);
    if (json_items_each(input, reading, read_item, collector))
        collector_finish(collector);
    if (!reading->records->len)
        columns_read(input, reading, &csv_layout);
    if (!reading->records->len)
        columns_read(input, reading, &monitor_layout);
}

const Reader amd_smi_reader = {"amd-smi", "amd-smi or rocm-smi telemetry", probe, read_amd};
