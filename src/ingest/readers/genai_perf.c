/* GenAI-Perf and its successor AIPerf: the JSON export, the CSV export, or the table on the console. */
#include "base/cells.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/console.h"
#include "ingest/serving/aiperf_telemetry.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;      /* in JSON */
    const char *label;     /* in a table, ahead of the unit */
    const char *statistic; /* avg, p50 or p99 */
    const char *key;
} Metric;

/* What these tools call inter token latency is the time per output token. */
static const Metric metrics[] = {
    {"request_count", "Request Count", "avg", "requests"},
    {"error_request_count", "Error Request Count", "avg", "failed_requests"},
    {"benchmark_duration", "Benchmark Duration", "avg", "duration_s"},
    {"total_isl", "Total Input Sequence Length", "avg", "input_tokens"},
    {"total_osl", "Total Output Sequence Length", "avg", "output_tokens"},
    {"input_sequence_length", "Input Sequence Length", "avg", "input_len"},
    {"num_input_token", "Num Input Token", "avg", "input_len"},
    {"output_sequence_length", "Output Sequence Length", "avg", "output_len"},
    {"num_output_token", "Num Output Token", "avg", "output_len"},
    {"output_token_throughput", "Output Token Throughput", "avg", "output_tokens_per_s"},
    {"total_token_throughput", "Total Token Throughput", "avg", "total_tokens_per_s"},
    {"time_to_first_token", "Time to First Token", "p50", "ttft_p50_ms"},
    {"time_to_first_token", "Time to First Token", "p99", "ttft_p99_ms"},
    {"ttft", "TTFT", "p50", "ttft_p50_ms"},
    {"ttft", "TTFT", "p99", "ttft_p99_ms"},
    {"inter_token_latency", "Inter Token Latency", "p50", "tpot_p50_ms"},
    {"inter_token_latency", "Inter Token Latency", "p99", "tpot_p99_ms"},
    {0},
};

static const DraftField settings[] = {
    {"/input_config/loadgen/concurrency", "concurrency", 1},
    {"/input_config/perf_analyzer/stimulus/concurrency", "concurrency", 1},
    {"/input_config/concurrency", "concurrency", 1},
    {"/input_config/endpoint/model_names/0", "model_name", AS_TEXT},
    {"/input_config/model_names/0", "model_name", AS_TEXT},
    {"/input_config/models/items/0/name", "model_name", AS_TEXT},
    {"/input_config/model/0", "model_name", AS_TEXT},
    {"/input_config/model", "model_name", AS_TEXT},
    {"/start_time", "date", AS_TEXT},
    {0},
};

/* Some versions print these under the table. */
static const DraftField footer_fields[] = {
    {"Output token throughput (per sec)", "output_tokens_per_s", 1},
    {"Benchmark Duration:sec", "duration_s", 1},
    {0},
};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_json = (strstr(text, "\"output_token_throughput\"") || strstr(text, "\"num_profile_runs\"")) &&
                       strstr(text, "\"unit\"");
    gboolean is_table = strstr(text, "LLM Metrics") ||
                        ((strstr(text, "Statistic") || strstr(text, "Metric")) && strcasestr(text, "avg") &&
                         (strcasestr(text, "Output Token Throughput (") || strcasestr(text, "Inter Token Latency (")));
    return is_json || is_table ? PROBE_SURE : PROBE_NO;
}

static double milliseconds_in(const char *unit) {
    if (text_among(unit, "s sec seconds"))
        return 1e3;
    if (text_is(unit, "ms"))
        return 1;
    if (text_is(unit, "us"))
        return 1e-3;
    return text_is(unit, "ns") ? 1e-6 : NAN;
}

/* A time counts only with its unit, and a rate unless its unit is not per second. */
static void take(Record *draft, const Metric *metric, double number, const char *unit, Place place) {
    if (g_str_has_suffix(metric->key, "_ms"))
        number *= milliseconds_in(unit);
    else if (text_is(metric->key, "duration_s"))
        number *= milliseconds_in(unit) / 1e3;
    else if (g_str_has_suffix(metric->key, "_per_s") && *unit && !g_str_has_suffix(unit, "sec") &&
             !g_str_has_suffix(unit, "/s"))
        return;
    if (!record_fact(draft, metric->key))
        record_set_number(draft, metric->key, number, place);
}

/* Recent versions of AIPerf list the warm-up and the measurement as phases. */
static void take_phase(Record *draft, JsonItem item) {
    static const DraftField fields[] = {{"/concurrency", "concurrency", 1}, {0}};
    JsonItem phases = json_item_at(item, "/input_config/phases");
    for (guint i = 0; i < json_item_length(phases); i++) {
        JsonItem phase = json_item_nth(phases, i);
        if (text_is(json_item_text(phase, "/name"), "profiling"))
            draft_take_json(draft, phase, fields);
    }
}

static void read_item(JsonItem item, void *reading) {
    JsonItem nested = json_item_at(item, "/records");
    JsonItem results = json_object_is_type(nested.object, json_type_object) ? nested : item;
    if (json_item_at(item, "/metadata/num_profile_runs").object || json_item_at(item, "/timeslices").object)
        ((Reading *)reading)->reason = "It is AIPerf's summary of several runs, or its slices of one. Give each run's "
                                       "own profile_export_aiperf.json.";
    if (!json_item_at(results, "/output_token_throughput").object)
        return;
    g_autoptr(Record) draft = draft_new(item.place);
    for (const Metric *metric = metrics; metric->name; metric++) {
        JsonItem values = json_item_at(results, text_intern("/%s", metric->name));
        JsonItem value = json_item_at(values, text_intern("/%s", metric->statistic));
        const char *unit = json_item_text(values, "/unit");
        take(draft, metric, json_item_number(value, ""), unit ? unit : "", value.place);
    }
    draft_take_json(draft, item, settings);
    take_phase(draft, item);
    aiperf_telemetry_take(draft, item);
    JsonItem verdict = json_item_at(item, "/metadata/submission_valid");
    if (verdict.object && !json_item_is_true(verdict, ""))
        record_set_text(draft, "_cut", "AIPerf marks this run as not valid for its scenario.", verdict.place);
    if (json_item_is_true(item, "/was_cancelled"))
        record_set_text(draft, "_cut", "The benchmark was cancelled, so its figures cover only the part that ran.",
                        json_item_at(item, "/was_cancelled").place);
    result_finish(reading, draft);
}

typedef struct {
    Reading *reading;
    Record *draft;
    Cells *header;
    Cells *row;     /* waits here, since its label may go on in the lines below */
    GString *label; /* empty unless a row waits */
    Place row_place;
    char separator; /* 0 outside a table of metrics */
    DecimalMark mark;
    int label_column;
    gboolean lists_errors; /* within the table that counts failed requests, which comes before its result */
    double errors;
    Place errors_place;
} Tables;

/* -1 if there is none. A table of single values calls its average "Value". */
static int find_column(const Cells *header, const char *statistic) {
    for (guint i = 0; i < header->items->len; i++) {
        const char *name = cells_at(header, i);
        if (g_ascii_strcasecmp(name, statistic) == 0 ||
            (text_is(statistic, "avg") && g_ascii_strcasecmp(name, "value") == 0))
            return (int)i;
    }
    return -1;
}

static void finish_row(Tables *tables) {
    if (!tables->label->len)
        return;
    g_autofree char *label = g_strdup(tables->label->str);
    g_string_truncate(tables->label, 0);
    char *bracket = strrchr(label, '(');
    const char *unit = "";
    if (bracket) {
        *bracket = '\0';
        unit = g_strchomp(g_strdelimit(bracket + 1, ")", ' '));
    }
    g_strchomp(label);
    for (guint i = 0; i < tables->row->items->len && tables->mark == DECIMAL_UNKNOWN; i++)
        tables->mark = number_clue(cells_at(tables->row, i));
    for (const Metric *metric = metrics; metric->name; metric++) {
        int column = find_column(tables->header, metric->statistic);
        TypedNumber number;
        if (column >= 0 && g_ascii_strcasecmp(label, metric->label) == 0 &&
            number_parse(cells_at(tables->row, column), tables->mark, &number) != NUMBER_INVALID)
            take(tables->draft, metric, number.value, unit, tables->row_place);
    }
}

static void finish_tables(Tables *tables) {
    if (tables->draft && tables->draft->facts->len)
        result_finish(tables->reading, tables->draft);
    g_clear_pointer(&tables->draft, record_free);
}

static void take_errors(Tables *tables) {
    if (tables->draft && tables->errors > 0)
        record_set_number(tables->draft, "failed_requests", tables->errors, tables->errors_place);
    tables->errors = 0;
}

/* A table of percentiles starts a result, and a table of single values may follow it. */
static gboolean read_header(Tables *tables, const char *text, Place place) {
    char separator = cells_separator(text);
    cells_split(tables->row, text, separator);
    if (find_column(tables->row, "avg") < 0)
        return FALSE;
    tables->label_column = MAX(find_column(tables->row, "metric"), find_column(tables->row, "statistic"));
    tables->separator = tables->label_column >= 0 && find_column(tables->row, "endpoint") < 0 ? separator : '\0';
    cells_split(tables->header, text, separator);
    if (find_column(tables->header, "p99") >= 0 && record_fact(tables->draft, "output_tokens_per_s"))
        finish_tables(tables);
    if (!tables->draft)
        tables->draft = draft_new(place);
    take_errors(tables);
    return TRUE;
}

/* Returns whether the line is of the table of errors. */
static gboolean count_errors(Tables *tables, Cells *cells, const char *text, Place place) {
    if (strstr(text, "| Error Summary")) {
        tables->errors_place = place;
        return tables->lists_errors = TRUE;
    }
    tables->lists_errors &= !strstr(text, "└") && !strstr(text, "LLM Metrics");
    TypedNumber count;
    if (tables->lists_errors && cells_split(cells, text, '|') >= 4 && cells->items->len >= 4 &&
        number_parse(cells_at(cells, cells->items->len - 1), DECIMAL_POINT, &count) == NUMBER_OK)
        tables->errors += count.value;
    return tables->lists_errors;
}

static void read_line(Tables *tables, Cells *cells, const Line *line, Place place) {
    g_autoptr(GString) plain = g_string_new(line->text);
    g_string_replace(plain, "┃", "|", 0);
    g_string_replace(plain, "│", "|", 0);
    const char *text = plain->str + strspn(plain->str, " |");
    if (count_errors(tables, cells, text, place))
        return;
    guint count = tables->separator ? cells_split(cells, text, tables->separator) : 0;
    if (tables->separator == '|' && tables->label->len && count >= tables->header->items->len &&
        cells->items->len == 1) {
        g_string_append_printf(tables->label, " %s", cells_at(cells, 0));
        return;
    }
    finish_row(tables);
    if (read_header(tables, text, place) || !tables->separator)
        return;
    if (line->cut && !g_regex_match_simple("([.,]\\d\\d|[^\\d.])\\s*$", text, G_REGEX_RAW, 0)) {
        record_set_text(tables->draft, "_cut", RESULT_CUT_SHORT, place);
    } else if (count >= tables->header->items->len && cells->items->len <= tables->header->items->len) {
        cells_split(tables->row, text, tables->separator);
        g_string_assign(tables->label, cells_at(cells, tables->label_column));
        tables->row_place = place;
    } else {
        draft_take_line(tables->draft, text, place, footer_fields);
    }
}

static void read_tables(Input *input, Reading *reading) {
    g_autoptr(Console) console = console_new(input, NULL);
    g_autoptr(Cells) header = cells_new();
    g_autoptr(Cells) row = cells_new();
    g_autoptr(Cells) cells = cells_new();
    g_autoptr(GString) label = g_string_new(NULL);
    Tables tables = {reading, NULL, header, row, label};
    Line line;
    while (console_next(console, &line))
        read_line(&tables, cells, &line, input_line(input, line.number));
    finish_row(&tables);
    take_errors(&tables);
    finish_tables(&tables);
}

static void read_genai_perf(Input *input, Reading *reading) {
    result_read_either(input, reading, read_item, read_tables);
}

const Reader genai_perf_reader = {"genai-perf", "GenAI-Perf or AIPerf export", probe, read_genai_perf};
