/* Megatron-LM, Megatron-DeepSpeed, Megatron-Bridge, Primus and GPT-NeoX. */
#include "ingest/logs/log.h"
#include "ingest/logs/megatron_core.h"

#include <string.h>

#define STEP_MARK "elapsed time per iteration ("
#define WORLD_MARK "using world size"
#define BRIDGE_MARK "training.config.ConfigContainer"
#define SUMMARY_MARK "Non-Default Values vs Megatron Core"
#define LATENT_MARK "(vs Mcore MLATransformerConfig)"
#define COUNTER_MARK "| consumed samples:"
#define BRIDGE_RATE_MARK "GPU utilization: "
#define STARTS(text, name) (strncmp(text, name, sizeof(name) - 1) == 0)

#define BRIDGE_TIME_MARK "Step Time : "

static const Setting neox_settings[] = {
    {"global_num_gpus", "world_size"},
    {"train_batch_size", "global_batch"},
    {"model_parallel_size", "tp"},
    {"pipe_parallel_size", "pp"},
    {0},
};

typedef struct {
    double tflops_per_gpu; /* Megatron-Bridge prints it on a line of its own, before the step's */
    guint bridge_lines;
    Consumed consumed;
    gboolean has_steps;
    gboolean is_wrapped; /* the first step line stops before its loss */
} Pending;

/* Megatron 1's names. Its batch is that of each copy of the model. */
static const Setting early_settings[] = {{"batch_size", "replica_batch"}, {"model_parallel_size", "tp"}, {0}};

static double value_of(const char *field) {
    return field_number(field, ":");
}

/* Fields are told apart by their first letter, since a large log has millions of them. */
static void read_field(const char *field, Step *step, Record *settings) {
    switch (*field) {
    case 'c':
    case 'T':
    case 't':
        if (STARTS(field, "throughput per GPU (TFLOP") || STARTS(field, "compute per GPU (TFLOP") ||
            STARTS(field, "TFLOPs:"))
            step->rates[RATE_TFLOPS_PER_GPU] = value_of(field);
        else if (STARTS(field, "tokens per GPU (tokens/s/GPU):") || STARTS(field, "tokens per gpu per second") ||
                 STARTS(field, "tokens/s/GPU"))
            step->rates[RATE_TOKENS_PER_GPU] = value_of(field);
        break;
    case 'g':
        if (STARTS(field, "global batch size:"))
            step->batch = value_of(field);
        break;
    case 's':
        if (STARTS(field, "samples per second:"))
            step->rates[RATE_SAMPLES] = value_of(field);
        break;
    case 'p':
        if (STARTS(field, "power per GPU (W/GPU):"))
            step->rates[RATE_WATTS] = value_of(field);
        break;
    case 'a':
        if (STARTS(field, "approx flops per GPU:"))
            step->rates[RATE_TFLOPS_PER_GPU] = field_number_before(field, "TFLOPS");
        if (STARTS(field, "actual seqlen:") && !record_fact(settings, "seq_len"))
            record_set_number(settings, "seq_len", value_of(field), place_line(settings->place.file, step->line));
        break;
    default:
        break;
    }
}

static gboolean read_numbers(const char *text, const char *timer, Step *step) {
    const char *word = strstr(text, "iteration ");
    while (word && word < timer) {
        const char *end = field_scan(field_after(word, "iteration"), &step->number);
        if (end && *end == '/') {
            step->last_number = field_number(end, "/");
            step->stamp = timestamp_find(text, word);
            return TRUE;
        }
        word = strstr(word + 1, "iteration ");
    }
    return FALSE;
}

/* The last rank's log has no settings, but its counters give the batch and the length. */
static void read_counters(const char *text, Step *step, Record *settings, Pending *pending) {
    if (isnan(step->batch) && !record_fact(settings, "global_batch"))
        step->batch = megatron_core_batch(&pending->consumed, step->number, field_number(text, "consumed samples:"));
    if (pending->has_steps)
        return;
    pending->has_steps = TRUE;
    double length = field_number(text, "consumed tokens:") / field_number(text, "consumed samples:");
    if (length == floor(length) && !record_fact(settings, "seq_len"))
        fact_infer(record_set_number(settings, "seq_len", length, place_line(settings->place.file, step->line)),
                   "the tokens consumed, over the samples");
}

static gboolean opens_step(const char *text) {
    Step step = step_blank(0);
    return strchr(text, '|') && read_numbers(text, strchr(text, '\0'), &step);
}

/* A terminal breaks a line anywhere, even in a number. An editor breaks it at a space, which is then lost. */
static gboolean extend_step(GString *step, const char *next) {
    static const char *const labels[] = {STEP_MARK "ms):",          "global batch size:",        "consumed samples:",
                                         "consumed tokens:",        "throughput per GPU (TFLOP", "samples per second:",
                                         "number of nan iterations"};
    const char *timer = strstr(step->str, STEP_MARK);
    if ((timer && !strchr(next, '|')) || strstr(next, "memory ("))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        for (const char *space = strchr(labels[i], ' '); space; space = strchr(space + 1, ' ')) {
            gsize before = space - labels[i];
            if (step->len >= before && strncmp(step->str + step->len - before, labels[i], before) == 0 &&
                strncmp(next, space + 1, MIN(strlen(next), strlen(space + 1))) == 0)
                g_string_append_c(step, ' ');
        }
    }
    g_string_append(step, next);
    return TRUE;
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    const char *timer = strstr(text, STEP_MARK);
    Pending *pending = state;
    if (!timer || !read_numbers(text, timer, step))
        return FALSE;
    pending->is_wrapped |= !pending->has_steps && !strstr(timer, "loss");
    const char *unit = timer + strlen(STEP_MARK);
    step->time_s = value_of(unit) / (STARTS(unit, "ms)") ? 1000 : STARTS(unit, "s)") ? 1 : NAN);
    step->rates[RATE_TFLOPS_PER_GPU] = pending->tflops_per_gpu;
    pending->tflops_per_gpu = NAN;
    for (const char *bar = strchr(text, '|'); bar; bar = strchr(bar + 1, '|'))
        read_field(bar + 1 + (bar[1] == ' '), step, settings);
    read_counters(text, step, settings, pending);
    return !isnan(step->time_s);
}

/* All that Megatron-Bridge's first rank prints of a step. It gives no number. */
static gboolean read_bridge_step(const char *text, Step *step, G_GNUC_UNUSED Record *settings, void *state) {
    step->time_s = field_number(text, BRIDGE_TIME_MARK);
    if (isnan(step->time_s) || !strstr(text, "TFLOP/s/GPU"))
        return FALSE;
    step->number = ++((Pending *)state)->bridge_lines;
    step->rates[RATE_TFLOPS_PER_GPU] = field_number(text, BRIDGE_RATE_MARK);
    return TRUE;
}

/* Bridge's summary leaves out each setting that has Megatron Core's default. */
static void read_summary_line(const char *text, Place place, Record *settings) {
    if (strstr(text, SUMMARY_MARK))
        settings_take(settings, megatron_core_settings,
                      "tensor_model_parallel_size=1 pipeline_model_parallel_size=1 context_parallel_size=1 "
                      "expert_model_parallel_size=1 gated_linear_unit=False moe_router_topk=2",
                      place);
    if (strstr(text, LATENT_MARK))
        settings_take(settings, megatron_core_settings,
                      "multi_latent_attention=True q_lora_rank=512 kv_lora_rank=512 qk_head_dim=128 "
                      "qk_pos_emb_head_dim=64 v_head_dim=128",
                      place);
    if (strstr(text, " q_lora_rank: None"))
        record_remove(settings, "q_rank");
}

static gboolean read_line(const char *text, Place place, Record *settings, void *state) {
    if (strstr(text, BRIDGE_RATE_MARK) && strstr(text, "TFLOP/s/GPU"))
        ((Pending *)state)->tflops_per_gpu = field_number(text, BRIDGE_RATE_MARK);
    if (strstr(text, BRIDGE_MARK) || strstr(text, SUMMARY_MARK)) {
        record_remove(settings, "fp8");
        record_remove(settings, "fp4");
        record_set_text(settings, "software", "Megatron-Bridge", place);
    }
    read_summary_line(text, place, settings);
    if (strstr(text, " batch_size ....") || strstr(text, " model_parallel_size ...."))
        settings_take(settings, early_settings, text, place);
    if (strstr(text, "..updated") || strstr(text, "..default")) {
        record_set_text(settings, "software", "GPT-NeoX", place);
        if (strstr(text, " world_size "))
            return FALSE;
        settings_take(settings, neox_settings, text, place);
    }
    if (strstr(text, "DeepSpeed info: version") && !record_fact(settings, "software"))
        record_set_text(settings, "software", "Megatron-DeepSpeed", place);
    record_set_number(settings, "gpus", field_number(text, WORLD_MARK), place);
    if (strstr(text, "[config.py:"))
        settings_take(settings, (const Setting[]){{"train_batch_size", "engine_batch"}, {0}}, text, place);
    megatron_core_read_line(text, place, settings);
    /* DeepSpeed dumps its own settings, in which the world is only the data-parallel ranks. */
    return !strstr(text, "[config.py:");
}

static void describe(const Record *settings, Record *run) {
    megatron_core_describe(settings, run);
    gboolean is_dump_later = settings_is_final(settings, "world_size") &&
                             record_place(settings, "world_size").line > record_place(settings, "gpus").line &&
                             record_number(settings, "world_size", 0) != record_number(settings, "gpus", 0);
    settings_copy_first(settings, is_dump_later ? "world_size gpus" : "gpus world_size", run, "gpus");
    double batch = record_number(settings, "replica_batch", NAN) * record_number(run, "gpus", NAN) /
                   record_number(settings, "tp", NAN);
    if (!record_fact(settings, "global_batch"))
        settings_copy_first(settings, "engine_batch", run, "global_batch");
    /* Forks that accumulate, or that have a pipeline, give the batch another meaning. */
    if (!record_has_any(settings, "global_batch pp software") && batch >= 1)
        fact_infer(record_set_number(run, "global_batch", batch, record_place(settings, "replica_batch")),
                   "the batch of one copy of the model, times the copies");
}

static Probe probe(const Sample *sample) {
    Probe probe = log_probe(sample, STEP_MARK);
    gboolean is_first_rank = strstr(sample->text, WORLD_MARK ": ") || strstr(sample->text, SUMMARY_MARK) ||
                             strstr(sample->text, COUNTER_MARK) ||
                             (strstr(sample->text, BRIDGE_TIME_MARK) && strstr(sample->text, BRIDGE_RATE_MARK));
    return probe == PROBE_NO && is_first_rank ? PROBE_LIKELY : probe;
}

/* Takes the place of the first reading. */
static void read_wrapped(Input *input, Reading *reading, LogFormat format) {
    format.step_marks = NULL;
    format.opens_step = opens_step;
    format.extend_step = extend_step;
    g_ptr_array_set_size(reading->records, 0);
    g_ptr_array_set_size(reading->findings, 0);
    g_array_set_size(reading->evidence, 0);
    log_read(input, reading, &format, &(Pending){NAN, .consumed = {NAN, NAN}});
}

static void read_megatron(Input *input, Reading *reading) {
    LogFormat format = {
        .software = "Megatron-LM",
        .step_marks = (const char *const[]){STEP_MARK, BRIDGE_RATE_MARK, NULL},
        .start_marks =
            (const char *const[]){WORLD_MARK ": ", BRIDGE_MARK, SUMMARY_MARK, "------ arguments ------", NULL},
        .starts_afresh = TRUE,
        .end_marks =
            (const char *const[]){"[after training is done]", "exiting program at", "exiting program after", NULL},
        .other_marks = (const char *const[]){MEGATRON_CORE_MARKS, LATENT_MARK, " batch_size ....", "train_batch_size",
                                             " model_parallel_size ....", "DeepSpeed info: version", "..updated", NULL},
        .settings = megatron_core_settings,
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    Pending pending = {NAN, .consumed = {NAN, NAN}};
    log_read(input, reading, &format, &pending);
    if (pending.is_wrapped || reading->records->len == 0)
        read_wrapped(input, reading, format);
    format.read_step = read_bridge_step;
    if (reading->records->len == 0 && !isnan(pending.tflops_per_gpu))
        log_read(input, reading, &format, &pending);
    if (reading->records->len == 0)
        reading->reason = "It is a Megatron log with no timed iteration. The last rank prints those, so give the log "
                          "of the whole job, or join the first node's and the last node's.";
}

const Reader megatron_reader = {"megatron", "Megatron-LM log", probe, read_megatron};
