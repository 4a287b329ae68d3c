/* Hands each line of a log to its format, and skims the long stretches in which there are only steps. */
#include "ingest/logs/log.h"

#include "ingest/io/console.h"
#include "ingest/logs/job_signs.h"
#include "ingest/logs/joined_lines.h"

#include <string.h>

/* The search for marks is only quick when all are long. So after so many steps in a row, the short ones are left out.
 * At any sign of another job, the lines since the last step are read again in full. */
enum { STEPS_BEFORE_SKIMMING = 500, LONG_MARK = 10 };

static const char *const crash_marks[] = {"Traceback (most recent call", "*** JOB ",      "*** STEP ",
                                          "CUDA out of memory",          "CANCELLED AT ", NULL};

typedef struct {
    Input *input;
    Reading *reading;
    const LogFormat *format;
    void *state;
    Record *settings;
    Jobs *jobs;
    Console *console;
    Console *follower; /* stays behind, to read again what was skimmed. NULL until it is needed */
    guint followed_to;
    guint steps_in_a_row;
    guint last_step_line;
    gboolean has_other_lines; /* since the last step */
} Log;

static gboolean holds_any(const char *text, const char *const *marks) {
    for (; marks && *marks; marks++)
        if (strstr(text, *marks))
            return TRUE;
    return FALSE;
}

static void add_marks(GPtrArray *keywords, const char *const *marks, gsize shortest) {
    for (; marks && *marks; marks++)
        if (strlen(*marks) >= shortest)
            g_ptr_array_add(keywords, (void *)*marks);
}

static void look_for(Console *console, const LogFormat *format, gboolean skims) {
    gsize shortest = skims ? LONG_MARK : 0;
    g_autoptr(GPtrArray) keywords = g_ptr_array_new();
    add_marks(keywords, format->step_marks, 0);
    add_marks(keywords, format->start_marks, 0);
    add_marks(keywords, format->end_marks, 0);
    add_marks(keywords, crash_marks, shortest);
    add_marks(keywords, job_sign_marks, shortest);
    add_marks(keywords, format->other_marks, shortest);
    for (const Setting *setting = format->settings; setting && setting->name; setting++)
        add_marks(keywords, (const char *const[]){setting->name, NULL}, shortest);
    g_ptr_array_add(keywords, NULL);
    gboolean is_marked = format->step_marks && (skims || !format->has_unmarked_settings);
    console_look_for(console, is_marked ? (const char *const *)keywords->pdata : NULL);
}

Probe log_probe(const Sample *sample, const char *mark) {
    return !strstr(sample->text, mark) ? PROBE_NO : strstr(sample->text, ":::MLLOG") ? PROBE_LIKELY : PROBE_SURE;
}

static void take_other(Log *log, const Line *line) {
    const LogFormat *format = log->format;
    Place place = input_line(log->input, line->number);
    if (holds_any(line->text, format->start_marks))
        jobs_take_event(log->jobs, JOB_STARTS, line->number);
    if (holds_any(line->text, format->end_marks))
        jobs_take_event(log->jobs, JOB_ENDS, line->number);
    if (holds_any(line->text, crash_marks))
        jobs_take_event(log->jobs, JOB_CRASHES, line->number);
    job_signs_take(log->settings, line->text, place, log->last_step_line);
    if ((!format->read_line || format->read_line(line->text, place, log->settings, log->state)) && format->settings)
        settings_take(log->settings, format->settings, line->text, place);
    jobs_take_memory(log->jobs);
    log->has_other_lines = TRUE;
}

static gboolean is_skimming(const Log *log) {
    return log->steps_in_a_row >= STEPS_BEFORE_SKIMMING && !log->format->opens_step;
}

/* Reads in full the lines between the last step and line `before`. */
static void stop_skimming(Log *log, guint before) {
    if (is_skimming(log))
        look_for(log->console, log->format, FALSE);
    gboolean has_gap = is_skimming(log) && log->format->step_marks && before > log->last_step_line + 1;
    log->steps_in_a_row = 0;
    if (!has_gap)
        return;
    log->follower = log->follower ? log->follower : console_new_for_log(log->input, NULL);
    console_look_for(log->follower, log->format->step_marks);
    Line line;
    while (log->followed_to < log->last_step_line && console_next(log->follower, &line))
        log->followed_to = line.number;
    look_for(log->follower, log->format, FALSE);
    while (console_next(log->follower, &line) && (log->followed_to = line.number) < before)
        if (line.number > log->last_step_line)
            take_other(log, &line);
}

/* Lines that go with steps, and a job's end, say nothing of the next job. */
static gboolean may_be_of_another_job(const LogFormat *format, const char *text) {
    return holds_any(text, format->start_marks) ||
           !(holds_any(text, format->step_marks) || holds_any(text, format->end_marks) || holds_any(text, crash_marks));
}

/* The number that a cut line ends in may have lost digits. */
static char *without_last_number(const Line *line) {
    gsize length = line->length;
    while (length > 0 && (g_ascii_isdigit(line->text[length - 1]) || strchr(".,+-", line->text[length - 1])))
        length--;
    return g_strndup(line->text, length);
}

static void take_step(Log *log, Step *step, const Line *line) {
    if (is_skimming(log) && jobs_is_break(log->jobs, step, line->rank))
        stop_skimming(log, line->number);
    if (log->has_other_lines || !is_skimming(log) || log->format->has_settings_in_steps)
        jobs_take_settings(log->jobs, line->number);
    if (line->cut && !log->last_step_line && line->length && g_ascii_isdigit(line->text[line->length - 1]))
        finding_advise(
            findings_add(log->reading->findings, "incomplete-run", SEVERITY_WARNING, log->reading->file,
                         input_line(log->input, line->number),
                         "%s stops inside its only step line, so the last number there may have lost digits.",
                         log->reading->file),
            "Check it, or give a longer log.");
    jobs_take_step(log->jobs, step, line->rank);
    log->has_other_lines = FALSE;
    log->last_step_line = line->number;
    if (++log->steps_in_a_row == STEPS_BEFORE_SKIMMING && is_skimming(log))
        look_for(log->console, log->format, TRUE);
}

void log_read(Input *input, Reading *reading, const LogFormat *format, void *state) {
    g_autoptr(Record) settings = settings_new();
    g_autoptr(Console) console = console_new_for_log(input, NULL);
    g_auto(JoinedLines) lines = {console, format->opens_step, format->extend_step};
    settings->place = input_line(input, 0);
    Log log = {input, reading, format, state, settings, jobs_new(reading, format, settings), console};
    look_for(console, format, FALSE);
    for (Line line; joined_lines_next(&lines, &line) && reading->records->len < MOST_RUNS;) {
        g_autofree char *shortened = line.cut && log.last_step_line ? without_last_number(&line) : NULL;
        Step step = step_blank(line.number);
        if (format->read_step(shortened ? shortened : line.text, &step, settings, state)) {
            take_step(&log, &step, &line);
            continue;
        }
        if (is_skimming(&log) && may_be_of_another_job(format, line.text))
            stop_skimming(&log, line.number);
        take_other(&log, &line);
    }
    jobs_finish(log.jobs);
    g_clear_pointer(&log.follower, console_free);
    log_check_count(reading, settings->place);
}

void log_check_count(Reading *reading, Place place) {
    if (reading->records->len >= MOST_RUNS)
        problems_add(reading->problems, place, "It holds %d runs or more, which is past the limit. Split it.",
                     MOST_RUNS);
}
