/* MLPerf Training's :::MLLOG events. */
#include "base/date.h"
#include "base/text.h"
#include "ingest/logs/log.h"
#include "ingest/logs/megatron_core.h"
#include "ingest/logs/mlperf.h"
#include "ingest/logs/mlperf_timing.h"
#include "ingest/proof/training.h"

#include <string.h>

#define EVENT_MARK ":::MLLOG"
#define SYSTEM_MARK ":::SYSJSON"
/* What a benchmark's rules fix, and its logs leave out. */
static const struct {
    const char *names;
    const char *model;
    const char *mode;
    double seq_len;
} benchmarks[] = {
    {"gpt3", "gpt3-175b", "training", 2048},
    {"llama2_70b_lora", "llama2-70b", "lora", 8192},
    {"llama31_405b llama3_405b", "llama3.1-405b", "training", 8192},
    {"llama31_8b llama3_8b", "llama3.1-8b", "training", 8192},
    {"gpt_oss_20b gpt-oss-20b", "gpt-oss-20b", "training", 8192},
    {"deepseekv3_671b deepseek_v3_671b", "deepseek-v3", "training", 4096},
};

static const Setting events[] = {
    {"submission_benchmark"},
    {"submission_org"},
    {"submission_platform"},
    {"global_batch_size", "global_batch"},
    {"max_sequence_length", "seq_len"},
    {"sequence_length", "seq_len"},
    {"tensor_parallelism", "tp"},
    {"pipeline_parallelism", "pp"},
    {"context_parallelism", "cp"},
    {"lowest_numerical_precision_linear", "precision"},
    {"lowest_numerical_precision_in_linear", "precision"},
    {0},
};

typedef struct {
    Input *input;
    Reading *reading;
    Record *settings;
    Record *dump;         /* the framework's own settings, where its output is in the log */
    MlperfTiming *timing; /* of the run under way, or of the last; NULL before the first */
    double start_ms;
    double work; /* the latest count of samples, or of tokens */
    Place start;
    Place end; /* of the last event */
} Run;

static gboolean counts_tokens(const Run *run) {
    return text_is(record_text(run->settings, "submission_benchmark"), "gpt3");
}

static void describe_benchmark(const Record *settings, Record *record) {
    const char *name = record_text(settings, "submission_benchmark");
    if (!name)
        return;
    Place place = record_place(settings, "submission_benchmark");
    const char *organisation = record_text(settings, "submission_org");
    const char *platform = record_text(settings, "submission_platform");
    record_set_text(record, "source",
                    text_intern("MLPerf Training, %s: %s, %s", name, organisation ? organisation : "no submitter",
                                platform ? platform : "no platform"),
                    place);
    record_set_text(record, "model_name", name, place);
    for (gsize i = 0; i < G_N_ELEMENTS(benchmarks); i++) {
        if (!text_among(name, benchmarks[i].names))
            continue;
        record_set_text(record, "model_name", benchmarks[i].model, place);
        record_set_text(record, "mode", benchmarks[i].mode, place);
        if (!record_fact(record, "seq_len"))
            fact_infer(record_set_number(record, "seq_len", benchmarks[i].seq_len, place),
                       "the length that this benchmark's rules fix");
    }
}

static void add_outcome(const Run *run, Record *record, const char *stop) {
    if (!stop) {
        job_abort(record, run->end, "The run has a start but no stop, so it has no time to train.");
        return;
    }
    double elapsed_s = (field_number(stop, "\"time_ms\"") - run->start_ms) / 1000;
    if (!text_is(field_text(stop, "\"status\"", "\""), "success") || !(elapsed_s > 0)) {
        job_abort(record, run->end, "The run stopped without reaching its target, so it has no time to train.");
        return;
    }
    record_set_text(record, "status", "success", run->end);
    record_set_number(record, "time_to_train_s", elapsed_s, run->end);
    double work = run->work;
    if (!counts_tokens(run))
        record_set_number(record, WITNESS_WHOLE, elapsed_s / work * record_number(record, "global_batch", NAN),
                          run->end);
    if (work > 0 && !record_fact(record, "step_time_s") && !record_fact(record, "samples_per_s") &&
        !record_fact(record, "tokens_per_s")) {
        record_set_number(record, counts_tokens(run) ? "tokens" : "samples", work, run->end);
        fact_infer(record_set_number(record, "duration_s", elapsed_s, run->end),
                   "the whole run, with its evaluations, since no step is timed");
        steps_work_out_rates(record);
    }
}

/* An FP8 run says bf16 too, so that counts only where the dump shows FP8 to be off. */
static void add_precision(const Run *run, Record *record) {
    const char *declared = settings_precision(record_text(run->settings, "precision"));
    if (declared)
        record_set_text(record, "precision", declared, record_place(run->settings, "precision"));
    else if (record_fact(run->dump, "fp8") || settings_is_on(run->dump, "fp4"))
        megatron_core_describe_precision(run->dump, record);
}

/* `stop` is the run_stop event, or NULL where there is none. */
static void close_run(Run *run, const char *stop) {
    if (isnan(run->start_ms))
        return;
    Record *record = reading_add(run->reading, "training", run->start);
    settings_copy_numbers(run->settings, record, "global_batch seq_len tp pp cp");
    add_precision(run, record);
    mlperf_describe_system(run->settings, record);
    describe_benchmark(run->settings, record);
    if (run->start_ms > 1e12 && run->start_ms < 1e13)
        record_set_text(record, "date", date_iso((int)(run->start_ms / 86400e3)), run->start);
    mlperf_timing_describe(run->timing, counts_tokens(run), record);
    add_outcome(run, record, stop);
    run->start_ms = NAN;
}

/* Every rank may log the start. One that follows timed work is the start of another run. */
static void start_run(Run *run, const char *event, Place place) {
    if (!isnan(run->start_ms) && !mlperf_timing_has_work(run->timing))
        return;
    close_run(run, NULL);
    mlperf_timing_free(run->timing);
    run->timing = mlperf_timing_new(run->reading->options.warmup_steps);
    run->start_ms = field_number(event, "\"time_ms\"");
    run->start = place;
    run->work = NAN;
}

/* Some submissions log their one throughput after the stop. */
static void take_closing_rate(const Run *run, const char *event, Place place) {
    const GPtrArray *records = run->reading->records;
    Record *record = records->len > 0 ? records->pdata[records->len - 1] : NULL;
    double rate = field_number(event, "\"throughput\"");
    if (!record || !(rate > 0) || record_fact(record, "samples_per_s") || record_fact(record, "tokens_per_s"))
        return;
    record_set_number(record, counts_tokens(run) ? "tokens_per_s" : "samples_per_s", rate, place);
    steps_work_out_rates(record);
}

static void take_setting(Run *run, const char *event, const char *key, Place place) {
    for (const Setting *row = events; row->name; row++) {
        if (!text_is(row->name, key))
            continue;
        const char *kept = row->key ? row->key : row->name;
        const char *value = strstr(event, "\"value\": ");
        if (value && value[strlen("\"value\": ")] == '"')
            record_set_text(run->settings, kept, field_text(value, "\"value\"", "\""), place);
        else
            record_set_number(run->settings, kept, field_number(event, "\"value\""), place);
    }
}

static void take_event(Run *run, const char *event, guint line) {
    const char *key = field_text(event, "\"key\"", "\"");
    Place place = input_line(run->input, line);
    if (text_is(key, "run_start"))
        start_run(run, event, place);
    run->end = place;
    double batch = counts_tokens(run) ? NAN : record_number(run->settings, "global_batch", NAN);
    if (!isnan(run->start_ms))
        mlperf_timing_take_event(run->timing, key, event, line, batch);
    double work = field_either(field_number(event, "\"samples_count\""),
                               counts_tokens(run) ? field_number(event, "\"epoch_num\"") : NAN);
    if (text_among(key, "run_stop eval_accuracy") && work > 0)
        run->work = work;
    if (text_is(key, "run_stop"))
        close_run(run, event);
    else if (text_is(key, "tracked_stats") && isnan(run->start_ms))
        take_closing_rate(run, event, place);
    else
        take_setting(run, event, key, place);
}

static Probe probe(const Sample *sample) {
    const char *text = sample->text;
    gboolean is_training =
        strstr(text, "\"run_start\"") || strstr(text, "\"submission_benchmark\"") || strstr(text, "\"init_start\"");
    return strstr(text, EVENT_MARK) && is_training ? PROBE_SURE : PROBE_NO;
}

static void read_training(Input *input, Reading *reading) {
    g_autoptr(Record) settings = settings_new();
    g_autoptr(Record) dump = settings_new();
    Run run = {input, reading, settings, dump, .start_ms = NAN};
    g_autoptr(Scanner) scanner =
        scanner_new(input, (const char *const[]){EVENT_MARK, SYSTEM_MARK, MLPERF_NEMO_MARK, MLPERF_MEGATRON_MARK,
                                                 " fp8", " fp4", " precision: ", " bf16", NULL});
    for (Line line; scanner_next(scanner, &line);) {
        const char *event = strstr(line.text, EVENT_MARK);
        if (line.cut && !g_str_has_suffix(line.text, "}"))
            break;
        if (event)
            take_event(&run, event, line.number);
        else if (run.timing && !isnan(run.start_ms) &&
                 (strstr(line.text, MLPERF_NEMO_MARK) || strstr(line.text, MLPERF_MEGATRON_MARK)))
            mlperf_timing_take_line(run.timing, line.text, line.number);
        else if (strstr(line.text, SYSTEM_MARK))
            settings_take(settings, mlperf_system_members, line.text, input_line(input, line.number));
        else
            settings_take(dump, megatron_core_settings, line.text, input_line(input, line.number));
    }
    close_run(&run, NULL);
    mlperf_timing_free(run.timing);
    if (reading->records->len == 0 && run.start.line > 0)
        reading->reason = "It is an MLPerf Training log whose events have no time_ms, as in the reference logs of "
                          "convergence, so it gives no speed. Give a submission's log.";
    else if (reading->records->len == 0)
        reading->reason = "It is an MLPerf Training log with no run_start, so the run never began. Give a later log.";
}

const Reader mlperf_training_reader = {"mlperf-training", "MLPerf Training log", probe, read_training, mlperf_join};
