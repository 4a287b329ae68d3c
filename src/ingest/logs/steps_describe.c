/* Turns collected steps into a run's facts, trace and findings. */
#include "ingest/logs/steps.h"

#include "base/date.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/logs/settings.h"
#include "ingest/proof/training.h"

#define STALL_RATIO 1.05
#define RATE_TOLERANCE 0.03

static const struct {
    const char *key; /* NULL for one that is never trusted */
    const char *reported_key;
    const char *words;
} rates[RATE_COUNT] = {
    [RATE_TOKENS] = {"tokens_per_s", "reported_tokens_per_s", "tokens a second"},
    [RATE_TOKENS_PER_GPU] = {"tokens_per_s_per_gpu", "reported_tokens_per_s_per_gpu", "tokens a second per GPU"},
    [RATE_SAMPLES] = {"samples_per_s", "reported_samples_per_s", "samples a second"},
    [RATE_TFLOPS_PER_GPU] = {NULL, "reported_tflops_per_gpu"},
    [RATE_MFU] = {NULL, "reported_mfu"},
    [RATE_WATTS] = {NULL, "gpu_w"},
};

static Place line_of(const Record *run, guint line) {
    return place_line(run->place.file, line);
}

static Fact *set_median(Record *run, const char *key, Median median, const Steps *steps) {
    Fact *fact = record_set_number(run, key, median.value, line_of(run, median.line));
    if (fact && steps->halvings > 0)
        fact->note = text_intern("median of an even sample of %u of the steps", median.count);
    else if (fact && median.count > 1)
        fact->note = text_intern("median of %u steps", median.count);
    return fact;
}

/* Start-up is not a stall, though it can reach past the warm-up: a timer that averages from the start carries the first
 * step into the next few, and one that runs ahead of the device puts compiling in the second. So does a clock
 * that is first read before any step. */
static guint first_settled(const Steps *steps, double median_s) {
    const Step *kept = (const Step *)steps->kept->data;
    guint index = steps_first_timed(steps);
    if (index == 1 && steps->kept->len > 4 && kept[1].time_s > 2 * median_s &&
        (isnan(kept[0].time_s) || (kept[0].time_s > 2 * median_s && kept[1].time_s > kept[0].time_s)))
        return 2;
    for (; index > 0 && index + 1 < steps->kept->len; index++) {
        double excess_s = (kept[0].time_s - median_s) / (kept[index].number - kept[0].number + 1);
        if (!(excess_s > 0.02 * median_s && fabs(kept[index].time_s - median_s - excess_s) < 0.25 * excess_s))
            break;
    }
    return index;
}

static void add_spread(const Steps *steps, Record *run, Median median) {
    Spread spread = steps->dropped;
    for (guint i = first_settled(steps, median.value); i < steps->kept->len; i++)
        spread_add(&spread, g_array_index(steps->kept, Step, i).time_s);
    if (spread.count < 2 || spread.mean <= 0)
        return;
    Place fastest = line_of(run, median.line);
    Place slowest = fastest;
    for (guint i = 0; i < steps->kept->len + steps->peaks->len; i++) {
        const Step *step = i < steps->kept->len ? &g_array_index(steps->kept, Step, i)
                                                : &g_array_index(steps->peaks, Step, i - steps->kept->len);
        fastest.line = step->time_s == spread.least ? step->line : fastest.line;
        slowest.line = step->time_s == spread.most ? step->line : slowest.line;
    }
    Fact *mean = record_set_number(run, "step_time_mean_s", spread.mean, run->place);
    if (mean)
        mean->note = text_intern("mean of %u steps", (guint)spread.count);
    record_set_number(run, "step_time_min_s", spread.least, fastest);
    record_set_number(run, "step_time_max_s", spread.most, slowest);
    record_set_number(run, "step_time_sd_s", sqrt(spread.squares / (spread.count - 1)), run->place);
    if (mean && spread.mean > STALL_RATIO * median.value)
        findings_add(run->findings, "stalls", SEVERITY_WARNING, run->place.file, slowest,
                     "The mean step, %s, is %s longer than the median, %s, and the slowest took %s. The speed is the "
                     "median's, but stalls are paid for too.",
                     say_number(spread.mean, UNIT_SECONDS, NULL),
                     say_number(spread.mean / median.value - 1, UNIT_RATIO, NULL),
                     say_number(median.value, UNIT_SECONDS, NULL), say_number(spread.most, UNIT_SECONDS, NULL));
}

static int compare_steps(const void *a, const void *b) {
    double distance = (*(const Step *const *)a)->number - (*(const Step *const *)b)->number;
    return (distance > 0) - (distance < 0);
}

/* Each stretch of a long run gives its fastest and its slowest step. */
static void add_trace(const Steps *steps, Record *run) {
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    for (guint i = steps_first_timed(steps); i < steps->kept->len; i++)
        if (g_array_index(steps->kept, Step, i).time_s > 0)
            g_ptr_array_add(timed, &g_array_index(steps->kept, Step, i));
    for (guint i = 0; i < steps->peaks->len; i++)
        g_ptr_array_add(timed, &g_array_index(steps->peaks, Step, i));
    if (timed->len < 2)
        return;
    g_ptr_array_sort(timed, compare_steps);
    Series *trace = series_new("step_times", "Step times");
    trace->place = run->place;
    series_add_column(trace, "step", "Step", UNIT_COUNT);
    series_add_column(trace, "step_time_s", "Step time", UNIT_SECONDS);
    const Step **all = (const Step **)timed->pdata;
    gsize stretches = timed->len <= LIMIT_TRACE_POINTS ? timed->len : LIMIT_TRACE_POINTS / 2;
    for (gsize stretch = 0; stretch < stretches; stretch++) {
        gsize from = stretch * timed->len / stretches;
        gsize to = (stretch + 1) * timed->len / stretches;
        gsize fastest = from;
        gsize slowest = from;
        for (gsize i = from; i < to; i++) {
            fastest = all[i]->time_s < all[fastest]->time_s ? i : fastest;
            slowest = all[i]->time_s > all[slowest]->time_s ? i : slowest;
        }
        for (gsize i = from; i < to; i++)
            if (i == fastest || i == slowest)
                series_add_row(trace, (Value[]){value_number(all[i]->number), value_number(all[i]->time_s)});
    }
    g_ptr_array_add(run->traces, trace);
}

static void work_out(Record *run, const char *key, double number, const char *from) {
    if (record_fact(run, key) || !(number > 0))
        return;
    Fact *fact = record_set_number(run, key, number, record_place(run, from));
    if (fact)
        fact->worked_out = TRUE;
}

void steps_work_out_rates(Record *run) {
    double gpus = record_number(run, "gpus", NAN);
    double batch = record_number(run, "global_batch", NAN);
    double length = record_number(run, "seq_len", NAN);
    double duration_s = record_number(run, "duration_s", NAN);
    work_out(run, "samples_per_s", batch / record_number(run, "step_time_s", NAN), "step_time_s");
    work_out(run, "samples_per_s", record_number(run, "samples", NAN) / duration_s, "duration_s");
    work_out(run, "tokens_per_s", record_number(run, "tokens_per_s_per_gpu", NAN) * gpus, "tokens_per_s_per_gpu");
    work_out(run, "tokens_per_s", record_number(run, "samples_per_s", NAN) * length, "samples_per_s");
    work_out(run, "tokens_per_s", record_number(run, "tokens", NAN) / duration_s, "duration_s");
    work_out(run, "tokens_per_s_per_gpu", record_number(run, "tokens_per_s", NAN) / gpus, "tokens_per_s");
    work_out(run, "samples_per_s", record_number(run, "tokens_per_s", NAN) / length, "tokens_per_s");
    work_out(run, "step_time_s", batch / record_number(run, "samples_per_s", NAN), "samples_per_s");
}

static gboolean agrees(double printed_rate, double worked_out) {
    return fabs(printed_rate / worked_out - 1) <= RATE_TOLERANCE;
}

/* Past a node's worth, GPUs come in fours, which keeps a rounded rate from giving a count that is one out. */
static void infer_gpus(Record *run, double printed_rate, Median per_gpu) {
    double gpus = field_either(printed_rate, record_number(run, "tokens_per_s", NAN)) / per_gpu.value;
    double whole = gpus < 8 ? round(gpus) : 4 * round(gpus / 4);
    if (record_fact(run, "gpus") || !(fabs(gpus / whole - 1) < 0.002 && fabs(gpus - whole) < 0.5))
        return;
    fact_infer(record_set_number(run, "gpus", whole, line_of(run, per_gpu.line)),
               "the job's rate over the printed rate of one GPU");
    steps_work_out_rates(run);
}

static void infer_length(Record *run, Median per_gpu) {
    double length = per_gpu.value * record_number(run, "gpus", NAN) / record_number(run, "samples_per_s", NAN);
    double power_of_two = exp2(round(log2(length)));
    if (record_fact(run, "seq_len") || !(length > 100 && fabs(length / power_of_two - 1) < 0.002))
        return;
    fact_infer(record_set_number(run, "seq_len", power_of_two, line_of(run, per_gpu.line)),
               "the printed rate of tokens, over the rate of samples");
    steps_work_out_rates(run);
}

/* A printed rate is the run's own only where nothing else gives it. `slowdown` is from steps_follow_stamps. */
static void add_rate(const Steps *steps, Record *run, Rate rate, double slowdown) {
    Median median = steps_median_rate(steps, rate);
    if (isnan(median.value))
        return;
    if (rate == RATE_TOKENS && !agrees(median.value, record_number(run, "tokens_per_s", NAN) * slowdown) &&
        agrees(median.value, record_number(run, "tokens_per_s_per_gpu", NAN) * slowdown))
        rate = RATE_TOKENS_PER_GPU;
    double known = rates[rate].key ? record_number(run, rates[rate].key, NAN) : NAN;
    if (!rates[rate].key || !isnan(known) || slowdown != 1)
        set_median(run, rates[rate].reported_key, median, steps);
    if (!rates[rate].key)
        return;
    if (isnan(known)) {
        median.value /= slowdown;
        Fact *fact = set_median(run, rates[rate].key, median, steps);
        if (slowdown != 1)
            fact_infer(fact, "the printed rate, corrected by the time stamps");
        steps_work_out_rates(run);
    } else if (slowdown == 1 && !agrees(median.value, known)) {
        findings_add(run->findings, "reported-mismatch", SEVERITY_WARNING, run->place.file, line_of(run, median.line),
                     "The log prints %s %s, but its step time and settings give %s, which is used. It may leave out "
                     "padding, or count the batch or the GPUs in another way.",
                     say_number(median.value, UNIT_NUMBER, NULL), rates[rate].words,
                     say_number(known, UNIT_NUMBER, NULL));
    }
}

static void report_timer(Record *run, Median timer, double slowdown) {
    findings_add(run->findings, "reported-mismatch", SEVERITY_WARNING, run->place.file, line_of(run, timer.line),
                 "The log's own timer gives %s a step, but by its time stamps a step takes %s as long. The time stamps "
                 "are used: such a timer often covers only part of a step.",
                 say_number(timer.value, UNIT_SECONDS, NULL), say_number(slowdown, UNIT_TIMES, NULL));
}

static void add_counts(const Steps *steps, Record *run) {
    record_set_number(run, "global_batch", steps->largest.batch > 0 ? steps->largest.batch : NAN,
                      line_of(run, steps->largest.line));
    record_set_number(run, "steps", steps->count, line_of(run, steps->last.line));
    if (steps->fullest.memory_gb > record_number(run, "memory_used_gb", 0))
        record_set_number(run, "memory_used_gb", steps->fullest.memory_gb, line_of(run, steps->fullest.line));
    const Step *last = steps->kept->len ? &g_array_index(steps->kept, Step, steps->kept->len - 1) : &steps->last;
    if (last->stamp.has_date && !record_fact(run, "date"))
        record_set_text(run, "date", date_iso((int)(last->stamp.seconds / 86400)), line_of(run, last->line));
}

static void use_tokens_per_step(Record *run) {
    double tokens = record_number(run, "tokens_per_step", NAN);
    Place place = record_place(run, "tokens_per_step");
    record_remove(run, "tokens_per_step");
    double batch = tokens / record_number(run, "seq_len", NAN);
    Fact *fact = NULL;
    if (!record_fact(run, "global_batch") && batch >= 1 && batch == floor(batch))
        fact = record_set_number(run, "global_batch", batch, place);
    else if (record_number(run, "global_batch", NAN) != batch)
        fact = record_set_number(run, "tokens_per_s", tokens / record_number(run, "step_time_s", NAN),
                                 record_place(run, "step_time_s"));
    if (fact)
        fact->note = text_intern("from %s tokens a step, on line %u", say_number(tokens, UNIT_COUNT, NULL), place.line);
}

/* For passes, every clock is stretched alike, so that they can still be held against each other. */
static void make_times_of_steps(Steps *steps, Record *run) {
    double passes = record_number(run, "passes", 1);
    double span = record_number(run, "span", 1);
    record_remove(run, "passes");
    record_remove(run, "span");
    if ((passes == 1 && span == 1) || steps->timed_by_rate)
        return;
    for (guint i = 0; i < steps->kept->len; i++) {
        Step *step = &g_array_index(steps->kept, Step, i);
        step->time_s *= passes / span;
        step->stamp.seconds *= passes;
        step->stamp.has_date &= passes == 1;
    }
    steps->last.average_s *= passes;
    steps->dropped = (Spread){0};
    g_array_set_size(steps->peaks, 0);
}

void steps_describe(Steps *steps, Record *run) {
    make_times_of_steps(steps, run);
    add_counts(steps, run);
    Median timer = steps_median_time(steps);
    gboolean has_printed_time = !steps->timed_by_rate;
    double slowdown = steps_follow_stamps(steps);
    Median median = slowdown == 1 ? timer : steps_median_time(steps);
    if (!steps->timed_by_rate) {
        Fact *fact = set_median(run, "step_time_s", median, steps);
        if (fact && slowdown != 1)
            fact->note = text_intern("median of %u steps, by their time stamps", median.count);
    }
    slowdown = field_either(slowdown, 1);
    if (slowdown != 1 && !has_printed_time && record_fact(run, "guessed_batch")) {
        record_remove(run, "global_batch");
        slowdown = 1;
        timer.value = NAN;
    }
    record_remove(run, "guessed_batch");
    if (slowdown != 1) {
        report_timer(run, timer, slowdown);
        record_set_text(run, WITNESS_OVERRULED, "yes", line_of(run, timer.line));
        if (has_printed_time)
            set_median(run, "reported_step_time_s", timer, steps);
    }
    if (slowdown == 1 && !isnan(timer.value))
        set_median(run, WITNESS_STAMPS, steps_time_by_stamps(steps), steps);
    record_set_number(run, WITNESS_AVERAGE, steps->last.average_s, line_of(run, steps->last.line));
    use_tokens_per_step(run);
    steps_work_out_rates(run);
    if (slowdown == 1) {
        Median per_gpu = steps_median_rate(steps, RATE_TOKENS_PER_GPU);
        infer_gpus(run, steps_median_rate(steps, RATE_TOKENS).value, per_gpu);
        infer_length(run, per_gpu);
    }
    for (Rate rate = 0; rate < RATE_COUNT; rate++)
        add_rate(steps, run, rate, slowdown);
    if (!record_fact(run, "step_time_s"))
        set_median(run, "step_time_s", median, steps);
    if (!isnan(median.value)) {
        add_spread(steps, run, median);
        add_trace(steps, run);
    }
}
