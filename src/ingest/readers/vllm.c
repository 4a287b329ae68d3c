/* vLLM's benchmarks: `vllm bench serve`, `throughput` and `latency`, as JSON, JSON lines or console output. */
#include "ingest/serving/server_log.h"
#include "ingest/serving/vllm_client.h"

#include <string.h>

/* Its "tokens" are input and output together. */
static const DraftField throughput_fields[] = {
    {"/num_requests", "requests", 1},
    {"/elapsed_time", "duration_s", 1},
    {"/tokens_per_second", "total_tokens_per_s", 1},
    {0},
};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean serve = strstr(text, "\"total_input_tokens\"") && strstr(text, "\"completed\"");
    gboolean throughput = (strstr(text, "\"total_num_tokens\"") && strstr(text, "\"requests_per_second\"")) ||
                          (strstr(text, "Throughput: ") && strstr(text, " requests/s, ") && strstr(text, " tokens/s"));
    gboolean latency =
        (strstr(text, "\"avg_latency\"") && strstr(text, "\"latencies\"")) ||
        (strstr(text, VLLM_LATENCY_MARK) && (strstr(text, "% percentile latency: ") || strstr(text, "Namespace(")));
    if (serve || throughput || latency || vllm_client_has_block(text))
        return PROBE_LIKELY;
    return server_log_shows(text) ? PROBE_MAYBE : PROBE_NO;
}

static void read_item(JsonItem item, void *reading) {
    g_autoptr(Record) draft = vllm_client_draft(item);
    if (!draft && json_item_at(item, "/total_num_tokens").object) {
        draft = draft_new(item.place);
        draft_take_json(draft, item, throughput_fields);
    }
    if (draft)
        result_finish(reading, draft);
    else if (json_item_at(item, "/avg_latency").object)
        ((Reading *)reading)->reason = VLLM_LATENCY_REFUSAL;
}

static void read_vllm(Input *input, Reading *reading) {
    result_read_either(input, reading, read_item, vllm_client_read_console);
    if (!reading->records->len && !reading->reason)
        reading->reason = server_log_refusal(input);
}

const Reader vllm_reader = {"vllm", "vLLM benchmark result", probe, read_vllm};
