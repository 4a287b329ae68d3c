/* DeepSpeed's throughput timer, which sees only the time inside its own engine, and so is held against the stamps. */
#include "base/text.h"
#include "ingest/logs/log.h"
#include "ingest/proof/training.h"

#include <string.h>

#define STEP_MARK "SamplesPerSec="
#define VERSION_MARK "DeepSpeed info: version"

static const Setting settings_table[] = {
    {"train_batch_size", "global_batch"},
    {"world_size"},
    {"dist_world_size"},
    {"fp16_enabled"},
    {"bfloat16_enabled"},
    {"--max_seq_len", "longest"},
    {"--max_seq_length", "longest"},
    {"--seq_length", "longest"},
    {"--block_size", "longest"},
    {"--model_name_or_path", "model_name"},
    {0},
};

/* Before version 0.8 a step is "epoch/step", and counts from the start of each epoch. */
typedef struct {
    double epoch;
    double last;
    double offset;
    double accumulation;
} Count;

static double read_short_label(const char *text, const char *end, Count *count) {
    const char *slash = g_strrstr_len(text, end - text, "/");
    const char *start = slash;
    while (start && start > text && g_ascii_isdigit(start[-1]))
        start--;
    double epoch = NAN;
    if (!field_scan(start, &epoch))
        return NAN;
    if (epoch > count->epoch)
        count->offset = count->last;
    count->epoch = epoch;
    count->last = count->offset + field_number(slash, "/");
    return count->last;
}

static gboolean read_step(const char *text, Step *step, G_GNUC_UNUSED Record *settings, void *state) {
    const char *rates = strstr(text, ", RunningAvg" STEP_MARK);
    const char *latest = rates ? "Curr" STEP_MARK : ", " STEP_MARK;
    rates = rates ? rates : strstr(text, latest);
    if (!rates)
        return FALSE;
    step->number = field_number(text, "global_step=");
    if (isnan(step->number))
        step->number = read_short_label(text, rates, state);
    step->stamp = timestamp_find(text, rates);
    step->rates[RATE_SAMPLES] = field_number(rates, latest);
    step->memory_gb = field_number(rates, "MaxMemAllocated") * GB_PER_GIB;
    return !isnan(step->number) && !isnan(step->rates[RATE_SAMPLES]);
}

/* Later versions dump a whole object: "float16_config ... enabled=True auto_cast=False". */
static void read_switch(const char *text, const char *name, const char *key, Place place, Record *settings) {
    const char *value = field_after(strstr(text, name), "enabled=");
    if (value)
        record_set_text(settings, key, *value == 'T' ? "yes" : "no", place);
}

static gboolean read_line(const char *text, Place place, Record *settings, void *state) {
    Count *count = state;
    count->accumulation = field_either(field_number(text, "gradient_accumulation_steps .. "), count->accumulation);
    const char *version = field_text(text, VERSION_MARK, ",");
    if (version)
        record_set_text(settings, "software", text_intern("DeepSpeed %s", version), place);
    double batch = round(field_number(text, "|E2E latency") * field_number(text, "|Cur" STEP_MARK));
    if (!record_fact(settings, "global_batch"))
        fact_infer(record_set_number(settings, "global_batch", batch, place),
                   "a step's whole time multiplied by its samples a second");
    read_switch(text, " float16_config", "fp16_enabled", place, settings);
    read_switch(text, " bfloat16_config", "bfloat16_enabled", place, settings);
    return TRUE;
}

static void describe(const Record *settings, Record *run) {
    /* The dump's world is only the data-parallel ranks, so the launcher's count is better. */
    const char *world = settings_is_on(settings, "dist_world_size") ? "dist_world_size" : "world_size";
    if (record_number(settings, world, 0) > 0)
        record_set_number(run, "gpus", record_number(settings, world, 0), record_place(settings, world));
    if (record_number(settings, "longest", 0) > 0)
        fact_infer(
            record_set_number(run, "seq_len", record_number(settings, "longest", 0), record_place(settings, "longest")),
            "the longest that the command line allows, so any padding counts as tokens");
    if (settings_is_on(settings, "bfloat16_enabled"))
        record_set_text(run, "precision", "bf16", record_place(settings, "bfloat16_enabled"));
    else if (record_fact(settings, "fp16_enabled"))
        record_set_text(run, "precision", settings_is_on(settings, "fp16_enabled") ? "fp16" : "fp32",
                        record_place(settings, "fp16_enabled"));
}

/* Any other framework's lines in the same file are better. */
static Probe probe(const Sample *sample) {
    return strstr(sample->text, "RunningAvg" STEP_MARK) || strstr(sample->text, ", " STEP_MARK) ? PROBE_LIKELY
                                                                                                : PROBE_NO;
}

static void read_deepspeed(Input *input, Reading *reading) {
    const LogFormat format = {
        .software = "DeepSpeed",
        .step_marks = (const char *const[]){STEP_MARK, NULL},
        .start_marks = (const char *const[]){VERSION_MARK, "dist_world_size", NULL},
        .end_marks = (const char *const[]){"exits successfully", NULL},
        .other_marks = (const char *const[]){"float16_config", "gradient_accumulation_steps", NULL},
        .settings = settings_table,
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    Count count = {0};
    log_read(input, reading, &format, &count);
    for (guint i = 0; i < reading->records->len; i++) {
        Record *run = reading->records->pdata[i];
        if (count.last > 0 && count.accumulation > 1)
            training_doubt(
                reading, run, run->place, "step_time_s",
                "This early DeepSpeed may number each of a step's %.0f accumulation passes as a step. If so, "
                "a whole step takes %.0f times as long as shown.",
                count.accumulation, count.accumulation);
        if (!record_fact(run, "global_batch"))
            fact_infer(record_fact(run, "samples_per_s"),
                       "DeepSpeed's own timer, which cannot be checked without the batch, and can be far too fast");
    }
}

const Reader deepspeed_reader = {"deepspeed", "DeepSpeed log", probe, read_deepspeed};
