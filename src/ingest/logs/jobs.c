/* Follows the jobs of a log through their settings, restarts and ends. */
#include "ingest/logs/jobs.h"

#include "base/text.h"
#include "ingest/logs/model_shape.h"
#include "ingest/proof/proof.h"

#define SAME_PACE 0.1
#define IDENTITY "gpus global_batch seq_len tp pp cp precision mode device_name model_name model.layers model.hidden"

/* Steps whose numbers run on from one start. */
typedef struct {
    Steps *steps;
    int rank; /* that printed the first */
    double first;
    guint end_line;
    guint crash_line;
} Stretch;

struct Jobs {
    Reading *reading;
    const LogFormat *format;
    Record *settings;
    Record *described; /* the settings as they were when `run` last took them in */
    Record *run;
    Stretch current;
    Stretch again;  /* since the numbers went back to the start. It may be the same job's or another's */
    Step next_peak; /* the memory printed for a job that is still to take a step */
    gboolean is_between_jobs;
    double samples_per_step; /* these three turn a rate into a time */
    double tokens_per_step;
    double gpus;
};

Jobs *jobs_new(Reading *reading, const LogFormat *format, Record *settings) {
    Jobs *jobs = g_new0(Jobs, 1);
    *jobs = (Jobs){reading, format, settings, .next_peak = step_blank(0)};
    return jobs;
}

void job_abort(Record *run, Place place, const char *what) {
    record_set_text(run, "status", "aborted", place);
    findings_add(run->findings, "incomplete-run", SEVERITY_WARNING, place.file, place,
                 "%s Its figures cover only what was logged, and may still include warming up.", what);
}

static Place line_of(const Jobs *jobs, guint line) {
    return place_line(jobs->settings->place.file, line);
}

static Record *describe(const Jobs *jobs, guint line) {
    Record *run = record_new("training", line_of(jobs, line), BASIS_MEASURED);
    if (jobs->format->describe)
        jobs->format->describe(jobs->settings, run);
    if (!record_fact(run, "tokens_per_step"))
        settings_copy_numbers(jobs->settings, run, "global_batch");
    settings_copy_numbers(jobs->settings, run, "gpus seq_len tp pp cp tokens_per_step last_step");
    settings_copy_texts(jobs->settings, run, "mode device_name model_name software");
    if (!record_fact(run, "software"))
        record_set_text(run, "software", jobs->format->software, run->place);
    shape_check_name(run);
    return run;
}

static gboolean is_other_job(const Record *run, const Record *next) {
    for (guint i = 0; i < next->facts->len; i++) {
        const Fact *fact = next->facts->pdata[i];
        const Fact *earlier = record_fact(run, fact->key);
        if (earlier && text_among(fact->key, IDENTITY) && !value_equal(earlier->value, fact->value))
            return TRUE;
    }
    return FALSE;
}

/* A count of parameters is often printed after the first step, and may change how the shape is read. */
static void fill_gaps(Record *run, const Record *later) {
    if (record_fact(later, "model.params"))
        record_remove(run, "model");
    for (guint i = 0; i < later->facts->len; i++) {
        const Fact *fact = later->facts->pdata[i];
        if (!record_fact(run, fact->key) || text_is(fact->key, "last_step"))
            record_put(run, fact->key, fact);
    }
}

static void add_status(const Jobs *jobs, const Stretch *stretch, Record *run) {
    const Steps *steps = stretch->steps;
    double planned = field_either(steps->last.last_number, record_number(run, "last_step", NAN));
    record_remove(run, "last_step");
    Place last = line_of(jobs, steps->last.line);
    if (stretch->end_line > last.line)
        record_set_text(run, "status", "success", line_of(jobs, stretch->end_line));
    else if (steps->last.number + steps->stride > planned)
        record_set_text(run, "status", "success", last);
    else if (!isnan(planned))
        job_abort(run, last, text_intern("The log ends at step %.0f of %.0f.", steps->last.number, planned));
    else if (stretch->crash_line > last.line)
        job_abort(run, line_of(jobs, stretch->crash_line), "The job failed or was stopped after its last step.");
}

static void add_record(const Jobs *jobs, const Stretch *stretch) {
    if (stretch->steps->kept->len == 0)
        return;
    g_autoptr(Record) run = record_copy(jobs->run);
    run->place.line = g_array_index(stretch->steps->kept, Step, 0).line;
    steps_describe(stretch->steps, run);
    add_status(jobs, stretch, run);
    if (record_has_any(
            run, "step_time_s tokens_per_s tokens_per_s_per_gpu samples_per_s reported_mfu reported_tflops_per_gpu"))
        g_ptr_array_add(jobs->reading->records, g_steal_pointer(&run));
}

static gboolean is_far(double first, double second) {
    return fabs(first / second - 1) > SAME_PACE;
}

static gboolean is_other_pace(const Steps *steps, const Steps *again) {
    gboolean differs = is_far(steps_median_time(steps).value, steps_median_time(again).value);
    for (Rate rate = 0; rate <= RATE_SAMPLES; rate++)
        differs |= is_far(steps_median_rate(steps, rate).value, steps_median_rate(again, rate).value);
    return differs;
}

/* A job that has done all its steps is not begun again with another number of them. */
static gboolean is_other_plan(const Steps *steps, const Steps *again) {
    double planned = steps->last.last_number;
    return steps->last.number + steps->stride > planned && !(fabs(again->last.last_number - planned) <= 1);
}

static void clear_stretch(Stretch *stretch) {
    g_clear_pointer(&stretch->steps, steps_free);
    *stretch = (Stretch){0};
}

/* The same job, begun again: its steps count once, by the attempt that went furthest. */
static void join_again(Stretch *current, Stretch *again) {
    if (again->steps->last.number <= current->steps->last.number) {
        steps_note_memory(current->steps, &again->steps->fullest);
        return;
    }
    if (again->first <= current->first) {
        steps_note_memory(again->steps, &current->steps->fullest);
        Stretch shorter = *current;
        *current = *again;
        *again = shorter;
        return;
    }
    steps_extend(current->steps, again->steps);
    current->end_line = again->end_line;
    current->crash_line = again->crash_line;
}

/* One step alone is all warm-up, so its pace tells nothing. */
static void settle_again(Jobs *jobs) {
    const Steps *steps = jobs->current.steps;
    const Steps *again = jobs->again.steps;
    if (!again)
        return;
    gboolean can_compare = again->count > 1 && steps->count > 1;
    if (is_far(steps->largest.batch, again->largest.batch) ||
        (can_compare && (is_other_pace(steps, again) || is_other_plan(steps, again)))) {
        add_record(jobs, &jobs->current);
        clear_stretch(&jobs->current);
        jobs->current = jobs->again;
        jobs->again = (Stretch){0};
        return;
    }
    if (again->kept->len > 0)
        proof_note(jobs->reading, EVIDENCE_LEFT_OVER, NULL, line_of(jobs, g_array_index(again->kept, Step, 0).line),
                   "The steps start again here, with no sign of another job, so each is counted once.");
    join_again(&jobs->current, &jobs->again);
    clear_stretch(&jobs->again);
}

static void close_run(Jobs *jobs) {
    settle_again(jobs);
    if (jobs->current.steps)
        add_record(jobs, &jobs->current);
    clear_stretch(&jobs->current);
    g_clear_pointer(&jobs->run, record_free);
}

static gboolean have_settings_changed(const Jobs *jobs) {
    const GPtrArray *facts = jobs->settings->facts;
    if (!jobs->described || jobs->described->facts->len != facts->len)
        return TRUE;
    for (guint i = 0; i < facts->len; i++) {
        const Fact *now = facts->pdata[i];
        const Fact *then = jobs->described->facts->pdata[i];
        if (now->key != then->key || !value_equal(now->value, then->value))
            return TRUE;
    }
    return FALSE;
}

void jobs_take_settings(Jobs *jobs, guint line) {
    if (!have_settings_changed(jobs))
        return;
    g_autoptr(Record) next = describe(jobs, line);
    /* A job that goes on from its last step may only be late to name its mode. One that starts afresh has its own. */
    gboolean has_other_mode = jobs->is_between_jobs && jobs->format->starts_afresh &&
                              record_text(jobs->run, "mode") != record_text(next, "mode");
    if (jobs->run && (has_other_mode || is_other_job(jobs->run, next)))
        close_run(jobs);
    if (jobs->run)
        fill_gaps(jobs->run, next);
    else
        jobs->run = g_steal_pointer(&next);
    record_free(jobs->described);
    jobs->described = record_copy(jobs->settings);
    jobs->gpus = record_number(jobs->run, "gpus", NAN);
    jobs->samples_per_step = record_number(jobs->run, "global_batch", NAN);
    jobs->tokens_per_step =
        record_number(jobs->run, "tokens_per_step", jobs->samples_per_step * record_number(jobs->run, "seq_len", NAN));
}

static Stretch *latest_stretch(Jobs *jobs) {
    return jobs->again.steps ? &jobs->again : &jobs->current;
}

static void time_by_rate(const Jobs *jobs, Steps *steps, Step *step) {
    double tokens_per_s = field_either(step->rates[RATE_TOKENS], step->rates[RATE_TOKENS_PER_GPU] * jobs->gpus);
    double time_s =
        field_either(jobs->samples_per_step / step->rates[RATE_SAMPLES], jobs->tokens_per_step / tokens_per_s);
    if (isfinite(time_s) && (steps->count == 0 || steps->timed_by_rate)) {
        step->time_s = time_s;
        steps->timed_by_rate = TRUE;
    }
}

/* Jobs count from 0 or from 1, and ranks that share a file may be a step apart. */
static gboolean starts_again(const Stretch *stretch, const Step *step) {
    const Steps *steps = stretch->steps;
    const Step *last = &steps->last;
    if (step->number == last->number + steps->stride)
        return FALSE;
    if (fabs(step->last_number - last->last_number) > 1 || (step->number <= last->number && step->batch > last->batch))
        return TRUE;
    if (step->number <= stretch->first)
        return step->number < last->number || is_far(step->batch, last->batch);
    return step->number <= stretch->first + steps->stride && step->number < last->number - 2 * steps->stride;
}

gboolean jobs_is_break(const Jobs *jobs, const Step *step, int rank) {
    const Stretch *stretch = jobs->again.steps ? &jobs->again : &jobs->current;
    return !stretch->steps || starts_again(stretch, step) ||
           (rank == stretch->rank && step->number < stretch->steps->last.number);
}

void jobs_take_step(Jobs *jobs, Step *step, int rank) {
    /* The first rank goes on, so the other was only lagging. */
    if (jobs->again.steps && rank == jobs->current.rank && rank != jobs->again.rank &&
        step->number == jobs->current.steps->last.number + jobs->current.steps->stride)
        clear_stretch(&jobs->again);
    Stretch *stretch = latest_stretch(jobs);
    if (stretch->steps && starts_again(stretch, step)) {
        settle_again(jobs);
        stretch = &jobs->again;
    }
    if (!stretch->steps)
        *stretch = (Stretch){steps_new(jobs->reading->options.warmup_steps), rank, step->number};
    if (rank != stretch->rank && step->number <= stretch->steps->last.number)
        return;
    if (isnan(step->time_s))
        time_by_rate(jobs, stretch->steps, step);
    steps_add(stretch->steps, step);
    steps_note_memory(stretch->steps, &jobs->next_peak);
    jobs->next_peak.memory_gb = NAN;
    jobs->is_between_jobs = FALSE;
}

/* What a job prints after its last step. */
static void take_closing_settings(Jobs *jobs) {
    g_autoptr(Record) closing = describe(jobs, 0);
    if (jobs->run && !is_other_job(jobs->run, closing))
        fill_gaps(jobs->run, closing);
}

void jobs_take_event(Jobs *jobs, JobEvent event, guint line) {
    Stretch *stretch = latest_stretch(jobs);
    if (event == JOB_ENDS)
        stretch->end_line = line;
    else if (event == JOB_CRASHES)
        stretch->crash_line = line;
    if (event != JOB_STARTS || !stretch->steps || jobs->is_between_jobs)
        return;
    jobs->is_between_jobs = TRUE;
    if (!jobs->format->starts_afresh)
        return;
    guint last_line = stretch->steps->last.line;
    /* The next job may say that it trains adapters before its start mark. */
    g_autoptr(Record) early = settings_new();
    if (record_place(jobs->settings, "mode").line > last_line)
        settings_copy_texts(jobs->settings, early, "mode");
    record_remove(jobs->settings, "mode");
    take_closing_settings(jobs);
    settings_forget(jobs->settings, 0, last_line, "device_name");
    settle_again(jobs);
    record_remove(jobs->settings, "params");
    settings_copy_texts(early, jobs->settings, "mode");
}

void jobs_take_memory(Jobs *jobs) {
    const Fact *fact = record_fact(jobs->settings, "memory_used_gb");
    if (!fact)
        return;
    Step reading = step_blank(fact->place.line);
    reading.memory_gb = value_as_number(fact->value);
    record_remove(jobs->settings, "memory_used_gb");
    /* Where any line may be a setting, the signs of a start are too weak to claim a peak that closes a job. */
    Steps *steps = jobs->is_between_jobs && !jobs->format->has_unmarked_settings ? NULL : latest_stretch(jobs)->steps;
    g_autoptr(Record) next = steps && have_settings_changed(jobs) ? describe(jobs, reading.line) : NULL;
    if (steps && !(next && is_other_job(jobs->run, next)))
        steps_note_memory(steps, &reading);
    else if (reading.memory_gb > field_either(jobs->next_peak.memory_gb, 0))
        jobs->next_peak = reading;
}

void jobs_finish(Jobs *jobs) {
    take_closing_settings(jobs);
    close_run(jobs);
    record_free(jobs->described);
    g_free(jobs);
}
