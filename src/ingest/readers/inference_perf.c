/* Kubernetes' inference-perf: a lifecycle report as JSON or YAML, with times in seconds, or the tables that it prints.
 */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/row_items.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

#define LATENCY "/successes/latency/"
#define LEAST_TPOT_SHARE 0.7

static const DraftField report_fields[] = {
    {"/successes/count", "requests", 1},
    {"/failures/count", "failed_requests", 1},
    {"/load_summary/concurrency", "concurrency", 1},
    {"/benchmark_time_seconds", "duration_s", 1},
    {"/successes/throughput/requests_per_sec", "_request_rate", 1},
    {"/successes/throughput/output_tokens_per_sec", "output_tokens_per_s", 1},
    {"/successes/throughput/total_tokens_per_sec", "total_tokens_per_s", 1},
    {"/successes/prompt_len/mean", "input_len", 1},
    {"/successes/prompt_tokens/mean", "input_len", 1},
    {"/successes/output_len/mean", "output_len", 1},
    {LATENCY "request_latency/median", "_request_ms", 1e3},
    {LATENCY "request_latency/p50", "_request_ms", 1e3},
    {LATENCY "time_to_first_token/median", "ttft_p50_ms", 1e3},
    {LATENCY "time_to_first_token/p50", "ttft_p50_ms", 1e3},
    {LATENCY "time_to_first_token/p99", "ttft_p99_ms", 1e3},
    {LATENCY "time_per_output_token/median", "tpot_p50_ms", 1e3},
    {LATENCY "time_per_output_token/p50", "tpot_p50_ms", 1e3},
    {LATENCY "time_per_output_token/p99", "tpot_p99_ms", 1e3},
    {"/successes/output_len/median", "_reply_len", 1},
    {"/successes/output_len/p50", "_reply_len", 1},
    {0},
};

static const DraftField row_fields[] = {
    {"/out_tokens_s", "output_tokens_per_s", 1},
    {"/tot_tokens_s", "total_tokens_per_s", 1},
    {"/ttft_med", "ttft_p50_ms", 1},
    {"/tpot_med", "tpot_p50_ms", 1},
    {"/req_lat_med", "_request_ms", 1},
    {"/prompt_mean", "input_len", 1},
    {"/output_mean", "output_len", 1},
    {"/output_med", "_reply_len", 1},
    {"/error_rate", "_errors", AS_TEXT},
    {0},
};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    return (strstr(text, "load_summary") && strstr(text, "output_tokens_per_sec")) ||
                   strstr(text, "Throughput and Goodput Summary")
               ? PROBE_SURE
               : PROBE_NO;
}

/* Older versions divide a reply's time by its chunks, of which some hold no token. */
static gboolean drop_chunk_times(Record *draft) {
    double tpot_ms = (draft_number(draft, "_request_ms") - draft_number(draft, "ttft_p50_ms")) /
                     (draft_number(draft, "_reply_len") - 1);
    if (!isfinite(tpot_ms) || !(draft_number(draft, "tpot_p50_ms") < LEAST_TPOT_SHARE * tpot_ms))
        return FALSE;
    record_put(draft, "_chunk_ms", record_fact(draft, "tpot_p50_ms"));
    record_remove(draft, "tpot_p50_ms");
    record_remove(draft, "tpot_p99_ms");
    return TRUE;
}

static void finish(Reading *reading, Record *draft) {
    draft_derive(draft, "duration_s", draft_number(draft, "requests") / draft_number(draft, "_request_rate"),
                 "_request_rate", "the requests over their rate");
    gboolean dropped = drop_chunk_times(draft);
    Record *record = result_finish(reading, draft);
    if (record && dropped)
        findings_add(record->findings, "reported-mismatch", SEVERITY_NOTE, reading->file,
                     record_place(draft, "_chunk_ms"),
                     "The report's time per output token is far less than its own request times and reply lengths "
                     "allow, so it is left out.");
    const char *errors = record_text(draft, "_errors");
    if (record && errors && strpbrk(errors, "123456789"))
        findings_add(record->findings, "failed-requests", SEVERITY_WARNING, reading->file,
                     record_place(draft, "_errors"),
                     "%s of the requests failed, so the server may not sustain this load.", errors);
}

static void read_report(JsonItem report, void *reading) {
    if (!json_item_at(report, "/successes/throughput").object)
        return;
    g_autoptr(Record) draft = draft_new(report.place);
    draft_take_json(draft, report, report_fields);
    finish(reading, draft);
}

static gboolean is_header(const char *keys) {
    return strstr(keys, " stage ") != NULL;
}

typedef struct {
    Reading *reading;
    GPtrArray *drafts; /* one for each stage, which the tables fill in turn */
} Tables;

static void finish_stages(Tables *tables) {
    for (guint i = 0; i < tables->drafts->len; i++)
        finish(tables->reading, tables->drafts->pdata[i]);
    g_ptr_array_set_size(tables->drafts, 0);
}

static void read_row(JsonItem row, void *data) {
    Tables *tables = data;
    guint index = (guint)json_item_number(row, "/_row");
    if (json_item_at(row, "/out_tokens_s").object && index < LIMIT_TABLE_ENTRIES) {
        if (index == 0)
            finish_stages(tables);
        g_ptr_array_add(tables->drafts, draft_new(row.place));
    }
    if (index < tables->drafts->len)
        draft_take_json(tables->drafts->pdata[index], row, row_fields);
}

static void read_tables(Input *input, Reading *reading) {
    g_autoptr(GPtrArray) drafts = records_new();
    Tables tables = {reading, drafts};
    row_items_each(input, reading, &(RowLayout){is_header, read_row}, &tables);
    finish_stages(&tables);
}

static void read_inference_perf(Input *input, Reading *reading) {
    result_read_with_yaml(input, reading, read_report, read_tables);
}

static gboolean is_named(const Reading *reading, const char *pattern) {
    g_autofree char *name = g_path_get_basename(reading->file);
    return reading->records->len && text_is(reading->format, "inference-perf") && g_pattern_match_simple(pattern, name);
}

/* Beside the stages' reports, the summary blends their loads, and an adapter's report is a part of one. */
static void join(GPtrArray *readings) {
    g_autoptr(GHashTable) staged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < readings->len; i++)
        if (is_named(readings->pdata[i], "*stage_*_lifecycle_metrics*"))
            g_hash_table_add(staged, g_path_get_dirname(((Reading *)readings->pdata[i])->file));
    for (guint i = 0; i < readings->len && g_hash_table_size(staged); i++) {
        Reading *reading = readings->pdata[i];
        g_autofree char *folder = g_path_get_dirname(reading->file);
        gboolean is_summary = is_named(reading, "*summary_lifecycle_metrics*");
        if (reading->named || !g_hash_table_contains(staged, folder) ||
            !(is_summary || is_named(reading, "*adapter_*_lifecycle_metrics*")))
            continue;
        g_ptr_array_set_size(reading->records, 0);
        g_array_set_size(reading->evidence, 0);
        reading->reason = is_summary
                              ? "It blends the stages beside it, which are each read. Name it outright to use it."
                              : "It is one adapter's share of the stages beside it, which are each read.";
    }
    result_set_repeats_aside(readings, "inference-perf");
}

const Reader inference_perf_reader = {"inference-perf", "inference-perf report", probe, read_inference_perf, join};
