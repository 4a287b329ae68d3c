/* The JSON keys and console blocks that vLLM's and SGLang's benchmark clients share. */
#include "ingest/serving/vllm_client.h"

#include "base/number.h"
#include "ingest/io/console.h"

#include <math.h>
#include <string.h>

#define ENGINE_MARK "LLM engine ("

static const DraftField json_fields[] = {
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

static const DraftField block_fields[] = {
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

static const DraftField preamble_fields[] = {{"Maximum request concurrency", "concurrency", 1}, {0}};

static const char *const outside_keywords[] = {
    "Benchmark Result", "Successful requests:", "Namespace(",    "Maximum request concurrency:", " requests/s, ",
    ENGINE_MARK,        VLLM_LATENCY_MARK,      "bench latency", "benchmark_latency.py",         NULL,
};

Record *vllm_client_draft(JsonItem item) {
    if (!json_item_at(item, "/total_input_tokens").object && !json_item_at(item, "/total_input").object &&
        !json_item_at(item, "/output_throughput").object)
        return NULL;
    Record *draft = draft_new(item.place);
    draft_take_json(draft, item, json_fields);
    return draft;
}

static gboolean is_banner(const char *text) {
    return strstr(text, "Serving Benchmark Result") || strstr(text, "Offline Throughput Benchmark Result");
}

gboolean vllm_client_has_block(const char *text) {
    return strstr(text, "Successful requests:") && (is_banner(text) || strstr(text, "Benchmark duration"));
}

typedef struct {
    Reading *reading;
    Console *console;
    Record *draft;  /* it gathers the settings printed ahead of a block too */
    Record *engine; /* what the last engine said of itself as it started, or NULL */
    gboolean in_block;
    gboolean is_offline; /* the block is a line of rates, and at most the counts that follow it */
} Blocks;

static void start_afresh(Blocks *blocks, Place place) {
    g_clear_pointer(&blocks->draft, record_free);
    blocks->draft = draft_new(place);
}

static void open_block(Blocks *blocks, Place place) {
    blocks->draft->place = place;
    blocks->in_block = TRUE;
    console_look_for(blocks->console, NULL);
}

static void close_block(Blocks *blocks) {
    if (!blocks->in_block)
        return;
    draft_count_gpus(blocks->draft);
    result_finish(blocks->reading, blocks->draft);
    start_afresh(blocks, blocks->draft->place);
    blocks->in_block = blocks->is_offline = FALSE;
    console_look_for(blocks->console, outside_keywords);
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

/* An offline benchmark runs its own engine. A server in the same file may be one of several behind the client. */
static void open_offline_block(Blocks *blocks, Place place) {
    open_block(blocks, place);
    blocks->is_offline = TRUE;
    for (guint i = 0; blocks->engine && i < blocks->engine->facts->len; i++) {
        const Fact *fact = blocks->engine->facts->pdata[i];
        record_put(blocks->draft, fact->key, fact);
    }
    g_clear_pointer(&blocks->engine, record_free);
}

/* `vllm bench latency` times one batch, from its prompts to its last token. */
static void read_latency(Blocks *blocks, const char *text, Place place) {
    Record *draft = blocks->draft;
    double batch = draft_number(draft, "_batch") * record_number(draft, "_answers", 1);
    if (isnan(batch) || !record_fact(draft, "_output_len")) {
        blocks->reading->reason = blocks->reading->records->len ? NULL : VLLM_LATENCY_REFUSAL;
        return;
    }
    open_offline_block(blocks, place);
    draft_take_line(draft, text, place, (const DraftField[]){{"Avg latency:seconds", "duration_s", 1}, {0}});
    draft_derive(draft, "requests", batch, "_batch", "the sequences of one batch");
    draft_derive(draft, "concurrency", batch, "_batch", "the sequences of one batch");
    record_put(draft, "input_len", record_fact(draft, "_input_len"));
    record_put(draft, "output_len", record_fact(draft, "_output_len"));
}

static void read_outside(Blocks *blocks, const char *text, Place place) {
    if (strstr(text, "Namespace(") || strstr(text, "bench latency") || strstr(text, "benchmark_latency.py ")) {
        start_afresh(blocks, place);
        draft_take_arguments(blocks->draft, text, place);
    } else if (strstr(text, ENGINE_MARK)) {
        g_clear_pointer(&blocks->engine, record_free);
        blocks->engine = draft_new(place);
        draft_take_arguments(blocks->engine, text, place);
    } else if (strstr(text, VLLM_LATENCY_MARK)) {
        read_latency(blocks, text, place);
    } else if (strstr(text, "Throughput: ") && strstr(text, " requests/s, ")) {
        open_offline_block(blocks, place);
        /* The oldest versions give one rate, of input and output together. */
        const char *total =
            strstr(text, " output tokens/s") || strstr(text, " total ") ? " total tokens/s" : " tokens/s";
        take_rate(blocks->draft, "total_tokens_per_s", text, total);
        take_rate(blocks->draft, "output_tokens_per_s", text, " output tokens/s");
    } else {
        draft_take_line(blocks->draft, text, place, preamble_fields);
    }
}

static void read_line(Blocks *blocks, const Line *line, Place place) {
    const char *text = line->text;
    if (blocks->is_offline && !strstr(text, "Total num "))
        close_block(blocks);
    gboolean counts_requests = strstr(text, "Successful requests:") != NULL;
    if (is_banner(text) || (counts_requests && (!blocks->in_block || record_fact(blocks->draft, "requests")))) {
        close_block(blocks);
        open_block(blocks, place);
    } else if (strstr(text, "====================") || strstr(text, "Namespace(")) {
        close_block(blocks);
    }
    if (!blocks->in_block)
        read_outside(blocks, text, place);
    else if (line->cut && !blocks->is_offline && !g_regex_match_simple("(\\.\\d\\d|\\d ms)\\s*$", text, G_REGEX_RAW, 0))
        record_set_text(blocks->draft, "_cut", RESULT_CUT_SHORT, place);
    else if (!line->cut || !blocks->is_offline)
        draft_take_line(blocks->draft, text, place, block_fields);
}

void vllm_client_read_console(Input *input, Reading *reading) {
    g_autoptr(Console) console = console_new(input, outside_keywords);
    Blocks blocks = {reading, console, draft_new(input_line(input, 1))};
    Line line;
    while (console_next(console, &line))
        read_line(&blocks, &line, input_line(input, line.number));
    close_block(&blocks);
    record_free(blocks.draft);
    g_clear_pointer(&blocks.engine, record_free);
}
