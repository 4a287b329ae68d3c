/* MaxText, on GPUs or on TPUs. */
#include "base/text.h"
#include "ingest/logs/log.h"
#include "ingest/logs/model_shape.h"

#include <string.h>

#define STEP_MARK "completed step: "
#define SETTING_MARK "Config param "

static const Setting parameters[] = {
    {"max_target_length", "seq_len"},
    {"global_batch_size_to_train_on", "global_batch"},
    {"per_device_batch_size"},
    {"gradient_accumulation_steps"},
    {"steps"},
    {"dtype"},
    {"quantization"},
    {"remat_policy"},
    {"model_name", "named_model"},
    {"num_experts", "experts"},
    {"num_experts_per_tok", "top_k"},
    {"num_decoder_layers", "layers"},
    {"emb_dim", "hidden"},
    {"num_query_heads", "heads"},
    {"num_kv_heads", "kv_heads"},
    {"head_dim"},
    {"mlp_dim", "ffn"},
    {"vocab_size", "vocab"},
    {"logits_via_embedding", "tied"},
    {0},
};

static gboolean read_step(const char *text, Step *step, G_GNUC_UNUSED Record *settings, G_GNUC_UNUSED void *state) {
    const char *start = strstr(text, STEP_MARK);
    if (!start)
        return FALSE;
    step->number = field_number(start, STEP_MARK);
    step->time_s = field_number(start, "seconds");
    step->stamp = timestamp_find(text, start);
    step->rates[RATE_TFLOPS_PER_GPU] =
        field_either(field_number(start, "TFLOP/s/device"), field_number(start, "TFLOP/s:"));
    step->rates[RATE_TOKENS_PER_GPU] = field_number(start, "Tokens/s/device");
    return !isnan(step->number) && !isnan(step->time_s);
}

static gboolean read_line(const char *text, Place place, Record *settings, G_GNUC_UNUSED void *state) {
    if (strstr(text, SETTING_MARK))
        settings_take(settings, parameters, strstr(text, SETTING_MARK), place);
    if (strstr(text, SETTING_MARK "mlp_activations:"))
        record_set_text(settings, "gated", strstr(text, "linear") ? "yes" : "no", place);
    record_set_number(settings, "gpus", field_number(text, "Num_devices"), place);
    if (strstr(text, "Found ") && !isnan(field_number_before(text, "devices.")))
        record_set_number(settings, "gpus", field_number(text, "Found "), place);
    record_set_number(settings, "params", field_number(text, "number parameters") * 1e9, place);
    if ((strstr(text, "TpuDevice(") || strstr(text, "XLA::TPU") || strstr(text, " on TPU_")) &&
        !record_fact(settings, "device_name"))
        record_set_text(settings, "device_name", "TPU", place);
    return FALSE;
}

/* The shape is used only where it gives the count that the log prints, which is in millions. */
static void describe_model(const Record *settings, Record *run) {
    g_autoptr(Record) counted = settings_new();
    shape_describe(settings, counted, "");
    double params = record_number(settings, "params", NAN);
    if (fabs(record_number(counted, "params", NAN) - params) < 1e6 + 0.001 * params)
        shape_describe(settings, run, "model.");
    else if (params > 0 && record_number(settings, "experts", 1) <= 1)
        record_put(run, "model.params", record_fact(settings, "params"));
}

/* With no dump, only the printed rates show that a token passes through far fewer weights than there are. */
static void drop_size_of_mixture(Record *run) {
    double flops =
        record_number(run, "reported_tflops_per_gpu", NAN) * 1e12 / record_number(run, "tokens_per_s_per_gpu", NAN);
    if (!record_fact(run, "model.layers") && 6 * record_number(run, "model.params", NAN) > 1.3 * flops)
        record_remove(run, "model.params");
}

static void describe(const Record *settings, Record *run) {
    const char *quantised = settings_precision(record_text(settings, "quantization"));
    if (quantised || !settings_is_on(settings, "quantization") ||
        text_is(record_text(settings, "quantization"), "QuantizationType.NONE"))
        record_set_text(run, "precision", quantised ? quantised : settings_precision(record_text(settings, "dtype")),
                        record_place(settings, quantised ? "quantization" : "dtype"));
    double batch = record_number(settings, "per_device_batch_size", NAN) * record_number(settings, "gpus", NAN) *
                   record_number(settings, "gradient_accumulation_steps", 1);
    if (!record_fact(settings, "global_batch") && batch > 0)
        record_set_number(run, "global_batch", batch, record_place(settings, "per_device_batch_size"));
    if (text_is(record_text(settings, "remat_policy"), "full"))
        record_set_text(run, "recompute", "full", record_place(settings, "remat_policy"));
    if (!text_is(record_text(settings, "named_model"), "default"))
        record_set_text(run, "model_name", record_text(settings, "named_model"), record_place(settings, "named_model"));
    describe_model(settings, run);
    if (record_number(settings, "steps", 0) > 0)
        record_set_number(run, "last_step", record_number(settings, "steps", 0) - 1, run->place);
}

static Probe probe(const Sample *sample) {
    return strstr(sample->text, STEP_MARK) ? log_probe(sample, ", seconds: ") : PROBE_NO;
}

static void read_maxtext(Input *input, Reading *reading) {
    const LogFormat format = {
        .software = "MaxText",
        .step_marks = (const char *const[]){STEP_MARK, NULL},
        .start_marks = (const char *const[]){SETTING_MARK, NULL},
        .other_marks = (const char *const[]){"Num_devices", " devices.", "number parameters", "TpuDevice(", "XLA::TPU",
                                             " on TPU_", NULL},
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    log_read(input, reading, &format, NULL);
    for (guint i = 0; i < reading->records->len; i++)
        drop_size_of_mixture(reading->records->pdata[i]);
}

const Reader maxtext_reader = {"maxtext", "MaxText log", probe, read_maxtext};
