/* A log of someone's own design: labelled settings, then a line for each step. */
#include "base/text.h"
#include "ingest/io/keywords.h"
#include "ingest/io/stream.h"
#include "ingest/logs/echoed_source.h"
#include "ingest/logs/habits.h"
#include "ingest/logs/labelled_settings.h"
#include "ingest/logs/log.h"
#include "ingest/logs/spread_steps.h"
#include "ingest/proof/training.h"

#include <string.h>

enum { LINES_TO_PROBE = 1500, LONGEST_PROBED = 2000, LEAST_STEPS = 3 };

/* Few steps take longer, and many take so many milliseconds. */
#define LONGEST_BARE_SECONDS 40

typedef struct {
    Labels *labels;
    StepTable *table; /* or NULL */
    Habits habits;
    LabelledSettings *settings;
    EchoedSource source;
    double accumulation;
    gboolean counts_in_leaps; /* by a counter with no label, which may then be of samples */
    guint untimed;            /* steps with a loss and no speed */
    double epoch;
    double last;
    double offset; /* for step numbers that start again with each epoch */
} HomeMade;

static void number_step(HomeMade *log, const Labelled *line, Step *step) {
    double epoch = line->values[LABEL_EPOCH];
    double number = line->values[LABEL_STEP];
    if (epoch > log->epoch && number + log->offset <= log->last)
        log->offset = log->last + (number == 0);
    log->epoch = field_either(epoch, log->epoch);
    log->counts_in_leaps = line->has_bare_counter && number + log->offset > log->last + 1;
    log->last = step->number = number + log->offset;
    /* Counting may start from 0, so a log that ends one short is whole. */
    step->last_number = line->values[LABEL_LAST_STEP] - (number + 1 == line->values[LABEL_LAST_STEP]) + log->offset;
}

static gboolean read_step(const char *text, Step *step, Record *settings, void *state) {
    HomeMade *log = state;
    const Habits *habits = &log->habits;
    text = step_table_spell(log->table, text);
    Labelled line = habits_read_line(log->labels, text);
    gboolean is_step = habits->has_only_stamps ? habits_is_stamped_step(&line, text) : habits_is_step(&line);
    log->untimed += !is_step && habits_shows_loss(&line, text);
    if (!is_step || (habits->marks_last_pass && !strstr(text, "step)")))
        return FALSE;
    log->source = (EchoedSource){0};
    if (habits->step_counter != LABEL_STEP) {
        line.values[LABEL_STEP] = line.values[habits->step_counter];
        line.values[LABEL_LAST_STEP] = NAN;
    }
    if (isnan(line.values[LABEL_STEP]))
        return FALSE;
    if (isnan(log->last)) {
        record_set_number(settings, "printed_tokens_per_step", habits->tokens_per_step, settings->place);
        record_set_number(settings, "counted_tokens_per_step", habits->counted_tokens_per_step, settings->place);
        record_set_number(settings, "vague_stride", habits->has_vague_time && habits->stride > 1 ? habits->stride : NAN,
                          settings->place);
        record_set_number(settings, "may_count_passes", habits->may_count_passes, settings->place);
        labelled_settings_take_from_step(&line, place_line(settings->place.file, step->line), settings);
        log->accumulation = record_number(settings, "accumulation", 1);
    }
    number_step(log, &line, step);
    step->time_s = habits_value(&line, habits->timer) * MAX(habits->passes, 1);
    step->average_s = habits->timer == LABEL_AVERAGE_S ? NAN : line.values[LABEL_AVERAGE_S] * MAX(habits->passes, 1);
    step->stamp = habits->clock == LABEL_COUNT
                      ? habits_find_stamp(text)
                      : (Timestamp){habits_value(&line, habits->clock), .has_fraction = habits->timer == LABEL_COUNT};
    step->tick_s = habits->clock == LABEL_COUNT ? 0 : (float)line.tick_s;
    step->rates[RATE_TOKENS] = line.values[LABEL_TOKENS_PER_S];
    step->rates[RATE_TOKENS_PER_GPU] = line.values[LABEL_TOKENS_PER_S_PER_GPU];
    step->rates[RATE_SAMPLES] = line.values[LABEL_SAMPLES_PER_S];
    step->rates[RATE_TFLOPS_PER_GPU] = line.values[LABEL_TFLOPS];
    step->rates[RATE_MFU] = line.values[LABEL_MFU];
    step->memory_gb = line.values[LABEL_MEMORY_GB];
    return TRUE;
}

static gboolean read_line(const char *text, Place place, Record *settings, void *state) {
    HomeMade *log = state;
    LineOrigin origin = echoed_source_next(&log->source, text, place.line);
    if (origin == LINE_SOURCE_GOES_ON)
        settings_forget(settings, log->source.first_line, place.line, "");
    if (origin == LINE_PRINTED)
        labelled_settings_take(log->settings, text, place, settings);
    return FALSE;
}

/* What a printed time was taken to mean; NULL where it is plain, or where something else has checked it. */
static const char *guess_about_time(const Habits *habits, gboolean is_checked) {
    if (habits->has_only_stamps)
        return "no time is printed, so each step is the gap between the time stamps of its lines";
    if (habits->timer == LABEL_COUNT)
        return "the printed times are a running clock, so each step is the gap between two";
    if (habits->is_bar)
        return "a progress bar's pace, with each of its iterations taken as one step";
    if (habits->passes > 0)
        return text_intern("the printed time of one pass, times the %.0f passes of a step", habits->passes);
    if (is_checked)
        return NULL;
    if (habits->has_bare_times)
        return "the times have no unit, and are taken as seconds";
    return habits->stride > 1 ? "only some steps are printed, and each time is taken as one step's" : NULL;
}

/* What else an unchecked time could well mean, or NULL. */
static const char *other_meaning(const Record *run, const HomeMade *log, gboolean is_by_stamps) {
    const Habits *habits = &log->habits;
    gboolean has_rate =
        record_has_any(run, "reported_tokens_per_s reported_samples_per_s reported_tokens_per_s_per_gpu");
    if (habits->bar_counts_passes)
        return "The progress bar runs faster than the steps that are counted beside it, so its pace is that of one "
               "pass";
    if (!has_rate && log->accumulation > 1 && habits->passes == 0 && (habits->is_bar || habits->may_count_passes) &&
        record_fact(run, "global_batch") && !record_fact(run, "reported_mfu"))
        return "The job accumulates gradients, and the time may be that of one pass rather than of a whole step";
    if (!has_rate && log->counts_in_leaps && (is_by_stamps || habits->timer == LABEL_COUNT))
        return "The counter has no label, and may count samples rather than steps";
    if (has_rate || is_by_stamps || habits->timer == LABEL_COUNT || habits->timer == LABEL_AVERAGE_S ||
        record_has_any(run, WITNESS_STAMPS " " WITNESS_OVERRULED " " WITNESS_AVERAGE))
        return NULL;
    if (habits->has_bare_times && record_number(run, "step_time_s", 0) >= LONGEST_BARE_SECONDS)
        return "The times have no unit, and may be milliseconds rather than seconds";
    if (habits->stride > 1 && habits->has_vague_time && !habits->is_bar && !record_fact(run, "reported_mfu"))
        return "Only some steps are printed, and each time may be that of all the steps since the line before";
    return NULL;
}

/* Many scripts print what one rank did. The stamps check a rate only where the step time was worked out from it. */
static void mark_rate_of_unknown_scope(Reading *reading, Record *run, gboolean has_several_gpus) {
    Fact *rate = record_fact(run, "tokens_per_s");
    rate = rate && !rate->worked_out ? rate : record_fact(run, "samples_per_s");
    const Fact *time = record_fact(run, "step_time_s");
    double gpus = record_number(run, "gpus", NAN);
    if (!rate || rate->worked_out || gpus == 1 || (time && time->worked_out && record_fact(run, WITNESS_STAMPS)) ||
        (rate->note && g_str_has_prefix(rate->note, "from ")))
        return;
    fact_infer(rate, "taken as the whole job's rate, though the log does not say");
    if (gpus > 1 || has_several_gpus)
        training_doubt(reading, run, rate->place, "tokens_per_s tokens_per_s_per_gpu samples_per_s",
                       "The printed rate is taken as that of all %s GPUs, but nothing in the log shows that it is "
                       "not each one's.",
                       gpus > 1 ? text_intern("%.0f", gpus) : "the job's");
}

static void mark_guesses(Reading *reading, Record *run, const HomeMade *log) {
    gboolean is_checked = record_has_any(
        run, "reported_tokens_per_s reported_samples_per_s reported_tokens_per_s_per_gpu reported_step_time_s");
    Fact *time = record_fact(run, "step_time_s");
    time = time && !time->worked_out ? time : NULL;
    gboolean is_by_stamps = time && time->note && strstr(time->note, "time stamps");
    const char *guess = guess_about_time(&log->habits, is_checked || is_by_stamps);
    if (guess)
        fact_infer(time, "%s", guess);
    const char *doubt = time ? other_meaning(run, log, is_by_stamps) : NULL;
    if (doubt)
        training_doubt(reading, run, time->place, "step_time_s", "%s. Nothing else in the log settles it.", doubt);
    if (!is_checked)
        mark_rate_of_unknown_scope(reading, run, labelled_settings_show_several_gpus(log->settings));
}

static StepTable *find_table(Input *input) {
    g_autoptr(GString) start = stream_head(input_source(input), STREAM_TEXT, STEP_TABLE_START_BYTES);
    return step_table_new(start->str);
}

/* Parts of the labels of settings. A bare "gpu" is not one, since it is in the host's name on every line of many logs.
 */
static const char *const setting_marks[] = {"atch", "ATCH", "seq_", "seq ",     "Seq ",  "SEQ_",  "equence",
                                            "GPUs", "GPUS", "GPU ", "GPU_",     "GPU:",  "GPU=",  "gpus",
                                            "gpu ", "gpu_", "gpu:", "gpu=",     "gpu'",  "gpu\"", "evice",
                                            "orld", "odel", "ODEL", "recision", "dtype", NULL};

static void read_home_made(Input *input, Reading *reading) {
    g_autoptr(Labels) labels = labels_new();
    g_autoptr(LabelledSettings) settings = labelled_settings_new(labels);
    g_autoptr(StepTable) table = find_table(input);
    HomeMade log = {labels, table, habits_learn(input, labels, table), settings, .epoch = NAN, .last = NAN};
    const LogFormat format = {
        .step_marks = table || log.habits.is_spread ? NULL : habits_step_words,
        .start_marks = setting_marks,
        .other_marks = (const char *const[]){"eak memory", NULL},
        .has_unmarked_settings = TRUE,
        .opens_step = log.habits.is_spread ? spread_opens_step : NULL,
        .extend_step = spread_extend_step,
        .read_step = read_step,
        .read_line = read_line,
        .describe = labelled_settings_describe,
    };
    log_read(input, reading, &format, &log);
    for (guint i = 0; i < reading->records->len; i++)
        mark_guesses(reading, reading->records->pdata[i], &log);
    if (reading->records->len == 0 && log.untimed >= LEAST_STEPS)
        reading->reason =
            "It is a training log whose steps have no time, rate or time stamp that gpubrief knows. Print "
            "one with each step, give its run a 'pattern', or type the run's figures in briefing.yaml.";
}

typedef struct {
    guint timed;
    guint counted;
    guint with_loss;
    char last_words[LONGEST_PROBED + 1]; /* the letters of the last timed line */
    gboolean is_like_a_log;
} Signs;

/* Instructions have steps and times too. But they show no loss or rate, and no two are in the same words. */
static void note_signs(Signs *signs, const Labelled *line, const char *text) {
    signs->counted += line->values[LABEL_STEP] >= 0;
    signs->with_loss += habits_shows_loss(line, text);
    if (!habits_is_step(line))
        return;
    char words[sizeof signs->last_words];
    gsize length = 0;
    for (const char *at = text; *at && length < LONGEST_PROBED; at++)
        if (g_ascii_isalpha(*at))
            words[length++] = *at;
    words[length] = '\0';
    gboolean repeats =
        signs->timed++ > 0 && strncmp(words, signs->last_words, MIN(length, strlen(signs->last_words))) == 0;
    signs->is_like_a_log |= repeats || strcasestr(text, "loss") || strcasestr(text, "tok");
    g_strlcpy(signs->last_words, words, sizeof words);
}

static Signs find_signs(const char *sample, gboolean is_start) {
    g_autoptr(Keywords) keywords = keywords_new(habits_step_words);
    g_autoptr(Labels) labels = labels_new();
    g_autoptr(StepTable) table = is_start ? step_table_new(sample) : NULL;
    gsize length = strlen(sample);
    const char *end = sample + length - MIN(length, KEYWORDS_OVERREAD);
    Signs signs = {0};
    const char *at = sample;
    for (guint lines = 0; lines < LINES_TO_PROBE && signs.timed < LEAST_STEPS && at < end; lines++) {
        const char *hit = table ? at + strspn(at, "\r\n") : keywords_find(keywords, at, end);
        if (!hit)
            break;
        while (hit > at && hit[-1] != '\n' && hit[-1] != '\r')
            hit--;
        at = hit + strcspn(hit, "\r\n");
        g_autofree char *start = g_strndup(hit, MIN(at - hit, LONGEST_PROBED));
        const char *text = step_table_spell(table, start);
        Labelled line = habits_read_line(labels, text);
        note_signs(&signs, &line, text);
    }
    return signs;
}

static Probe probe(const Sample *sample) {
    Signs signs = find_signs(sample->text, sample->is_start);
    if (signs.timed == 0 && signs.counted >= 2) {
        g_autofree char *joined = spread_join(sample->text);
        Signs spread = find_signs(joined, FALSE);
        signs = spread.is_like_a_log && spread.timed >= 2 ? spread : signs;
    }
    if (signs.is_like_a_log && signs.timed >= 2)
        return signs.timed >= LEAST_STEPS ? PROBE_MAYBE : PROBE_LAST_RESORT;
    return signs.with_loss >= LEAST_STEPS ? PROBE_LAST_RESORT : PROBE_NO;
}

const Reader home_made_reader = {"home-made", "Home-made log", probe, read_home_made};
