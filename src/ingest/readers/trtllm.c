/* TensorRT-LLM's trtllm-bench: its console report, or the file from --report_json. */
#include "ingest/io/console.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

static const DraftField console_fields[] = {
    {"Model", "model_name", AS_TEXT},
    {"TensorRT-LLM Version", "_version", AS_TEXT},
    {"TensorRT LLM Version", "_version", AS_TEXT},
    {"Dtype", "_dtype", AS_TEXT},
    {"Quantization", "_quantization", AS_TEXT},
    {"TP Size", "tp", 1},
    {"PP Size", "pp", 1},
    {"Number of requests", "requests", 1},
    {"Average Input Length (tokens)", "input_len", 1},
    {"Average Output Length (tokens)", "output_len", 1},
    {"Total Latency (ms)", "duration_s", 1e-3},
    {"Total Latency (seconds)", "duration_s", 1},
    {"Token Throughput (tokens/sec)", "output_tokens_per_s", 1},
    {"Total Output Throughput (tokens/sec)", "output_tokens_per_s", 1},
    {"Total Token Throughput (tokens/sec)", "total_tokens_per_s", 1},
    {"Per GPU Output Throughput (tps/gpu)", "_per_gpu", 1},
    {"Per GPU Output Throughput (tokens/sec/gpu)", "_per_gpu", 1},
    {"Average GPU Power (W)", "gpu_w", 1},
    {"[TTFT] P50", "ttft_p50_ms", 1},
    {"[TTFT] P99", "ttft_p99_ms", 1},
    {"[TPOT] P50", "tpot_p50_ms", 1},
    {"[TPOT] P99", "tpot_p99_ms", 1},
    {0},
};

static const DraftField json_fields[] = {
    {"/engine/model", "model_name", AS_TEXT},
    {"/engine/version", "_version", AS_TEXT},
    {"/engine/dtype", "_dtype", AS_TEXT},
    {"/engine/quantization", "_quantization", AS_TEXT},
    {"/machine/name", "device_name", AS_TEXT},
    {"/world_info/world_size", "gpus", 1},
    {"/world_info/tp_size", "tp", 1},
    {"/world_info/pp_size", "pp", 1},
    {"/request_info/num_requests", "requests", 1},
    {"/request_info/avg_input_length", "input_len", 1},
    {"/request_info/avg_output_length", "output_len", 1},
    {"/performance/total_latency_ms", "duration_s", 1e-3},
    {"/performance/system_output_throughput_tok_s", "output_tokens_per_s", 1},
    {"/performance/system_total_throughput_tok_s", "total_tokens_per_s", 1},
    {"/performance/output_throughput_per_gpu_tok_s", "_per_gpu", 1},
    {"/energy/average_gpu_power", "gpu_w", 1},
    {"/streaming_metrics/ttft_percentiles/p50", "ttft_p50_ms", 1},
    {"/streaming_metrics/ttft_percentiles/p99", "ttft_p99_ms", 1},
    {"/streaming_metrics/tpot_percentiles/p50", "tpot_p50_ms", 1},
    {"/streaming_metrics/tpot_percentiles/p99", "tpot_p99_ms", 1},
    {0},
};

/* A report prints each at most once. The first OVERVIEWS of them head its results, which come last. */
static const char *const headings[] = {
    "PERFORMANCE OVERVIEW",
    "= STATISTICS",
    "= ENGINE DETAILS",
    "= PYTORCH BACKEND",
    "AUTODEPLOY BACKEND",
    "= TENSORRT BACKEND",
    "= GENERAL OVERVIEW",
    "= MACHINE DETAILS",
    "= REQUEST DETAILS",
    "= WORLD + RUNTIME INFO",
    NULL,
};

enum { OVERVIEWS = 2, OVERVIEW_BITS = (1 << OVERVIEWS) - 1 };

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_console =
        (strstr(text, headings[0]) || strstr(text, headings[1]) || strstr(text, "= LATENCY OVERVIEW")) &&
        strstr(text, "Throughput (tokens/sec)");
    return is_console || strstr(text, "\"system_output_throughput_tok_s\"") ? PROBE_SURE : PROBE_NO;
}

static void finish(Reading *reading, Record *draft) {
    record_set_text(draft, "_backend", "TensorRT-LLM", record_place(draft, "_version"));
    draft_derive(draft, "gpus", draft_number(draft, "tp") * record_number(draft, "pp", 1), "tp",
                 "tensor times pipeline parallel size");
    double ratio = draft_number(draft, "output_tokens_per_s") / draft_number(draft, "_per_gpu");
    if (fabs(ratio - round(ratio)) < 0.01)
        draft_derive(draft, "gpus", round(ratio), "_per_gpu", "the whole job's output rate over one GPU's");
    result_finish(reading, draft);
}

static void read_item(JsonItem item, void *reading) {
    if (!json_item_at(item, "/performance").object)
        return;
    g_autoptr(Record) draft = draft_new(item.place);
    draft_take_json(draft, item, json_fields);
    finish(reading, draft);
}

/* A bit for the heading on the line, or 0. */
static guint heading_bit(const char *text) {
    for (guint i = 0; headings[i]; i++)
        if (strstr(text, headings[i]))
            return 1U << i;
    return 0;
}

/* From "NVIDIA H200, memory 139.80 GB, 3.20 GHz". */
static void take_device(Record *draft, const char *text, Place place) {
    const char *end = strstr(text, ", memory ");
    if (end && strstr(end, " GB") && !record_fact(draft, "device_name")) {
        g_autofree char *name = g_strstrip(g_strndup(text, end - text));
        record_set_text(draft, "device_name", name, place);
    }
}

static void read_console(Input *input, Reading *reading) {
    g_autoptr(Console) console = console_new(input, headings);
    g_autoptr(Record) draft = NULL;
    guint seen = 0;
    Line line;
    while (console_next(console, &line)) {
        Place place = input_line(input, line.number);
        guint heading = heading_bit(line.text);
        if (draft && heading && (seen & (heading | OVERVIEW_BITS))) {
            finish(reading, draft);
            g_clear_pointer(&draft, record_free);
            seen = 0;
        }
        if (!draft) {
            draft = draft_new(place);
            console_look_for(console, NULL);
        }
        seen |= heading;
        /* Figures are printed to four decimals, so fewer at the very end of the file means a cut. */
        if (strstr(line.text, "[TRT-LLM]") ||
            (line.cut && !g_regex_match_simple("\\.\\d{4,}\\s*$", line.text, G_REGEX_RAW, 0)))
            continue;
        /* In the old latency report, the rate under this label leaves the input out. */
        if (!(seen & OVERVIEW_BITS) && strstr(line.text, "Total Token Throughput"))
            continue;
        draft_take_line(draft, line.text, place, console_fields);
        if (!(seen & OVERVIEW_BITS))
            take_device(draft, line.text, place);
    }
    if (draft)
        finish(reading, draft);
}

static void read_trtllm(Input *input, Reading *reading) {
    result_read_either(input, reading, read_item, read_console);
}

const Reader trtllm_reader = {"trtllm", "TensorRT-LLM benchmark report", probe, read_trtllm};
