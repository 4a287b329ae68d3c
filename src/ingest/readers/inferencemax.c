/* InferenceMAX (InferenceX) results: one object or an array, with rates per GPU and latencies in seconds. */
#include "base/text.h"
#include "ingest/serving/result.h"

#include <math.h>
#include <string.h>

static const DraftField fields[] = {
    {"/hw", "device_name", AS_TEXT},
    {"/hardware", "device_name", AS_TEXT},
    {"/scenario_type", "scenario", AS_TEXT},
    {"/date", "date", AS_TEXT},
    {"/model", "model_name", AS_TEXT},
    {"/framework", "_backend", AS_TEXT},
    {"/spec_decoding", "_speculation", AS_TEXT},
    {"/spec_method", "_speculation", AS_TEXT},
    {"/mtp", "_speculation", AS_TEXT},
    {"/precision", "_quantization", AS_TEXT},
    {"/precision", "_dtype", AS_TEXT},
    {"/conc", "concurrency", 1},
    {"/isl", "input_len", 1},
    {"/osl", "output_len", 1},
    {"/num_gpus", "gpus", 1},
    {"/tp", "_tp", 1},
    {"/pp", "_pp", 1},
    {"/pcp_size", "_cp", 1},
    {"/num_prefill_gpu", "_prefill_gpus", 1},
    {"/num_decode_gpu", "_decode_gpus", 1},
    {"/tput_per_gpu", "_total", 1},
    {"/input_tput_per_gpu", "_input", 1},
    {"/output_tput_per_gpu", "_output", 1},
    {"/median_ttft", "ttft_p50_ms", 1e3},
    {"/p99_ttft", "ttft_p99_ms", 1e3},
    {"/median_tpot", "tpot_p50_ms", 1e3},
    {"/p99_tpot", "tpot_p99_ms", 1e3},
    {"/num_requests_successful", "requests", 1},
    {"/request_accounting/records_error_dropped", "failed_requests", 1},
    {"/request_metrics/latency/ttft/p50", "ttft_p50_ms", 1e3},
    {"/request_metrics/latency/ttft/p99", "ttft_p99_ms", 1e3},
    {"/request_metrics/latency/tpot/p50", "tpot_p50_ms", 1e3},
    {"/request_metrics/latency/tpot/p99", "tpot_p99_ms", 1e3},
    {"/request_metrics/tokens/input/mean", "input_len", 1},
    {"/request_metrics/tokens/output_actual/mean", "output_len", 1},
    {"/request_metrics/throughput/duration_seconds", "duration_s", 1},
    {"/request_metrics/throughput/output/tokens_per_second", "output_tokens_per_s", 1},
    {"/request_metrics/throughput/total/tokens_per_second", "total_tokens_per_s", 1},
    {"/output_tput_tps", "output_tokens_per_s", 1},
    {"/total_tput_tps", "total_tokens_per_s", 1},
    {0},
};

static const DraftField power_fields[] = {{"/avg_power_w", "gpu_w", 1}, {0}};

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    return (strstr(text, "\"hw\"") || strstr(text, "\"hardware\"")) && strstr(text, "\"conc\"") &&
                   (strstr(text, "\"tput_per_gpu\"") || strstr(text, "\"request_metrics\""))
               ? PROBE_SURE
               : PROBE_NO;
}

/* "hw" names a runner: "h200-trt", "cluster:mi355x-amds". */
static void tidy_device(Record *draft) {
    Fact *fact = record_fact(draft, "device_name");
    if (!fact)
        return;
    const char *colon = strchr(fact->value.text, ':');
    g_autofree char *name = g_ascii_strup(colon ? colon + 1 : fact->value.text, -1);
    char *digits = name + strcspn(name, "0123456789");
    digits[strcspn(digits, "-_")] = '\0';
    fact->value = value_text(name);
}

static gboolean adds_up(const Record *draft) {
    double parts = draft_number(draft, "_input") + draft_number(draft, "_output");
    return fabs(parts / draft_number(draft, "_total") - 1) < 1e-3;
}

/* A run that is not disaggregated may give its one pool of GPUs under both names. */
static void count_gpus(Record *draft, JsonItem item) {
    double decode_gpus = draft_number(draft, "_decode_gpus");
    if (json_item_at(item, "/disagg").object && !json_item_is_true(item, "/disagg") && decode_gpus > 0 &&
        decode_gpus == draft_number(draft, "_prefill_gpus") && (adds_up(draft) || !(draft_number(draft, "_input") > 0)))
        draft_derive(draft, "gpus", decode_gpus, "_decode_gpus", NULL);
    double pooled = record_number(draft, "_prefill_gpus", 0) + record_number(draft, "_decode_gpus", 0);
    if (pooled > 0)
        draft_derive(draft, "gpus", pooled, "_prefill_gpus", "prefill and decode GPUs together");
    double others = record_number(draft, "_pp", 1) * record_number(draft, "_cp", 1);
    draft_derive(draft, "gpus", draft_number(draft, "_tp") * others, "_tp",
                 others == 1 ? NULL : "the product of the parallel sizes");
}

/* Where prefill and decode have GPUs of their own, the input and output rates are each per GPU of their own pool. */
static void scale_output(Record *draft) {
    double gpus = draft_number(draft, "gpus");
    double total = draft_number(draft, "_total");
    double input = draft_number(draft, "_input");
    double output = draft_number(draft, "_output");
    double decode_gpus = draft_number(draft, "_decode_gpus");
    if (!adds_up(draft) && decode_gpus > 0) {
        draft_derive(draft, "output_tokens_per_s", output * decode_gpus, "_output",
                     "the rate per decode GPU times the decode GPUs");
    } else if (adds_up(draft) || isnan(input) || decode_gpus == 0) {
        draft_derive(draft, "output_tokens_per_s", output * gpus, "_output", "the rate per GPU times the GPUs");
    } else {
        /* total * gpus = output * decode + input * (gpus - decode) */
        double solved = gpus * (total - input) / (output - input);
        if (fabs(solved - round(solved)) < 0.01 && solved > 0.5 && solved < gpus)
            draft_infer(draft, "output_tokens_per_s", value_number(output * round(solved)),
                        record_place(draft, "_output"),
                        text_intern("the rate per decode GPU times the %d decode GPUs that the three rates imply",
                                    (int)CLAMP(round(solved), 1, G_MAXINT)));
    }
}

/* Early files give the lengths only in their names: agg_dsr1_8k1k.json. */
static void infer_lengths(Record *draft) {
    g_autofree char *name = g_path_get_basename(draft->place.file);
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        if (!g_ascii_isdigit(at[1]) || at[2] != 'k' || !g_ascii_isdigit(at[3]) || at[4] != 'k')
            continue;
        draft_infer(draft, "input_len", value_number((at[1] - '0') * 1024), draft->place, "from the file's name");
        draft_infer(draft, "output_len", value_number((at[3] - '0') * 1024), draft->place, "from the file's name");
    }
}

/* Speculative decoding changes both rate and latency, so it must set a sweep apart. */
static void name_software(Record *draft) {
    Fact *backend = record_fact(draft, "_backend");
    const char *speculation = record_text(draft, "_speculation");
    if (backend && speculation && !text_among(speculation, "off none false"))
        record_set_text(draft, "_version", text_among(speculation, "on mtp true") ? "with MTP" : "with speculation",
                        backend->place);
}

static void read_item(JsonItem item, void *reading) {
    if (!json_item_at(item, "/conc").object)
        return;
    g_autoptr(Record) draft = draft_new(item.place);
    /* The rows of the public dashboard keep their measurements one level down. */
    JsonItem measured = json_item_at(item, "/metrics").object ? json_item_at(item, "/metrics") : item;
    draft_take_json(draft, item, fields);
    draft_take_json(draft, measured, fields);
    if (!json_item_at(measured, "/power_valid").object || json_item_is_true(measured, "/power_valid"))
        draft_take_json(draft, measured, power_fields);
    tidy_device(draft);
    name_software(draft);
    count_gpus(draft, item);
    scale_output(draft);
    draft_derive(draft, "total_tokens_per_s", draft_number(draft, "_total") * draft_number(draft, "gpus"), "_total",
                 "the rate per GPU times the GPUs");
    infer_lengths(draft);
    result_finish(reading, draft);
}

static void read_results(Input *input, Reading *reading) {
    json_items_each(input, reading, read_item, reading);
}

const Reader inferencemax_reader = {"inferencemax", "InferenceMAX result", probe, read_results};
