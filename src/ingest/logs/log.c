/* Follows a log through its settings, steps, restarts and end. */
#include "ingest/logs/log.h"

#include "base/text.h"
#include "ingest/logs/shape.h"

#include <string.h>

/* After so many steps of a job, only step lines and the marks of a start or an end are sought. */
enum { STEADY_STEPS = 500, LEAST_STEPS_OF_A_RUN = 3 };

#define SAME_PACE 0.1
#define IDENTITY "gpus global_batch seq_len tp pp cp precision mode device_name model_name model.layers model.hidden"

static const char *const crash_marks[] = {"Traceback (most recent call", "*** JOB ", "*** STEP ", "CUDA out of memory",
                                          NULL};
static const char *const device_marks[] = {" (UUID: GPU-", "|   0  NVIDIA ", NULL};

typedef struct {
    Input *input;
    Reading *reading;
    const LogFormat *format;
    void *state;
    Record *settings;
    Record *described; /* the settings as they were when `run` last took them in */
    Record *run;
    Steps *steps;
    Steps *again; /* those since the numbers went back to the start, which may be the same run's or another's */
    int rank;
    double samples_per_step; /* these three turn a rate into a time */
    double tokens_per_step;
    double gpus;
    guint end_line;
    guint crash_line;
} Log;

static gboolean holds_any(const char *text, const char *const *marks) {
    for (; marks && *marks; marks++)
        if (strstr(text, *marks))
            return TRUE;
    return FALSE;
}

static void add_marks(GPtrArray *keywords, const char *const *marks) {
    for (; marks && *marks; marks++)
        g_ptr_array_add(keywords, (void *)*marks);
}

static void look_for(Scanner *scanner, const LogFormat *format, gboolean is_steady) {
    g_autoptr(GPtrArray) keywords = g_ptr_array_new();
    add_marks(keywords, format->step_marks);
    add_marks(keywords, format->start_marks);
    add_marks(keywords, format->end_marks);
    add_marks(keywords, is_steady ? (const char *const[]){crash_marks[0], NULL} : crash_marks);
    add_marks(keywords, is_steady ? NULL : device_marks);
    add_marks(keywords, is_steady ? NULL : format->other_marks);
    for (const Setting *setting = format->settings; !is_steady && setting && setting->name; setting++)
        g_ptr_array_add(keywords, (void *)setting->name);
    g_ptr_array_add(keywords, NULL);
    gboolean is_marked = format->step_marks && (is_steady || !format->has_unmarked_settings);
    scanner_look_for(scanner, is_marked ? (const char *const *)keywords->pdata : NULL);
}

Probe log_probe(const Sample *sample, const char *mark) {
    return !strstr(sample->text, mark) ? PROBE_NO : strstr(sample->text, ":::MLLOG") ? PROBE_LIKELY : PROBE_SURE;
}

void log_abort(Record *run, Place place, const char *what) {
    record_set_text(run, "status", "aborted", place);
    findings_add(run->findings, "incomplete-run", SEVERITY_WARNING, place.file, place,
                 "%s Its figures cover only what was logged, and may still include warming up.", what);
}

static Record *describe(const Log *log, guint line) {
    Record *run = record_new("training", input_line(log->input, line), BASIS_MEASURED);
    if (log->format->describe)
        log->format->describe(log->settings, run);
    if (!record_fact(run, "tokens_per_step"))
        settings_copy_numbers(log->settings, run, "global_batch");
    settings_copy_numbers(log->settings, run, "gpus seq_len tp pp cp tokens_per_step memory_used_gb");
    settings_copy_numbers(log->settings, run, "last_step");
    settings_copy_texts(log->settings, run, "device_name model_name software");
    if (!record_fact(run, "software"))
        record_set_text(run, "software", log->format->software, run->place);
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

static void fill_gaps(Record *run, const Record *later) {
    for (guint i = 0; i < later->facts->len; i++) {
        const Fact *fact = later->facts->pdata[i];
        if (!record_fact(run, fact->key) || text_among(fact->key, "last_step memory_used_gb"))
            record_put(run, fact->key, fact);
    }
}

static void add_status(const Log *log, const Steps *steps, Record *run) {
    double planned = field_either(steps->last.last_number, record_number(run, "last_step", NAN));
    record_remove(run, "last_step");
    Place last = input_line(log->input, steps->last.line);
    if (log->end_line > last.line)
        record_set_text(run, "status", "success", input_line(log->input, log->end_line));
    else if (steps->last.number + steps->stride > planned)
        record_set_text(run, "status", "success", last);
    else if (!isnan(planned))
        log_abort(run, last, text_intern("The log ends at step %.0f of %.0f.", steps->last.number, planned));
    else if (log->crash_line > last.line)
        log_abort(run, input_line(log->input, log->crash_line), "The job failed or was stopped after its last step.");
}

static gboolean has_speed(const Record *run) {
    return record_has_any(
        run, "step_time_s tokens_per_s tokens_per_s_per_gpu samples_per_s reported_mfu reported_tflops_per_gpu");
}

static void add_record(const Log *log, Steps *steps) {
    g_autoptr(Record) run = record_copy(log->run);
    run->place.line = g_array_index(steps->kept, Step, 0).line;
    steps_describe(steps, run);
    add_status(log, steps, run);
    if (has_speed(run))
        g_ptr_array_add(log->reading->records, g_steal_pointer(&run));
}

static gboolean is_far(double first, double second) {
    return fabs(first / second - 1) > SAME_PACE;
}

static gboolean is_other_pace(const Steps *steps, const Steps *again) {
    gboolean differs = is_far(steps_median_time(steps).value, steps_median_time(again).value);
    for (Rate rate = 0; rate <= RATE_SAMPLES; rate++)
        differs |= is_far(steps_median_rate(steps, rate).value, steps_median_rate(again, rate).value);
    return again->count > 1 && (differs || is_far(steps->largest.batch, again->largest.batch));
}

static void settle_again(Log *log) {
    g_autoptr(Steps) again = g_steal_pointer(&log->again);
    gboolean is_other_run = again && is_other_pace(log->steps, again);
    if (is_other_run)
        add_record(log, log->steps);
    if (is_other_run ||
        (again && again->last.number > log->steps->last.number &&
         g_array_index(again->kept, Step, 0).number <= g_array_index(log->steps->kept, Step, 0).number)) {
        steps_free(log->steps);
        log->steps = g_steal_pointer(&again);
    }
}

static void close_run(Log *log) {
    settle_again(log);
    if (log->steps)
        add_record(log, log->steps);
    g_clear_pointer(&log->steps, steps_free);
    g_clear_pointer(&log->run, record_free);
}

static gboolean has_news(const Log *log) {
    const GPtrArray *facts = log->settings->facts;
    if (!log->described || log->described->facts->len != facts->len)
        return TRUE;
    for (guint i = 0; i < facts->len; i++) {
        const Fact *now = facts->pdata[i];
        const Fact *then = log->described->facts->pdata[i];
        if (now->key != then->key || !value_equal(now->value, then->value))
            return TRUE;
    }
    return FALSE;
}

static Steps *latest_steps(const Log *log) {
    return log->again ? log->again : log->steps;
}

/* The settings hold the most memory printed so far, which says nothing of the next job. */
static void forget_memory(const Log *log, Record *next) {
    if (record_place(log->settings, "memory_used_gb").line > latest_steps(log)->last.line)
        return;
    record_remove(log->settings, "memory_used_gb");
    record_remove(next, "memory_used_gb");
}

static void take_news(Log *log, const Line *line) {
    g_autoptr(Record) next = describe(log, line->number);
    if (log->run && is_other_job(log->run, next)) {
        forget_memory(log, next);
        close_run(log);
    }
    if (log->run) {
        fill_gaps(log->run, next);
    } else {
        log->run = g_steal_pointer(&next);
        log->steps = steps_new(log->reading->options.warmup_steps);
        log->rank = line->rank;
    }
    record_free(log->described);
    log->described = record_copy(log->settings);
    log->gpus = record_number(log->run, "gpus", NAN);
    log->samples_per_step = record_number(log->run, "global_batch", NAN);
    log->tokens_per_step =
        record_number(log->run, "tokens_per_step", log->samples_per_step * record_number(log->run, "seq_len", NAN));
}

static void time_by_rate(const Log *log, Steps *steps, Step *step) {
    double tokens_per_s = field_either(step->rates[RATE_TOKENS], step->rates[RATE_TOKENS_PER_GPU] * log->gpus);
    double time_s =
        field_either(log->samples_per_step / step->rates[RATE_SAMPLES], log->tokens_per_step / tokens_per_s);
    if (isfinite(time_s) && (steps->count == 0 || steps->timed_by_rate)) {
        step->time_s = time_s;
        steps->timed_by_rate = TRUE;
    }
}

static void take_step(Log *log, Step *step, const Line *line) {
    Steps *steps = latest_steps(log);
    if (line->rank != log->rank && step->number <= steps->last.number)
        return;
    if (steps->count >= LEAST_STEPS_OF_A_RUN && step->number < steps->last.number &&
        step->number <= g_array_index(steps->kept, Step, 0).number) {
        settle_again(log);
        steps = log->again = steps_new(log->reading->options.warmup_steps);
    }
    if (isnan(step->time_s))
        time_by_rate(log, steps, step);
    steps_add(steps, step);
}

static void take_device(Log *log, const char *text, Place place) {
    const char *name = strstr(text, device_marks[0]) ? field_text(text, "GPU 0:", device_marks[0]) : NULL;
    if (strstr(text, device_marks[1]))
        name = field_text(text, "|   0 ", "  ");
    if (name && !strstr(name, "...") && !record_fact(log->settings, "device_name"))
        record_set_text(log->settings, "device_name", name, place);
}

static void take_other(Log *log, const Line *line) {
    const LogFormat *format = log->format;
    Place place = input_line(log->input, line->number);
    if (holds_any(line->text, format->end_marks))
        log->end_line = line->number;
    if (holds_any(line->text, crash_marks))
        log->crash_line = line->number;
    take_device(log, line->text, place);
    if ((!format->read_line || format->read_line(line->text, place, log->settings, log->state)) && format->settings)
        settings_take(log->settings, format->settings, line->text, place);
}

/* The number that a cut line ends in may have lost digits. */
static char *without_last_number(const Line *line) {
    gsize length = line->length;
    while (length > 0 && (g_ascii_isdigit(line->text[length - 1]) || strchr(".,+-", line->text[length - 1])))
        length--;
    return g_strndup(line->text, length);
}

static void follow(Log *log) {
    g_autoptr(Scanner) scanner = scanner_new(log->input, NULL);
    look_for(scanner, log->format, FALSE);
    guint steady = 0;
    gboolean has_other_lines = TRUE;
    for (Line line; scanner_next(scanner, &line) && log->reading->records->len < MOST_RUNS;) {
        g_autofree char *shortened = line.cut && log->steps ? without_last_number(&line) : NULL;
        Step step = step_blank(line.number);
        if (!log->format->read_step(shortened ? shortened : line.text, &step, log->settings, log->state)) {
            take_other(log, &line);
            has_other_lines = TRUE;
            if (holds_any(line.text, log->format->start_marks)) {
                if (steady >= STEADY_STEPS)
                    look_for(scanner, log->format, FALSE);
                steady = 0;
            }
            continue;
        }
        gboolean may_have_news = has_other_lines || steady < STEADY_STEPS || log->format->has_settings_in_steps;
        if (may_have_news && has_news(log))
            take_news(log, &line);
        has_other_lines = FALSE;
        if (line.cut && !shortened && line.length && g_ascii_isdigit(line.text[line.length - 1]))
            findings_add(log->reading->findings, "incomplete-run", SEVERITY_WARNING, log->reading->file,
                         input_line(log->input, line.number),
                         "%s stops inside its only step line, so the last number there may have lost digits. Check it, "
                         "or give a longer log.",
                         log->reading->file);
        take_step(log, &step, &line);
        if (++steady == STEADY_STEPS)
            look_for(scanner, log->format, TRUE);
    }
}

void log_read(Input *input, Reading *reading, const LogFormat *format, void *state) {
    g_autoptr(Record) settings = settings_new();
    settings->place = input_line(input, 0);
    Log log = {input, reading, format, state, settings};
    follow(&log);
    g_autoptr(Record) closing = describe(&log, 0);
    if (log.run && !is_other_job(log.run, closing))
        fill_gaps(log.run, closing);
    close_run(&log);
    record_free(log.described);
    log_check_count(reading, settings->place);
}

void log_check_count(Reading *reading, Place place) {
    if (reading->records->len >= MOST_RUNS)
        problems_add(reading->problems, place, "It holds %d runs or more, which is past the limit. Split it.",
                     MOST_RUNS);
}
