/* The JSON keys and console blocks that vLLM's and SGLang's benchmark clients share. */
#include "ingest/serving/client.h"

#include "base/number.h"

#include <string.h>

static const ResultField json_fields[] = {
    {"/completed", "requests", 1},
    {"/failed", "failed_requests", 1},
    {"/num_prompts", "_sent", 1},
    {"/max_concurrency", "concurrency", 1},
    {"/duration", "duration_s", 1},
    {"/total_input_tokens", "input_tokens", 1},
    {"/total_output_tokens", "output_tokens", 1},
    {"/output_throughput", "output_tokens_per_s", 1},
    {"/total_token_throughput", "total_tokens_per_s", 1},
    {"/total_throughput", "total_tokens_per_s", 1},
    {"/median_ttft_ms", "ttft_p50_ms", 1},
    {"/p50_ttft_ms", "ttft_p50_ms", 1},
    {"/p99_ttft_ms", "ttft_p99_ms", 1},
    {"/median_tpot_ms", "tpot_p50_ms", 1},
    {"/p50_tpot_ms", "tpot_p50_ms", 1},
    {"/p99_tpot_ms", "tpot_p99_ms", 1},
    {"/model_id", "model_name", AS_TEXT},
    {"/backend", "_backend", AS_TEXT},
    {"/date", "date", AS_TEXT},
    {0},
};

static const ResultField block_fields[] = {
    {"Backend", "_backend", AS_TEXT},
    {"Successful requests", "requests", 1},
    {"Failed requests", "failed_requests", 1},
    {"Maximum request concurrency", "concurrency", 1},
    {"Max request concurrency", "concurrency", 1},
    {"Max reqeuest concurrency", "concurrency", 1},
    {"Benchmark duration (s)", "duration_s", 1},
    {"Total input tokens", "input_tokens", 1},
    {"Total generated tokens", "output_tokens", 1},
    {"Output token throughput (tok/s)", "output_tokens_per_s", 1},
    {"Total token throughput (tok/s)", "total_tokens_per_s", 1},
    {"Median TTFT (ms)", "ttft_p50_ms", 1},
    {"P50 TTFT (ms)", "ttft_p50_ms", 1},
    {"P99 TTFT (ms)", "ttft_p99_ms", 1},
    {"Median TPOT (ms)", "tpot_p50_ms", 1},
    {"P50 TPOT (ms)", "tpot_p50_ms", 1},
    {"P99 TPOT (ms)", "tpot_p99_ms", 1},
    {"Benchmark duration:s", "duration_s", 1},
    {"Output token throughput:tokens/s", "output_tokens_per_s", 1},
    {"Median TTFT:ms", "ttft_p50_ms", 1},
    {"P99 TTFT:ms", "ttft_p99_ms", 1},
    {"Median TPOT:ms", "tpot_p50_ms", 1},
    {"P99 TPOT:ms", "tpot_p99_ms", 1},
    {"Total num prompt tokens", "input_tokens", 1},
    {"Total num output tokens", "output_tokens", 1},
    {0},
};

static const ResultField preamble_fields[] = {{"Maximum request concurrency", "concurrency", 1}, {0}};

static const char *const outside_keywords[] = {
    "Benchmark Result", "Successful requests:", "Namespace(", "Maximum request concurrency:", " requests/s, ", NULL,
};

Record *client_draft(JsonItem item) {
    if (!json_item_at(item, "/total_input_tokens").object && !json_item_at(item, "/total_input").object &&
        !json_item_at(item, "/output_throughput").object)
        return NULL;
    Record *draft = result_draft(item.place);
    result_take_json(draft, item, json_fields);
    return draft;
}

static gboolean is_banner(const char *text) {
    return strstr(text, "Serving Benchmark Result") || strstr(text, "Offline Throughput Benchmark Result");
}

gboolean client_has_block(const char *text) {
    return strstr(text, "Successful requests:") && (is_banner(text) || strstr(text, "Benchmark duration"));
}

typedef struct {
    Reading *reading;
    Scanner *scanner;
    Record *draft; /* it gathers the settings printed ahead of a block too */
    gboolean in_block;
    gboolean is_offline; /* the block is a line of rates, and at most the counts that follow it */
} Console;

static void start_afresh(Console *console, Place place) {
    g_clear_pointer(&console->draft, record_free);
    console->draft = result_draft(place);
}

static void open_block(Console *console, Place place) {
    console->draft->place = place;
    console->in_block = TRUE;
    scanner_look_for(console->scanner, NULL);
}

static void close_block(Console *console) {
    if (!console->in_block)
        return;
    result_finish(console->reading, console->draft);
    start_afresh(console, console->draft->place);
    console->in_block = console->is_offline = FALSE;
    scanner_look_for(console->scanner, outside_keywords);
}

/* The value of `name` in Python's Namespace(a=1, name='value'), or NULL. */
static char *argument(const char *text, const char *name) {
    size_t length = strlen(name);
    for (const char *at = text + 1; (at = strstr(at, name)); at++) {
        if ((at[-1] == ' ' || at[-1] == '(') && at[length] == '=') {
            const char *value = at + length + 1 + (at[length + 1] == '\'');
            return g_str_has_prefix(value, "None") ? NULL : g_strndup(value, strcspn(value, "',)"));
        }
    }
    return NULL;
}

static void take_arguments(Record *draft, const char *text, Place place) {
    g_autofree char *model = argument(text, "model");
    g_autofree char *concurrency = argument(text, "max_concurrency");
    double number = 0;
    record_set_text(draft, "model_name", model && *model ? model : NULL, place);
    if (concurrency && number_scan(concurrency, &number))
        record_set_number(draft, "concurrency", number, place);
}

/* The number in front of `unit` in "Throughput: 7.15 requests/s, 4656.00 total tokens/s, 1072.15 output tokens/s". */
static void take_rate(Record *draft, const char *key, const char *text, const char *unit) {
    const char *start = strstr(text, unit);
    while (start && start > text && start[-1] != ' ')
        start--;
    double rate = 0;
    if (start && number_scan(start, &rate))
        record_set_number(draft, key, rate, draft->place);
}

static void read_outside(Console *console, const char *text, Place place) {
    if (strstr(text, "Namespace(")) {
        start_afresh(console, place);
        take_arguments(console->draft, text, place);
    } else if (strstr(text, "Throughput: ") && strstr(text, " requests/s, ")) {
        open_block(console, place);
        console->is_offline = TRUE;
        /* The oldest versions give one rate, of input and output together. */
        const char *total =
            strstr(text, " output tokens/s") || strstr(text, " total ") ? " total tokens/s" : " tokens/s";
        take_rate(console->draft, "total_tokens_per_s", text, total);
        take_rate(console->draft, "output_tokens_per_s", text, " output tokens/s");
    } else {
        result_take_line(console->draft, text, place, preamble_fields);
    }
}

static void read_line(Console *console, const Line *line, Place place) {
    const char *text = line->text;
    if (console->is_offline && !strstr(text, "Total num "))
        close_block(console);
    gboolean counts_requests = strstr(text, "Successful requests:") != NULL;
    if (is_banner(text) || (counts_requests && (!console->in_block || record_fact(console->draft, "requests")))) {
        close_block(console);
        open_block(console, place);
    } else if (strstr(text, "====================") || strstr(text, "Namespace(")) {
        close_block(console);
    }
    if (!console->in_block)
        read_outside(console, text, place);
    else if (line->cut && !console->is_offline &&
             !g_regex_match_simple("(\\.\\d\\d|\\d ms)\\s*$", text, G_REGEX_RAW, 0))
        record_set_text(console->draft, "_cut", RESULT_CUT_SHORT, place);
    else if (!line->cut || !console->is_offline)
        result_take_line(console->draft, text, place, block_fields);
}

void client_read_console(Input *input, Reading *reading) {
    g_autoptr(Scanner) scanner = scanner_new(input, outside_keywords);
    Console console = {reading, scanner, result_draft(input_line(input, 1)), FALSE};
    Line line;
    while (scanner_next(scanner, &line))
        read_line(&console, &line, input_line(input, line.number));
    close_block(&console);
    record_free(console.draft);
}
