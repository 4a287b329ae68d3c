/* Ray's LLMPerf: the summary that token_benchmark_ray.py saves, or what it prints. Times are in seconds. */
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/console.h"
#include "ingest/proof/proof.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

/* "request_output_throughput" is one user's rate. */
static const DraftField json_fields[] = {
    {"/model", "model_name", AS_TEXT},
    {"/num_concurrent_requests", "concurrency", 1},
    {"/results_num_completed_requests", "requests", 1},
    {"/results_number_errors", "failed_requests", 1},
    {"/results_num_completed_requests_per_min", "_per_minute", 1},
    {"/results_mean_output_throughput_token_per_s", "output_tokens_per_s", 1},
    {"/results_ttft_s_quantiles_p50", "ttft_p50_ms", 1e3},
    {"/results_ttft_s_quantiles_p99", "ttft_p99_ms", 1e3},
    {"/results_number_input_tokens_mean", "input_len", 1},
    {"/results_number_output_tokens_mean", "output_len", 1},
    {0},
};

static const DraftField console_fields[] = {
    {"Number Of Errored Requests", "failed_requests", 1},
    {"Overall Output Throughput", "output_tokens_per_s", 1},
    {"Number Of Completed Requests", "requests", 1},
    {"Completed Requests Per Minute", "_per_minute", 1},
    {0},
};

/* The console prints a metric's name, and then a line for each statistic. */
static const struct {
    const char *metric;
    DraftField statistic;
} statistics[] = {
    {"ttft_s", {"p50 = ", "ttft_p50_ms", 1e3}},
    {"ttft_s", {"p99 = ", "ttft_p99_ms", 1e3}},
    {"number_input_tokens", {"mean = ", "input_len", 1}},
    {"number_output_tokens", {"mean = ", "output_len", 1}},
};

static gboolean is_each_request(const char *text) {
    return strstr(text, "\"request_output_throughput_token_per_s\"") && strstr(text, "\"end_to_end_latency_s\"");
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    return strstr(text, "\"results_mean_output_throughput_token_per_s\"") || is_each_request(text) ||
                   (strstr(text, "Overall Output Throughput:") && strstr(text, "Number Of Completed Requests:"))
               ? PROBE_SURE
               : PROBE_NO;
}

static void finish(Reading *reading, Record *draft) {
    draft_derive(draft, "duration_s", draft_number(draft, "requests") / draft_number(draft, "_per_minute") * 60,
                 "_per_minute", "the requests over their rate");
    Record *record = result_finish(reading, draft);
    if (record)
        proof_note(reading, EVIDENCE_LEFT_OVER, record, record->place,
                   "LLMPerf's inter-token latency counts the wait for the first token too, so it is not taken as the "
                   "time per output token.");
}

static void read_item(JsonItem item, void *data) {
    Reading *reading = data;
    if (json_item_at(item, "/request_output_throughput_token_per_s").object)
        reading->reason = "It lists LLMPerf's single requests, with no time for the whole test. Give the "
                          "_summary.json that was saved with it.";
    if (!json_item_at(item, "/results_mean_output_throughput_token_per_s").object)
        return;
    g_autoptr(Record) draft = draft_new(item.place);
    draft_take_json(draft, item, json_fields);
    finish(reading, draft);
}

static void take_statistic(Record *draft, const char *text, Place place) {
    if (!text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")])
        record_set_text(draft, "_metric", text, place);
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++) {
        const DraftField *field = &statistics[i].statistic;
        double number = NAN;
        if (text_is(record_text(draft, "_metric"), statistics[i].metric) && g_str_has_prefix(text, field->source) &&
            number_scan(text + strlen(field->source), &number))
            record_set_number(draft, field->key, number * field->scale, place);
    }
}

static void read_console(Input *input, Reading *reading) {
    static const char *const keywords[] = {
        "token benchmark for ", "_s", "_tokens", " = ", " Requests", "Overall ", NULL};
    g_autoptr(Console) console = console_new(input, keywords);
    g_autoptr(Record) draft = draft_new(input_line(input, 1));
    Line line;
    while (console_next(console, &line)) {
        Place place = input_line(input, line.number);
        g_autofree char *text = g_strstrip(g_strdup(line.text));
        const char *model = strstr(text, keywords[0]);
        if (model) {
            model += strlen(keywords[0]);
            g_autofree char *name = g_strndup(model, strcspn(model, " "));
            g_ptr_array_set_size(draft->facts, 0);
            record_set_text(draft, "model_name", *name ? name : NULL, place);
        } else if (*text) {
            take_statistic(draft, text, place);
            draft_take_line(draft, text, place, console_fields);
        }
        if (record_fact(draft, "_per_minute")) {
            draft->place = record_place(draft, "output_tokens_per_s");
            finish(reading, draft);
            g_ptr_array_set_size(draft->facts, 0);
        }
    }
    if (record_fact(draft, "requests"))
        finish(reading, draft);
}

static void read_llmperf(Input *input, Reading *reading) {
    result_read_either(input, reading, read_item, read_console);
}

static void join(GPtrArray *readings) {
    result_set_repeats_aside(readings, "llmperf");
}

const Reader llmperf_reader = {"llmperf", "LLMPerf summary", probe, read_llmperf, join};
