/* Grafana's CSV: a time and a column for each series; or, from old versions, a row for each series and time. */
#include "base/text.h"
#include "ingest/usage/level_table.h"
#include "ingest/usage/metrics.h"

#include <math.h>
#include <string.h>

static gboolean is_long(const TableRows *rows) {
    return rows->count == 3 && text_is(rows->cells[0], "Series") && text_is(rows->cells[1], "Time");
}

/* "GPU 0", a metric's name, or its labels. */
static gboolean is_series_of_gpus(const char *title) {
    return metrics_mention_gpus(title) &&
           (strpbrk(title, "{(") || strstr(title, "DCGM_") || metrics_name_one_gpu(title));
}

gboolean grafana_suits(const TableRows *rows, const Reading *reading) {
    if (is_long(rows))
        return TRUE;
    if (rows->count < 2 || g_ascii_strcasecmp(rows->cells[0], "Time") != 0)
        return FALSE;
    for (guint i = 1; i < rows->count; i++)
        if (is_series_of_gpus(rows->cells[i]) &&
            (strchr(rows->cells[i], '{') || !strpbrk(rows->cells[i], "[(") || strchr(rows->cells[i], '_')))
            return TRUE;
    g_autofree char *name = g_path_get_basename(reading->file);
    return record_fact(reading->options.entry, "defaults.metric") ||
           (metrics_mention_gpus(name) && (strstr(name, "-data-") || strchr(rows->cells[1], '{')));
}

static Metric *metric_named(Metrics *metrics, GHashTable *known, const char *title, Place place) {
    Metric *metric = g_hash_table_lookup(known, title);
    if (!metric)
        g_hash_table_insert(known, g_strdup(title), metric = metrics_add(metrics, title, place));
    return metric;
}

void grafana_read(Tally *tally, TableRows *rows) {
    Metrics *metrics = metrics_new(tally, rows->place);
    gboolean is_by_row = is_long(rows);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (guint i = 1; i < rows->count && !is_by_row && !tally_is_refused(tally); i++)
        g_ptr_array_add(columns, metrics_add(metrics, rows->cells[i], rows->place));
    while (!tally_is_refused(tally) && table_rows_next(rows)) {
        double moment_s = rows->count > (guint)is_by_row ? tally_time(tally, rows->cells[is_by_row]) : NAN;
        if (isnan(moment_s) && !text_among(rows->cells[0], "Time Series") &&
            !usage_is_summary(rows->cells, rows->count))
            tally_skip(tally, rows->place);
        if (isnan(moment_s))
            continue;
        if (is_by_row && rows->count > 2)
            metrics_add_sample(metrics, metric_named(metrics, known, rows->cells[0], rows->place), moment_s,
                               rows->cells[2], rows->place.line);
        for (guint i = 1; i < rows->count && i <= columns->len; i++)
            metrics_add_sample(metrics, columns->pdata[i - 1], moment_s, rows->cells[i], rows->place.line);
    }
    if (rows->fault)
        tally_refuse(tally, rows->place, "%s", rows->fault);
    metrics_finish(metrics);
}
