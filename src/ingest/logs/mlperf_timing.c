/* Times an MLPerf Training run by its steps, its stretches between evaluations, and the times of its events. */
#include "ingest/logs/mlperf_timing.h"

#include "base/text.h"
#include "ingest/logs/steps.h"
#include "ingest/proof/training.h"

#include <string.h>

/* A stretch that is this much slower than its steps holds more than steps. */
#define EVALUATION_SHOWS 0.03

enum { LEAST_STAMPED = 3 };

struct MlperfTiming {
    Steps *steps;   /* timed one by one */
    Steps *blocks;  /* the stretches between evaluations */
    Steps *printed; /* timed by the framework's own lines, among the events */
    Steps *losses;  /* between two logged losses with no evaluation between them */
    Steps *spans;   /* from a stretch's start to its stop */
    Step last_loss;
    Step last_edge;
    gboolean marks_evaluation; /* so its stretches have none in them */
};

/* The first gap between losses starts after a step, so it is no warm-up. */
MlperfTiming *mlperf_timing_new(int warmup_steps) {
    MlperfTiming *timing = g_new(MlperfTiming, 1);
    *timing = (MlperfTiming){.steps = steps_new(warmup_steps),
                             .blocks = steps_new(warmup_steps),
                             .printed = steps_new(warmup_steps),
                             .losses = steps_new(0),
                             .spans = steps_new(warmup_steps),
                             .last_loss = step_blank(0),
                             .last_edge = step_blank(0)};
    timing->last_edge.number = 0;
    return timing;
}

void mlperf_timing_free(MlperfTiming *timing) {
    if (!timing)
        return;
    steps_free(timing->steps);
    steps_free(timing->blocks);
    steps_free(timing->printed);
    steps_free(timing->losses);
    steps_free(timing->spans);
    g_free(timing);
}

/* A single step's entry has its number and its loss. A block's has the mean of many steps. */
static void take_timing(MlperfTiming *timing, const char *event, guint line, double batch) {
    Step step = step_blank(line);
    step.time_s = field_number(event, "\"train_step_time\"");
    step.number = field_either(field_number(event, "\"step\""),
                               field_number(event, "\"samples_count\"") / field_either(batch, 1));
    step.rates[RATE_SAMPLES] = field_number(event, "\"throughput\"");
    if (isnan(step.time_s) && isnan(step.rates[RATE_SAMPLES]))
        return;
    if (!isnan(step.number) && isnan(step.rates[RATE_SAMPLES]) && strstr(event, "loss\"")) {
        steps_add(timing->steps, &step);
        return;
    }
    step.number = timing->blocks->count;
    steps_add(timing->blocks, &step);
}

static void add_gap(Steps *gaps, Step *last, Step step) {
    step.time_s = (step.stamp.seconds - last->stamp.seconds) / (step.number - last->number);
    if (step.number > last->number && step.time_s > 0)
        steps_add(gaps, &step);
    if (!(step.number <= last->number))
        *last = step;
}

/* A loss is logged with the samples done so far. A stretch's start and stop give its steps or its samples, but in so
 * many ways that a stretch counts only if it starts where the last one stopped. */
static void take_stamp(MlperfTiming *timing, const char *key, const char *event, guint line, double batch) {
    if (text_among(key, "eval_start eval_stop eval_accuracy block_stop"))
        timing->last_loss.stamp.seconds = NAN;
    timing->marks_evaluation |= text_is(key, "eval_start");
    Step step = step_blank(line);
    step.number = field_number(event, "\"samples_count\"") / batch;
    step.stamp.seconds = field_number(event, "\"time_ms\"") / 1000;
    if (text_is(key, "train_loss") || (text_is(key, "tracked_stats") && strstr(event, "train_loss\"")))
        add_gap(timing->losses, &timing->last_loss, step);
    step.number = field_either(field_number(event, "\"step\""), step.number);
    if (text_is(key, "block_start"))
        timing->last_edge.stamp.seconds = step.number == timing->last_edge.number ? step.stamp.seconds : NAN;
    else if (text_is(key, "block_stop"))
        add_gap(timing->spans, &timing->last_edge, step);
}

void mlperf_timing_take_event(MlperfTiming *timing, const char *key, const char *event, guint line, double batch) {
    take_stamp(timing, key, event, line, batch);
    if (text_is(key, "tracked_stats"))
        take_timing(timing, event, line, batch);
}

gboolean mlperf_timing_has_work(const MlperfTiming *timing) {
    return timing->steps->count + timing->blocks->count + timing->losses->count > 0;
}

void mlperf_timing_take_line(MlperfTiming *timing, const char *text, guint line) {
    Step step = step_blank(line);
    step.time_s = field_either(field_number(text, MLPERF_NEMO_MARK), field_number(text, MLPERF_MEGATRON_MARK) / 1000);
    step.number = timing->printed->count;
    if (step.time_s > 0)
        steps_add(timing->printed, &step);
}

static void add_block_median(Record *record, const char *key, Median median) {
    Fact *fact = record_set_number(record, key, median.value, place_line(record->place.file, median.line));
    if (fact)
        fact->note = text_intern("median of %u stretches between evaluations", median.count);
}

/* A stretch's rate may have its evaluation in it, which the times of its steps then show. */
void mlperf_timing_describe(const MlperfTiming *timing, gboolean counts_tokens, Record *record) {
    Median stamped =
        steps_median_time(timing->losses->count > 0 || !timing->marks_evaluation ? timing->losses : timing->spans);
    if (stamped.count >= LEAST_STAMPED)
        add_block_median(record, WITNESS_STAMPS, stamped);
    if (timing->steps->count > 0) {
        steps_describe(timing->steps, record);
        return;
    }
    Median own = timing->printed->count > 1 ? steps_median_time(timing->printed) : stamped;
    Median rate = steps_median_rate(timing->blocks, RATE_SAMPLES);
    Median time = steps_median_time(timing->blocks);
    double work =
        record_number(record, "global_batch", NAN) * (counts_tokens ? record_number(record, "seq_len", NAN) : 1);
    if (time.value < (1 - EVALUATION_SHOWS) * work / rate.value)
        rate.value = NAN;
    double block_s = isnan(rate.value) ? time.value : work / rate.value;
    gboolean is_own_better = (isnan(rate.value) && isnan(time.value)) || own.value < (1 - EVALUATION_SHOWS) * block_s;
    if (own.value > 0 && is_own_better) {
        record_set_number(record, "step_time_s", own.value, place_line(record->place.file, own.line))->note =
            text_intern("median of %u %s, without evaluation", own.count,
                        timing->printed->count > 1 ? "steps" : "gaps between events");
    } else if (isnan(rate.value)) {
        add_block_median(record, "step_time_s", time);
    } else {
        add_block_median(record, counts_tokens ? "tokens_per_s" : "samples_per_s", rate);
    }
    steps_work_out_rates(record);
}
