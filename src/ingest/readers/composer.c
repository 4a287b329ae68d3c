/* Composer's console logger, as LLM Foundry uses it: "[batch=12/100]:", and under it a line for each metric. */
#include "base/text.h"
#include "ingest/logs/log.h"
#include "ingest/logs/model_shape.h"
#include "ingest/proof/training.h"

#include <string.h>

/* Metrics have four decimals, so a rate under this has lost too many digits. */
#define LEAST_EXACT_RATE 0.1

static const Setting parameters[] = {
    {"n_gpus", "gpus"},
    {"global_train_batch_size", "global_batch"},
    {"max_seq_len", "longest"},
    {"precision"},
    {"time_unit"},
    {"pretrained_model_name_or_path", "model_name"},
    {"n_params", "params"},
    {"n_active_params", "active_params"},
    {"d_model", "hidden"},
    {"n_layers", "layers"},
    {"n_heads", "heads"},
    {"kv_n_heads", "kv_heads"},
    {"expansion_ratio"},
    {"ffn_hidden_size", "ffn"},
    {"ffn_type"},
    {"vocab_size", "vocab"},
    {"tie_word_embeddings", "tied"},
    {"moe_num_experts", "experts"},
    {"activation_checkpointing"},
    {0},
};

typedef struct {
    double number; /* of the last step, with the samples used by then */
    double samples;
    gboolean has_rates; /* this job has printed some */
} Progress;

static gboolean opens_step(const char *text) {
    const char *end = strstr(text, "]:");
    const char *unit = strstr(text, "[batch=");
    unit = unit ? unit : strstr(text, "[token=") ? strstr(text, "[token=") : strstr(text, "[sample=");
    return unit && end && end > unit;
}

static gboolean extend_step(GString *step, const char *next) {
    if (!strstr(next, "Train "))
        return FALSE;
    g_string_append_c(g_string_append(g_string_append_c(step, ' '), next), ' ');
    return TRUE;
}

static double seconds_in_time_unit(const Record *settings) {
    const char *unit = record_text(settings, "time_unit");
    return text_is(unit, "seconds") ? 1 : text_is(unit, "minutes") ? 60 : text_is(unit, "days") ? 86400 : 3600;
}

static double if_whole(double number, double share) {
    return number >= 0.5 && fabs(number / round(number) - 1) < share ? round(number) : NAN;
}

/* The rates of a job's first timed batch give its GPUs, its batch and, where sequences are full, their length. */
static void take_sizes(const char *text, const Step *step, Record *settings, const Progress *before) {
    Place place = place_line(settings->place.file, step->line);
    const double *rates = step->rates;
    double gpus = field_either(rates[RATE_TOKENS] / rates[RATE_TOKENS_PER_GPU],
                               rates[RATE_SAMPLES] / field_number(text, "device/samples_per_sec"));
    if (if_whole(gpus, 0.01) != record_number(settings, "gpus", NAN))
        fact_infer(record_set_number(settings, "gpus", if_whole(gpus, 0.01), place),
                   "the job's rate over the printed rate of one GPU");
    double batch =
        if_whole((field_number(text, "time/sample:") - before->samples) / (step->number - before->number), 1e-6);
    batch =
        field_either(batch, if_whole(rates[RATE_SAMPLES] / field_number(text, "throughput/batches_per_sec"), 0.0005));
    if (batch != record_number(settings, "global_batch", NAN) && !record_fact(settings, "is_batch_typed"))
        fact_infer(record_set_number(settings, "global_batch", batch, place), "the samples used by each batch");
    double length = rates[RATE_TOKENS] / rates[RATE_SAMPLES];
    double longest = record_number(settings, "longest", 64 * round(length / 64));
    record_remove(settings, "seq_len");
    if (fabs(length / longest - 1) < 0.001)
        record_set_number(settings, "seq_len", longest,
                          record_fact(settings, "longest") ? record_place(settings, "longest") : place);
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    Progress *progress = state;
    if (!opens_step(text))
        return FALSE;
    /* Where the label counts within an epoch, or counts tokens, `time/batch` has the batches that were done before. */
    gboolean is_by_batch = strstr(text, "[batch=") && !strstr(text, "[epoch=");
    step->number = is_by_batch ? field_number(text, "[batch") : field_number(text, "time/batch:") + 1;
    step->last_number = is_by_batch ? field_number(strstr(text, "[batch="), "/") : NAN;
    if (isnan(step->number))
        return FALSE;
    step->rates[RATE_TOKENS] = field_number(text, "throughput/tokens_per_sec");
    step->rates[RATE_TOKENS_PER_GPU] = field_number(text, "device/tokens_per_sec");
    step->rates[RATE_SAMPLES] = field_number(text, "throughput/samples_per_sec");
    step->rates[RATE_TFLOPS_PER_GPU] = field_number(text, "device/flops_per_sec") / 1e12;
    step->rates[RATE_MFU] = field_number(text, "device/mfu");
    step->memory_gb = field_either(field_number(text, "peak_reserved_mem"), field_number(text, "memory/reserved_mem"));
    step->stamp = (Timestamp){field_number(text, "time/train:") * seconds_in_time_unit(settings)};
    progress->has_rates &= step->number >= progress->number;
    if (!progress->has_rates && step->rates[RATE_SAMPLES] > 0) {
        take_sizes(text, step, settings, progress);
        progress->has_rates = TRUE;
    }
    double batches_per_s = field_number(text, "throughput/batches_per_sec");
    double by_samples_s = record_number(settings, "global_batch", NAN) / step->rates[RATE_SAMPLES];
    gboolean is_finer = batches_per_s < LEAST_EXACT_RATE && fabs(1 / by_samples_s - batches_per_s) < 1e-4;
    step->time_s = is_finer ? by_samples_s : batches_per_s > 0 ? 1 / batches_per_s : NAN;
    progress->number = step->number;
    progress->samples = field_number(text, "time/sample:");
    return TRUE;
}

static gboolean read_line(const char *text, Place place, Record *settings, void *state) {
    if (field_number(text, "global_train_batch_size") > 0) {
        record_set_text(settings, "is_batch_typed", "yes", place);
        ((Progress *)state)->has_rates = FALSE;
    }
    if (strstr(text, "llmfoundry") || strstr(text, "global_train_batch_size"))
        record_set_text(settings, "software", "LLM Foundry", place);
    return TRUE;
}

/* MPT's shape is used where it gives the printed count, or where none is printed. */
static void describe_model(const Record *settings, Record *run) {
    g_autoptr(Record) shape = record_copy(settings);
    Place place = record_place(settings, "layers");
    if (!record_fact(shape, "ffn"))
        record_set_number(shape, "ffn", shape_size(shape, "expansion_ratio") * shape_size(shape, "hidden"), place);
    record_set_text(shape, "gated", text_is(record_text(shape, "ffn_type"), "mptglu") ? "yes" : "no", place);
    if (!record_fact(shape, "tied"))
        record_set_text(shape, "tied", "yes", place);
    double printed = shape_size(settings, "params");
    gboolean is_mixture = shape_size(settings, "experts") > 1;
    if (!is_mixture && (isnan(printed) || shape_gives(shape, printed, 0.01 * printed)) &&
        shape_describe(shape, run, "model.")) {
        settings_copy_first(settings, "params", run, WITNESS_PARAMS);
    } else if (!is_mixture || record_fact(settings, "active_params")) {
        settings_copy_first(settings, "params", run, "model.params");
        settings_copy_first(settings, "active_params", run, "model.active_params");
    }
}

static void describe(const Record *settings, Record *run) {
    record_set_text(run, "precision", settings_precision(record_text(settings, "precision")),
                    record_place(settings, "precision"));
    if (settings_is_on(settings, "activation_checkpointing"))
        record_set_text(run, "recompute", "full", record_place(settings, "activation_checkpointing"));
    describe_model(settings, run);
}

static Probe probe(const Sample *sample) {
    gboolean has_metrics = strstr(sample->text, "Train throughput/") || strstr(sample->text, "Train time/");
    return has_metrics && (strstr(sample->text, "[batch=") || strstr(sample->text, "[token=") ||
                           strstr(sample->text, "[sample="))
               ? log_probe(sample, "Train ")
               : PROBE_NO;
}

static void read_composer(Input *input, Reading *reading) {
    const LogFormat format = {
        .software = "Composer",
        .step_marks = (const char *const[]){"[batch=", "[token=", "[sample=", "Train ", NULL},
        .other_marks = (const char *const[]){"llmfoundry", NULL},
        .settings = parameters,
        .opens_step = opens_step,
        .extend_step = extend_step,
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    log_read(input, reading, &format, &(Progress){NAN, NAN});
    if (reading->records->len == 0)
        reading->reason = "It is a Composer log with no throughput. Add the speed_monitor callback, and run for more "
                          "batches than its window_size.";
}

const Reader composer_reader = {"composer", "Composer or LLM Foundry log", probe, read_composer};
