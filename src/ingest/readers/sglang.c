/* SGLang's bench_serving, bench_offline_throughput and bench_one_batch, as JSON lines or console output. */
#include "base/text.h"
#include "ingest/serving/one_batch.h"
#include "ingest/serving/vllm_client.h"

#include <string.h>

static const DraftField fields[] = {
    {"/successful_requests", "requests", 1},
    {"/total_input", "input_tokens", 1},
    {"/total_output", "output_tokens", 1},
    {"/output_token_throughput", "output_tokens_per_s", 1},
    {"/median_ttft", "ttft_p50_ms", 1},
    {"/benchmark_duration", "duration_s", 1},
    {"/total_latency", "duration_s", 1},
    {"/server_info/model_path", "model_name", AS_TEXT},
    {"/server_info/quantization", "_quantization", AS_TEXT},
    {"/server_info/dtype", "_dtype", AS_TEXT},
    {"/server_info/version", "_version", AS_TEXT},
    {"/server_info/tp_size", "tp", 1},
    {"/server_info/pp_size", "pp", 1},
    {"/server_info/dp_size", "_replicas", 1},
    {0},
};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_json = strstr(text, "\"total_output_tokens_retokenized\"") ||
                       strstr(text, "\"total_output_retokenized\"") ||
                       (strstr(text, "\"successful_requests\"") && strstr(text, "\"total_latency\""));
    gboolean is_console =
        vllm_client_has_block(text) && (strstr(text, "(retokenized):") || strstr(text, "Last generation throughput"));
    return is_json || is_console || one_batch_shows(text) ? PROBE_SURE : PROBE_NO;
}

/* A prefill or a decode server is only part of the job. */
static void count_gpus(Record *draft, JsonItem server) {
    const char *part = json_item_text(server, "/disaggregation_mode");
    if (part && !text_is(part, "null"))
        return;
    if (json_item_is_true(server, "/enable_dp_attention"))
        record_set_text(draft, "_shares_gpus", "True", server.place);
    draft_count_gpus(draft);
}

static void read_item(JsonItem item, void *reading) {
    if (one_batch_read_item(item, reading))
        return;
    g_autoptr(Record) draft = vllm_client_draft(item);
    if (!draft)
        return;
    draft_take_json(draft, item, fields);
    count_gpus(draft, json_item_at(item, "/server_info"));
    result_finish(reading, draft);
}

static void read_sglang(Input *input, Reading *reading) {
    result_read_either(input, reading, read_item, vllm_client_read_console);
    if (!reading->records->len)
        one_batch_read_console(input, reading);
}

const Reader sglang_reader = {"sglang", "SGLang benchmark result", probe, read_sglang};
