/* NeMo 1's progress bar and DLLogger records, and NeMo 2's step lines. */
#include "ingest/logs/log.h"
#include "ingest/logs/megatron_core.h"

#include <string.h>

#define STEP_MARK "train_step_timing"
#define LIST_MARK STEP_MARK " in s: ["
#define WORLD_MARK "processes registered. Starting with"

typedef struct {
    double bar_offset; /* the step's number less the bar's position */
    Consumed consumed;
    double batch; /* by the last two steps */
    gboolean has_list;
} Bar;

static double read_time(const char *text) {
    const char *after = field_after(text, STEP_MARK);
    return after && g_str_has_prefix(after, "in s") ? field_number(after, "in s") : field_number(text, STEP_MARK);
}

/* The bar rounds a number such as 2003 to 2e+3, and then its position stands in. */
static void read_bar_number(const char *text, Step *step, Bar *bar) {
    const char *number = field_after(text, "global_step");
    const char *end = field_scan(number, &step->number);
    const char *meter = strstr(text, "%|");
    double position = meter ? field_number(meter + 2, "|") : NAN;
    if (end && !memchr(number, 'e', end - number))
        bar->bar_offset = field_either(step->number - position, 0);
    else
        step->number = field_either(position + bar->bar_offset, step->number);
    step->is_rough = TRUE;
}

/* A bar can show stale counters, so two steps must agree. */
static void infer_batch(const char *text, const Step *step, Record *settings, Bar *bar) {
    double batch = megatron_core_batch(&bar->consumed, step->number, field_number(text, "consumed_samples"));
    if (batch == bar->batch)
        fact_infer(record_set_number(settings, "global_batch", batch, place_line(settings->place.file, step->line)),
                   "the samples consumed from one step to the next");
    bar->batch = field_either(batch, bar->batch);
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    const char *logged = strstr(text, "DLL");
    logged = logged && strstr(logged, STEP_MARK) ? logged : NULL;
    text = logged ? logged : text;
    step->time_s = read_time(text);
    if (isnan(step->time_s)) {
        ((Bar *)state)->has_list |= strstr(text, LIST_MARK) != NULL;
        return FALSE;
    }
    const char *counter = strstr(text, ", iteration ");
    if (logged || counter) {
        const char *name = strstr(text, "global_step");
        step->number = field_number(name, "global_step");
        step->stamp = timestamp_find(text, counter ? counter : name ? name : text);
        if (field_number(counter, "iteration") == step->number)
            step->last_number = field_number(counter, "/");
    } else {
        read_bar_number(text, step, state);
    }
    step->batch = counter ? field_number(text, "global_batch_size") : NAN;
    if (!counter && !record_fact(settings, "global_batch") && (logged || !strstr(text, "e+")))
        infer_batch(text, step, settings, state);
    step->memory_gb = field_number(counter, "max_memory_reserved") / 1e9;
    step->rates[RATE_TFLOPS_PER_GPU] = field_number(text, "TFLOPS_per_GPU");
    step->rates[RATE_TOKENS_PER_GPU] = field_number(text, "tokens_per_sec_per_gpu");
    return !isnan(step->number);
}

/* NeMo 2 names a model by its class, such as Llama3Config8B, and NeMo 1 by its run, such as llama3_70b_64gpus. */
static void read_model_name(const char *text, Place place, Record *settings) {
    if (record_fact(settings, "model_name") || !(strstr(text, "name: ") || strstr(text, "config=")))
        return;
    g_autoptr(GRegex) regex = g_regex_new(
        "(?:\\bname: |config=)([A-Za-z]\\w*?)(?:Config|_)(\\d+(?:x\\d+)?[bB])(?![a-z])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return;
    g_autofree char *name = g_match_info_expand_references(match, "\\1-\\2", NULL);
    fact_infer(record_set_text(settings, "model_name", name, place), "from the name of the job or its recipe");
}

static gboolean read_line(const char *text, Place place, Record *settings, G_GNUC_UNUSED void *state) {
    record_set_number(settings, "gpus", field_number(text, WORLD_MARK), place);
    if (strstr(text, "LoRA("))
        record_set_text(settings, "peft_scheme", "lora", place);
    read_model_name(text, place, settings);
    megatron_core_read_line(text, place, settings);
    return TRUE;
}

static void describe(const Record *settings, Record *run) {
    megatron_core_describe(settings, run);
    double gpus = record_number(settings, "devices", NAN) * record_number(settings, "num_nodes", NAN);
    if (!record_fact(settings, "gpus") && gpus > 0)
        record_set_number(run, "gpus", gpus, record_place(settings, "num_nodes"));
    if (record_number(settings, "max_steps", 0) > 0)
        record_set_number(run, "last_step", record_number(settings, "max_steps", 0) - 1, run->place);
}

/* The performance scripts end with one line that lists the last steps' times. */
static void read_list(Input *input, Reading *reading) {
    g_autoptr(Record) settings = settings_new();
    g_autoptr(Steps) steps = steps_new(reading->options.warmup_steps);
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    for (Line line; steps->count == 0 && scanner_next(scanner, &line);) {
        settings->place = input_line(input, line.number);
        read_line(line.text, settings->place, settings, NULL);
        settings_take(settings, megatron_core_settings, line.text, settings->place);
        Step step = step_blank(line.number);
        const char *at = field_after(line.text, LIST_MARK);
        for (; (at = field_scan(at, &step.time_s)) && *at; at += strspn(at, ", ")) {
            step.number = steps->count;
            steps_add(steps, &step);
        }
    }
    if (isnan(steps_median_time(steps).value))
        return;
    Record *run = reading_add(reading, "training", settings->place);
    describe(settings, run);
    record_remove(run, "last_step");
    settings_copy_numbers(settings, run, "gpus global_batch tp pp cp");
    record_set_text(run, "software", "NeMo", run->place);
    steps_describe(steps, run);
}

static Probe probe(const Sample *sample) {
    Probe probe = log_probe(sample, STEP_MARK);
    return probe == PROBE_NO && strstr(sample->text, "[NeMo I ") ? PROBE_LIKELY : probe;
}

static void read_nemo(Input *input, Reading *reading) {
    const LogFormat format = {
        .software = "NeMo",
        .step_marks = (const char *const[]){STEP_MARK, NULL},
        .start_marks = (const char *const[]){"Experiment configuration", "Resolved Value", "\"step\": \"PARAMETER\"",
                                             WORLD_MARK, NULL},
        .end_marks = (const char *const[]){"`Trainer.fit` stopped", NULL},
        .other_marks = (const char *const[]){MEGATRON_CORE_MARKS, "LoRA(", "name: ", "config=", NULL},
        .settings = megatron_core_settings,
        .read_step = read_step,
        .read_line = read_line,
        .describe = describe,
    };
    Bar bar = {-1, {NAN, NAN}};
    log_read(input, reading, &format, &bar);
    if (reading->records->len == 0 && bar.has_list)
        read_list(input, reading);
    if (reading->records->len == 0)
        reading->reason = "It is a NeMo log with no train_step_timing. Give the job's whole output, with the timing "
                          "callback on.";
}

const Reader nemo_reader = {"nemo", "NeMo log", probe, read_nemo};
