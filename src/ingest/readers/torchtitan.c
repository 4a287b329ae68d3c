/* torchtitan, whose step lines give a rate for each GPU and no time. */
#include "base/text.h"
#include "ingest/logs/log.h"
#include "ingest/logs/model_shape.h"

#include <string.h>

#define START_MARK "device mesh with"

static const Setting model_arguments[] = {
    {"dim", "hidden"},
    {"n_layers", "layers"},
    {"n_heads", "heads"},
    {"n_kv_heads", "kv_heads"},
    {"head_dim"},
    {"vocab_size", "vocab"},
    {"hidden_dim", "ffn"},
    {"multiple_of"},
    {"ffn_dim_multiplier"},
    {"enable_weight_tying", "tied"},
    {0},
};

static const Setting mesh_sizes[] = {{"pp"}, {"dp"}, {"dp_replicate"}, {"dp_shard"}, {"cp"}, {"tp"}, {0}};

static gboolean read_step(const char *text, Step *step, G_GNUC_UNUSED Record *settings, void *has_stepped) {
    const char *start = strstr(text, "step: ");
    if (!start || !strstr(start, "loss: ") || strstr(text, "validate step"))
        return FALSE;
    const char *end = field_scan(field_after(start, "step"), &step->number);
    step->last_number = end && *end == '/' ? field_number(end, "/") : NAN;
    *(gboolean *)has_stepped = TRUE;
    step->stamp = timestamp_find(text, start);
    step->rates[RATE_TOKENS_PER_GPU] = field_either(
        field_number(start, "per_device_tps:"), field_either(field_number(start, "tps:"), field_number(start, "wps:")));
    step->rates[RATE_TFLOPS_PER_GPU] = field_number(start, "tflops:");
    step->rates[RATE_MFU] = field_number(start, "mfu:") / 100;
    step->memory_gb = field_number(start, "memory:") * GB_PER_GIB;
    return !isnan(step->number) && !isnan(step->rates[RATE_TOKENS_PER_GPU]);
}

/* "['dp_shard', 'tp'], [4, 2]" becomes "dp_shard=4 tp=2". Experts share the GPUs of a dimension that is split in two.
 */
static double read_mesh_lists(const char *text, GString *named) {
    const char *name = strchr(text, '\'');
    const char *size = field_after(text, "], [");
    double gpus = size ? 1 : NAN;
    for (double number = 0; (size = field_scan(size, &number)); size += strspn(size, ", ")) {
        gpus *= number;
        const char *end = name ? strchr(name + 1, '\'') : NULL;
        if (end)
            g_string_append_printf(named, "%.*s=%.0f ", (int)(end - name - 1), name + 1, number);
        name = end ? strchr(end + 1, '\'') : NULL;
    }
    return gpus;
}

static void read_mesh(const char *text, Place place, Record *settings) {
    g_autoptr(GString) named = g_string_new(NULL);
    double listed = read_mesh_lists(text, named);
    g_autoptr(Record) mesh = settings_new();
    settings_take(mesh, mesh_sizes, isnan(listed) ? text : named->str, place);
    double gpus = mesh->facts->len > 0 || strstr(text, "[], []") ? 1 : NAN;
    for (const Setting *size = mesh_sizes; size->name; size++)
        gpus *= record_number(mesh, size->name, 1);
    if (!record_set_number(settings, "gpus", field_either(listed, gpus), place))
        return;
    static const char *const kept[] = {"tp", "pp", "cp"};
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        record_set_number(settings, kept[i], record_number(mesh, kept[i], 1), place);
}

static void read_sizes(const char *text, Place place, Record *settings) {
    record_set_number(settings, "global_batch", field_number(text, "global batch size"), place);
    record_set_number(settings, "tokens_per_step", field_number_before(text, "tokens per train step"), place);
    record_set_number(settings, "seq_len", field_number(text, "sequence length"), place);
    fact_infer(record_set_number(settings, "seq_len", field_number(text, "maximum context length"), place),
               "the longest context that the job allows");
    record_set_number(settings, "last_step", field_number(text, "total steps"), place);
}

/* A dump of the settings names these recipes whether they are on or not, so only a report of their use counts. */
static const char *quantised_to(const char *text) {
    if (!strstr(text, "Swapped ") && !strstr(text, "Converted ") && !strstr(text, "training active"))
        return NULL;
    const char *precision = strstr(text, "MXLinear") ? "fp8" : settings_precision(text);
    return text_is(precision, "fp8") || text_is(precision, "fp4") ? precision : NULL;
}

/* Every rank repeats these lines, so what one job said is forgotten only once it has taken a step. */
static void read_recipe(const char *text, Place place, Record *settings, gboolean *has_stepped) {
    const char *quantised = quantised_to(text);
    gboolean recomputes = strstr(text, "Applied full activation checkpointing") || strstr(text, "Applied FullAC");
    if (*has_stepped && (quantised || recomputes || strstr(text, ", total steps "))) {
        record_remove(settings, "precision");
        record_remove(settings, "recompute");
        *has_stepped = FALSE;
    }
    record_set_text(settings, "precision", quantised, place);
    record_set_text(settings, "recompute", recomputes ? "full" : NULL, place);
}

/* Early versions put the GPU's index after its name. */
static const char *device_named(const char *text) {
    return field_text(text, " capacity:", strstr(text, " (0) with ") ? " (0) with " : " with ");
}

static gboolean read_line(const char *text, Place place, Record *settings, void *has_stepped) {
    read_recipe(text, place, settings, has_stepped);
    if (strstr(text, START_MARK))
        read_mesh(strstr(text, START_MARK), place, settings);
    if (strstr(text, ", total steps "))
        read_sizes(text, place, settings);
    if (strstr(text, "Building ") && strstr(text, "Args("))
        settings_take(settings, model_arguments, text, place);
    if (strstr(text, " total parameters")) {
        record_set_number(settings, "params", field_number(text, " size:"), place);
        record_set_text(settings, "model_name", field_text(text, "Model ", " size:"), place);
    }
    if (strstr(text, "Total parameter count"))
        record_set_number(settings, "active_params", field_number(text, "active"), place);
    record_set_text(settings, "device_name", device_named(text), place);
    record_set_text(settings, "dtype", settings_precision(field_text(text, "mixed_precision_param", " -")), place);
    return FALSE;
}

/* Llama's width is two thirds of four times the hidden size, scaled and rounded up. */
static void describe_model(const Record *settings, Record *run) {
    g_autoptr(Record) shape = record_copy(settings);
    double multiple = record_number(settings, "multiple_of", NAN);
    double width =
        floor(floor(record_number(settings, "hidden", NAN) * 8 / 3) * record_number(settings, "ffn_dim_multiplier", 1));
    if (!record_fact(shape, "ffn"))
        record_set_number(shape, "ffn", ceil(width / multiple) * multiple, record_place(settings, "multiple_of"));
    record_set_text(shape, "gated", "yes", record_place(settings, "layers"));
    g_autoptr(Record) counted = settings_new();
    shape_describe(shape, counted, "");
    if (fabs(record_number(counted, "params", NAN) / record_number(settings, "params", NAN) - 1) < 0.001)
        shape_describe(shape, run, "model.");
    if (settings_is_on(settings, "params"))
        record_put(run, "model.params", record_fact(settings, "params"));
    if (settings_is_on(settings, "active_params"))
        record_put(run, "model.active_params", record_fact(settings, "active_params"));
}

static void describe(const Record *settings, Record *run) {
    settings_copy_texts(settings, run, "precision recompute");
    if (!record_fact(run, "precision"))
        record_set_text(run, "precision", record_text(settings, "dtype"), record_place(settings, "dtype"));
    if (!record_fact(run, "precision") && record_fact(settings, "last_step"))
        fact_infer(record_set_text(run, "precision", "bf16", record_place(settings, "last_step")),
                   "torchtitan's default, since the log reports no FP8 layers");
    describe_model(settings, run);
}

static Probe probe(const Sample *sample) {
    if (strstr(sample->text, "step: ") && strstr(sample->text, " memory: ") &&
        (strstr(sample->text, " mfu: ") || strstr(sample->text, "%)  tps: ")))
        return MAX(log_probe(sample, " tps: "), log_probe(sample, " wps: "));
    return strstr(sample->text, "[titan] ") ? PROBE_LIKELY : PROBE_NO;
}

static void read_torchtitan(Input *input, Reading *reading) {
    const LogFormat format = {
        .software = "torchtitan",
        .step_marks = (const char *const[]){" tps: ", " wps: ", NULL},
        .start_marks = (const char *const[]){START_MARK, "Starting job", NULL},
        .end_marks = (const char *const[]){"Training completed", NULL},
        .other_marks =
            (const char *const[]){", total steps ", "Building ", " total parameters", "Total parameter count",
                                  " capacity:", "Swapped ", "Converted ", "training active", "Applied full activation",
                                  "Applied FullAC", "mixed_precision_param", NULL},
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    log_read(input, reading, &format, &(gboolean){FALSE});
    if (reading->records->len == 0)
        reading->reason = "It is a torchtitan log with no step line. Give the log of a rank that prints the metrics.";
}

const Reader torchtitan_reader = {"torchtitan", "torchtitan log", probe, read_torchtitan};
