/* nvidia-smi --query-gpu=... --format=csv, under its own header or one that a person wrote. */
#include "ingest/telemetry/columns.h"

#include <string.h>

/* More than any one GPU draws. */
#define MOST_GPU_WATTS 1800
#define MOST_FIELDS 100
#define STAMP "\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3}"

static const FieldNames names[] = {
    {GAUGE_POWER_W, "power_draw"},
    {GAUGE_POWER_W, "power_draw_average"},
    {GAUGE_POWER_W, "power_draw_instant power pwr gpu_power gpu_power_draw power_usage gpu_power_usage"},
    {GAUGE_LIMIT_W, "enforced_power_limit"},
    {GAUGE_LIMIT_W, "power_limit power_cap gpu_power_limit"},
    {GAUGE_MEMORY_TOTAL_MIB, "memory_total mem_total vram_total gpu_memory_total gpu_mem_total"},
    {GAUGE_MEMORY_USED_MIB, "memory_used mem_used vram_used gpu_memory_used gpu_mem_used"},
    {GAUGE_BUSY_PERCENT, "utilization_gpu gpu_utilization gpu_util util_gpu util utilization"},
    {GAUGE_SLOWED, "clocks_event_reasons_hw_slowdown clocks_event_reasons_hw_thermal_slowdown "
                   "clocks_event_reasons_hw_power_brake_slowdown clocks_event_reasons_sw_thermal_slowdown "
                   "clocks_throttle_reasons_hw_slowdown clocks_throttle_reasons_hw_thermal_slowdown "
                   "clocks_throttle_reasons_hw_power_brake_slowdown clocks_throttle_reasons_sw_thermal_slowdown"},
    {GAUGE_CAPPED, "clocks_event_reasons_sw_power_cap clocks_throttle_reasons_sw_power_cap"},
    {ROLE_OTHER, "temperature_gpu utilization_memory memory_free"},
    {ROLE_REASONS, "clocks_event_reasons_active clocks_throttle_reasons_active"},
    {ROLE_INDEX, "index gpu_index gpu_id gpu_idx"},
    {ROLE_INDEX, "gpu idx"},
    {ROLE_UUID, "uuid gpu_uuid"},
    {ROLE_UUID, "pci_bus_id gpu_bus_id"},
    {ROLE_UUID, "serial gpu_serial"},
    {ROLE_HOST, "hostname host node"},
    {ROLE_NAME, "name gpu_name"},
    {ROLE_DATE, "date"},
    {ROLE_TIME, "timestamp"},
    {ROLE_TIME, "time ts datetime time_s timestamp_utc timestamp_iso time_utc unix_time wall_time"},
    {ROLE_TIME, "elapsed_s elapsed_sec t_s"},
    {0},
};

static gboolean has_own_name(const char *line) {
    return strcasestr(line, "power.draw") || strcasestr(line, "utilization.gpu") || strcasestr(line, "memory.used") ||
           strcasestr(line, "memory.total") || strcasestr(line, "power.limit") || strcasestr(line, "temperature.gpu");
}

/* Only a time and a power with its unit: "timestamp,power_w". */
static gboolean is_plain_header(const char *line) {
    return g_regex_match_simple(
        "^(?=.*(time|\\bts\\b|elapsed))[^,;\t]*(power[ _]*[[(]?(k?w|watts)[])]?\"? *[,;\t][^,;\t]*|"
        "[,;\t] *\"?power[ _]*[[(]?(k?w|watts)[])]?\"? *)$",
        line, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* A header in other words must have a time or the GPU's utilisation, and nothing of a table of results or prices. */
static gboolean is_header(const char *line, const Cells *cells) {
    guint known = 0;
    gboolean timed = FALSE;
    gboolean has_use = FALSE;
    for (guint i = 0; i < cells->items->len; i++) {
        const char *cell = cells_at(cells, i);
        if (strchr(cell, '='))
            return FALSE;
        int role = field_find(names, cell).role;
        known += role >= 0;
        timed |= role == ROLE_TIME;
        has_use |= role == GAUGE_BUSY_PERCENT;
    }
    if (known == 0)
        return FALSE;
    if (has_own_name(line))
        return TRUE;
    if (timed && known == 2 && cells->items->len == 2 && is_plain_header(line))
        return TRUE;
    static const char *const foreign[] = {"tok", "throughput", "step", "price", "cost", "flops", "latency", "batch"};
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (strcasestr(line, foreign[i]))
            return FALSE;
    gboolean names_gpu = strcasestr(line, "gpu") || strcasestr(line, "draw") || strcasestr(line, "index");
    gboolean is_log = names_gpu ? timed || has_use : timed && has_use && strcasestr(line, "power");
    return is_log && known >= 2 && known * 3 >= cells->items->len;
}

static const Layout layout = {names, is_header, NULL};

static gboolean lacks_header(const Sample *sample) {
    return sample->is_start && g_ascii_isdigit(sample->text[0]) &&
           g_regex_match_simple("^" STAMP ", [^,\n]+, ", sample->text, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

/* The heading that a value's own form shows; "other" where several fields have that form; NULL where none has. */
static const char *heading_of(const char *value) {
    static const char *const forms[][2] = {
        {"^\\d+\\.\\d+ W$", "power.draw"},
        {"^" STAMP "$", "timestamp"},
        {"^(NVIDIA|Tesla|Quadro|GeForce) ", "name"},
        {"^GPU-[0-9a-f-]+$", "uuid"},
        {"^([0-9.:A-Fx]+( (%|MiB|MHz))?|P\\d+|\\[.*\\]|N/A|(Not )?Active|Enabled|Disabled)$", "other"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (g_regex_match_simple(forms[i][0], value, G_REGEX_RAW, 0))
            return forms[i][1];
    return NULL;
}

/* The header for a first line written with noheader, if just one of its values is in watts; else NULL. */
static char *header_for(const char *text) {
    g_autofree char *line = g_strndup(text, strcspn(text, "\r\n"));
    if (!strstr(line, " W"))
        return NULL;
    g_auto(GStrv) values = g_strsplit(line, ",", MOST_FIELDS);
    g_autoptr(GString) header = g_string_new(NULL);
    guint powers = 0;
    for (char **value = values; *value; value++) {
        const char *heading = heading_of(g_strstrip(*value));
        if (!heading)
            return NULL;
        powers += g_str_has_suffix(*value, " W");
        g_string_append_printf(header, "%s%s", header->len ? "," : "", heading);
    }
    return powers == 1 ? g_strdup(header->str) : NULL;
}

static Probe probe(const Sample *sample) {
    g_autofree char *header = sample->is_start ? header_for(sample->text) : NULL;
    return header || columns_probe(sample, &layout) ? PROBE_LIKELY : lacks_header(sample) ? PROBE_MAYBE : PROBE_NO;
}

static char *first_line(Input *input) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    Line line;
    while (scanner_next(scanner, &line))
        if (*line.text && *line.text != '#')
            return g_strdup(line.text);
    return g_strdup("");
}

/* Nothing in such a file says that its watts are one GPU's draw, so the readings must bear that out. */
static void check_unnamed_power(Reading *reading, gboolean is_headerless) {
    Record *record = reading->records->pdata[0];
    double mean_w = record_number(record, "mean_power_w", 0), most_w = record_number(record, "max_power_w", 0);
    if (most_w > MOST_GPU_WATTS || (is_headerless && most_w - mean_w < 1e-6)) {
        reading->reason = is_headerless ? "Its one column of watts may be a power limit, not a draw. It was written "
                                          "with noheader: add the --query-gpu list as its first line."
                                        : "Its power is too high for one GPU, so it may be a whole machine's. Give "
                                          "one GPU's power in each row, or type the run's 'gpu_w'.";
        g_ptr_array_set_size(reading->records, 0);
    } else {
        finding_advise(findings_add(record->findings, "inferred", SEVERITY_NOTE, reading->file,
                                    record_place(record, "mean_power_w"),
                                    "The watts in %s are taken to be what one GPU draws.", reading->file),
                       "If they are not, type the run's 'gpu_w'.");
    }
}

static void read_csv(Input *input, Reading *reading) {
    reading->reason = "It looks like nvidia-smi CSV, but has no readings under a header line. If it was written with "
                      "noheader, add the --query-gpu list as its first line.";
    g_autofree char *line = first_line(input);
    g_autofree char *header = header_for(line);
    columns_read_under(input, reading, &layout, header);
    if (reading->records->len && (header || is_plain_header(line)))
        check_unnamed_power(reading, header != NULL);
}

const Reader nvidia_smi_csv_reader = {"nvidia-smi-csv", "nvidia-smi CSV", probe, read_csv};
