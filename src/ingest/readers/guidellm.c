/* GuideLLM, from 0.2 on: its report as JSON, YAML or CSV, or the tables that it prints. One result for each benchmark.
 */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/row_items.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

#define SUCCESSFUL(metric, statistic) "/metrics/" metric "/successful/" statistic
#define UNFINISHED_SHARE 1.1

enum { P99_FROM_END = 2 };

/* A rate is the mean: its median is that of single moments. Its "inter token latency" is the time per output token,
 * and what it calls by that name counts the first token too. Before 0.4, which added the rate of input tokens, the rate
 * of all tokens counted each prompt more than once. */
static const DraftField report_fields[] = {
    {"/metrics/request_totals/successful", "requests", 1},
    {"/request_totals/successful", "requests", 1},
    {"/metrics/request_totals/errored", "failed_requests", 1},
    {"/request_totals/errored", "failed_requests", 1},
    {"/duration", "duration_s", 1},
    {SUCCESSFUL("output_tokens_per_second", "mean"), "output_tokens_per_s", 1},
    {"/metrics/output_tokens_per_second/total/mean", "_with_unfinished", 1},
    {SUCCESSFUL("prompt_tokens_per_second", "mean"), "_input_rate", 1},
    {SUCCESSFUL("tokens_per_second", "mean"), "_total_rate", 1},
    {SUCCESSFUL("prompt_token_count", "mean"), "input_len", 1},
    {SUCCESSFUL("output_token_count", "mean"), "output_len", 1},
    {SUCCESSFUL("time_to_first_token_ms", "median"), "ttft_p50_ms", 1},
    {SUCCESSFUL("time_to_first_token_ms", "percentiles/p99"), "ttft_p99_ms", 1},
    {SUCCESSFUL("inter_token_latency_ms", "median"), "tpot_p50_ms", 1},
    {SUCCESSFUL("inter_token_latency_ms", "percentiles/p99"), "tpot_p99_ms", 1},
    {SUCCESSFUL("request_latency", "median"), "request_p50_s", 1},
    {"/config/strategy/type_", "_strategy", AS_TEXT},
    {"/args/strategy/type_", "_strategy", AS_TEXT},
    {"/config/strategy/streams", "concurrency", 1},
    {"/args/strategy/streams", "concurrency", 1},
    {"/config/backend/model", "model_name", AS_TEXT},
    {"/worker/backend_model", "model_name", AS_TEXT},
    {0},
};

/* In turn for each key: the CSV since 0.4, the CSV before, the console since 0.4, and the console before. */
static const DraftField row_fields[] = {
    {"/benchmark_strategy", "_strategy", AS_TEXT},
    {"/name", "_strategy", AS_TEXT},
    {"/metadata_benchmark", "_strategy", AS_TEXT},
    {"/request_counts_successful", "requests", 1},
    {"/successful_requests", "requests", 1},
    {"/requests_made_comp", "requests", 1},
    {"/request_counts_errored", "failed_requests", 1},
    {"/errored_requests", "failed_requests", 1},
    {"/requests_made_err", "failed_requests", 1},
    {"/timings_duration_sec", "duration_s", 1},
    {"/duration", "duration_s", 1},
    {"/timings_dur_sec", "duration_s", 1},
    {"/metadata_duration_s", "duration_s", 1},
    {"/token_throughput_successful_output_tokens_sec_mean", "output_tokens_per_s", 1},
    {"/successful_output_tokens_per_second_mean", "output_tokens_per_s", 1},
    {"/output_tokens_per_sec_mean", "output_tokens_per_s", 1},
    {"/out_tok_sec_mean", "output_tokens_per_s", 1},
    {"/token_throughput_successful_input_tokens_sec_mean", "_input_rate", 1},
    {"/input_tokens_per_sec_mean", "_input_rate", 1},
    {"/token_throughput_successful_total_tokens_sec_mean", "_total_rate", 1},
    {"/total_tokens_per_sec_mean", "_total_rate", 1},
    {"/token_metrics_successful_input_tokens_mean", "input_len", 1},
    {"/successful_prompt_token_count_mean", "input_len", 1},
    {"/input_tok_per_req_mdn", "input_len", 1},
    {"/prompt_tok_req_comp", "input_len", 1},
    {"/token_metrics_successful_output_tokens_mean", "output_len", 1},
    {"/successful_output_token_count_mean", "output_len", 1},
    {"/output_tok_per_req_mdn", "output_len", 1},
    {"/output_tok_req_comp", "output_len", 1},
    {"/time_to_first_token_successful_ms_median", "ttft_p50_ms", 1},
    {"/successful_time_to_first_token_ms_median", "ttft_p50_ms", 1},
    {"/ttft_ms_mdn", "ttft_p50_ms", 1},
    {"/ttft_ms_median", "ttft_p50_ms", 1},
    {"/ttft_ms_p99", "ttft_p99_ms", 1},
    {"/inter_token_latency_successful_ms_median", "tpot_p50_ms", 1},
    {"/successful_inter_token_latency_ms_median", "tpot_p50_ms", 1},
    {"/itl_ms_mdn", "tpot_p50_ms", 1},
    {"/itl_ms_median", "tpot_p50_ms", 1},
    {"/itl_ms_p99", "tpot_p99_ms", 1},
    {"/request_latency_successful_sec_median", "request_p50_s", 1},
    {"/successful_request_latency_median", "request_p50_s", 1},
    {"/req_latency_sec_median", "request_p50_s", 1},
    {"/server_throughput_successful_concurrency_median", "_in_flight", 1},
    {"/requests_concurrency_mdn", "_in_flight", 1},
    {0},
};

/* The CSV keeps percentiles in one cell: [min, p0.1, ..., p95, p99, max]. */
static const DraftField percentile_cells[] = {
    {"/time_to_first_token_successful_ms_percentiles", "ttft_p99_ms", 1},
    {"/successful_time_to_first_token_ms_min_0_1_1_5_10_25_75_90_95_99_max", "ttft_p99_ms", 1},
    {"/inter_token_latency_successful_ms_percentiles", "tpot_p99_ms", 1},
    {"/successful_inter_token_latency_ms_min_0_1_1_5_10_25_75_90_95_99_max", "tpot_p99_ms", 1},
    {0},
};

static gboolean is_old_csv(const char *keys) {
    return row_items_have(keys, "run_id successful_output_tokens_per_second_mean");
}

static gboolean is_header(const char *keys) {
    return row_items_have(keys, "run_info request_counts") || is_old_csv(keys) ||
           (g_str_has_prefix(keys, " metadata ") &&
            (strstr(keys, " requests_made ") || strstr(keys, " out_tok_sec "))) ||
           (g_str_has_prefix(keys, " benchmark ") &&
            (strstr(keys, " input_tok") || row_items_have(keys, "request_latency ttft")));
}

typedef struct {
    Reading *reading;
    GPtrArray *drafts; /* one for each row, which the tables of a console fill in turn */
    Record *settings;
} Tables;

static void finish(Reading *reading, Record *draft) {
    const char *strategy = record_text(draft, "_strategy");
    double streams = NAN;
    if (strategy && g_str_has_prefix(strategy, "concurrent@") && number_scan(strchr(strategy, '@') + 1, &streams))
        draft_derive(draft, "concurrency", streams, "_strategy", NULL);
    else if (text_is(strategy, "synchronous"))
        draft_derive(draft, "concurrency", 1, "_strategy", "one request at a time");
    else if (text_is(strategy, "concurrent"))
        draft_infer(draft, "concurrency", value_number(draft_number(draft, "_in_flight")),
                    record_place(draft, "_in_flight"), "from the median number of requests in flight");
    if (record_fact(draft, "_input_rate"))
        record_put(draft, "total_tokens_per_s", record_fact(draft, "_total_rate"));
    Record *record = result_finish(reading, draft);
    double with_unfinished = draft_number(draft, "_with_unfinished");
    if (!record || !(with_unfinished > UNFINISHED_SHARE * draft_number(draft, "output_tokens_per_s")))
        return;
    g_autofree char *rate = format_fixed(with_unfinished, 1);
    finding_advise(findings_add(record->findings, "incomplete-run", SEVERITY_WARNING, reading->file,
                                record_place(draft, "_with_unfinished"),
                                "The benchmark stopped with many requests unfinished. Only finished ones are counted; "
                                "with the rest, the server gave %s output tokens a second.",
                                rate),
                   "Run it for longer, or give the run that 'tokens_per_s'.");
}

static void read_report(JsonItem report, void *reading) {
    JsonItem benchmarks = json_item_at(report, "/benchmarks");
    for (guint i = 0; i < json_item_length(benchmarks); i++) {
        JsonItem benchmark = json_item_nth(benchmarks, i);
        if (!json_item_at(benchmark, "/metrics/output_tokens_per_second").object)
            continue;
        g_autoptr(Record) draft = draft_new(benchmark.place);
        draft_take_json(draft, benchmark, report_fields);
        finish(reading, draft);
    }
}

static void finish_rows(Tables *tables) {
    for (guint i = 0; i < tables->drafts->len; i++)
        finish(tables->reading, tables->drafts->pdata[i]);
    g_ptr_array_set_size(tables->drafts, 0);
}

/* Some cells of the CSV hold JSON. */
static void take_json_cell(Record *draft, JsonItem row, const char *pointer, const char *member, const char *key) {
    const char *cell = json_item_text(row, pointer);
    JsonItem parsed = {cell ? json_tokener_parse(cell) : NULL, row.place, TRUE};
    if (member)
        draft_take_json(draft, parsed, (DraftField[]){{member, key, AS_TEXT}, {0}});
    else if (json_item_length(parsed) > P99_FROM_END)
        record_set_number(draft, key,
                          json_item_number(json_item_nth(parsed, json_item_length(parsed) - P99_FROM_END), ""),
                          row.place);
    json_object_put(parsed.object);
}

static void read_row(JsonItem row, void *data) {
    Tables *tables = data;
    guint index = (guint)json_item_number(row, "/_row");
    if (index == 0 && tables->drafts->len && record_fact(tables->drafts->pdata[0], "output_tokens_per_s"))
        finish_rows(tables);
    if (index > LIMIT_TABLE_ENTRIES)
        return;
    while (tables->drafts->len <= index)
        g_ptr_array_add(tables->drafts, record_copy(tables->settings));
    Record *draft = tables->drafts->pdata[index];
    draft->place = row.place;
    draft_take_json(draft, row, row_fields);
    for (const DraftField *cell = percentile_cells; cell->source; cell++)
        take_json_cell(draft, row, cell->source, NULL, cell->key);
    take_json_cell(draft, row, "/run_info_backend", "/model", "model_name");
    take_json_cell(draft, row, "/worker", "/backend_model", "model_name");
}

static void read_setting(const Line *line, Place place, void *data) {
    Tables *tables = data;
    const char *model = strstr(line->text, "backend_model='");
    if (!model)
        return;
    finish_rows(tables);
    model += strlen("backend_model='");
    g_autofree char *name = g_strndup(model, strcspn(model, "'"));
    record_set_text(tables->settings, "model_name", *name ? name : NULL, place);
}

static const RowLayout layout = {is_header, read_row, read_setting, .is_stacked = TRUE};

static gboolean is_yaml(const char *text) {
    return g_regex_match_simple("^benchmarks:", text, G_REGEX_RAW | G_REGEX_MULTILINE, 0) &&
           (strstr(text, "generative_benchmark") || strstr(text, "guidellm_version") || strstr(text, " max_duration:"));
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_json = strstr(text, "\"benchmarks\"") &&
                       (strstr(text, "\"generative_benchmark\"") || strstr(text, "\"guidellm_version\"") ||
                        strstr(text, "\"output_tokens_per_second\""));
    gboolean is_console = strstr(text, "Server Throughput Statistics") || strstr(text, "Out Tok/sec");
    gboolean is_csv = sample->is_start &&
                      (strcasestr(text, "Token Throughput") || strcasestr(text, "tokens per second")) &&
                      row_items_probe(text, &layout);
    return is_json || is_console || is_csv || (strstr(text, "benchmarks:") && is_yaml(text)) ? PROBE_SURE : PROBE_NO;
}

static void read_tables(Input *input, Reading *reading) {
    g_autoptr(GPtrArray) drafts = records_new();
    g_autoptr(Record) settings = draft_new(input_line(input, 1));
    Tables tables = {reading, drafts, settings};
    row_items_each(input, reading, &layout, &tables);
    finish_rows(&tables);
}

static void read_guidellm(Input *input, Reading *reading) {
    result_read_with_yaml(input, reading, read_report, read_tables);
}

static void join(GPtrArray *readings) {
    result_set_repeats_aside(readings, "guidellm");
}

const Reader guidellm_reader = {"guidellm", "GuideLLM report", probe, read_guidellm, join};
