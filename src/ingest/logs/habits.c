/* Works out which of a log's times is a step's, and which counter is of whole steps. */
#include "ingest/logs/habits.h"

#include "ingest/logs/joined_lines.h"
#include "ingest/logs/progress.h"
#include "ingest/logs/spread_steps.h"

#include <string.h>

enum { STEPS_TO_PREVIEW = 50, LINES_TO_PREVIEW = 20000, STAMP_WITHIN = 36 };

const char *const habits_step_words[] = {"step",  "Step", "STEP", "iter", "Iter", "ITER",
                                         "atch ", "%|",   "loss", "Loss", NULL};

double habits_value(const Labelled *line, Label label) {
    if (label == LABEL_TIME_S)
        return field_either(line->values[LABEL_TIME_S], line->values[LABEL_BARE_TIME]);
    return label == LABEL_COUNT ? NAN : line->values[label];
}

gboolean habits_is_step(const Labelled *line) {
    const double *values = line->values;
    return values[LABEL_STEP] >= 0 && !line->is_evaluation &&
           (habits_value(line, LABEL_TIME_S) > 0 || values[LABEL_AVERAGE_S] > 0 || values[LABEL_TOKENS_PER_S] > 0 ||
            values[LABEL_TOKENS_PER_S_PER_GPU] > 0 || values[LABEL_SAMPLES_PER_S] > 0);
}

Labelled habits_read_line(Labels *labels, const char *text) {
    Step bar = step_blank(0);
    const char *meter = strstr(text, "%|");
    /* A script's arguments may well name a step and a time. */
    if (!meter || !progress_read(text, &bar))
        return labels_read(labels, strstr(text, "Namespace(") ? "" : text);
    Labelled line = labels_read(labels, meter);
    line.is_evaluation = labels_read(labels, text).is_evaluation;
    gboolean trains = strcasestr(text, "loss") || strstr(text, "Training") || strstr(text, "Epoch ") ||
                      strstr(text, "Train:") || strstr(text, "Iteration:");
    line.values[LABEL_SECOND_STEP] = line.values[LABEL_STEP];
    line.values[LABEL_STEP] = trains ? bar.number : NAN;
    line.values[LABEL_LAST_STEP] = NAN;
    line.values[LABEL_TIME_S] = bar.time_s;
    line.values[LABEL_SECOND_TIME_S] = NAN;
    return line;
}

Timestamp habits_find_stamp(const char *text) {
    const char *end = text + strnlen(text, STAMP_WITHIN);
    const char *word = strcasestr(text, "step");
    word = word ? word : strcasestr(text, "iter");
    word = word ? word : strcasestr(text, "epoch");
    return timestamp_find(text, word && word > end ? word : end);
}

gboolean habits_shows_loss(const Labelled *line, const char *text) {
    return line->values[LABEL_STEP] >= 0 && !line->is_evaluation && strcasestr(text, "loss");
}

gboolean habits_is_stamped_step(const Labelled *line, const char *text) {
    return habits_shows_loss(line, text) && !isnan(habits_find_stamp(text).seconds);
}

static const Labelled *line_at(const GArray *lines, guint index) {
    return &g_array_index(lines, Labelled, index);
}

/* A clock rises, though it may be set back to nothing after the warm-up or for each epoch. */
static gboolean is_clock(const GArray *lines, Label label) {
    guint count = 0, rises = 0, resets = 0;
    double last_s = NAN, least_s = INFINITY, most_s = 0;
    for (guint i = 0; i < lines->len; i++) {
        double time_s = habits_value(line_at(lines, i), label);
        if (isnan(time_s))
            continue;
        if (time_s < last_s && time_s > last_s / 2)
            return FALSE;
        count++;
        rises += time_s > last_s;
        resets += time_s < last_s;
        least_s = MIN(least_s, time_s);
        most_s = MAX(most_s, time_s);
        last_s = time_s;
    }
    gboolean grows = most_s > 1.3 * least_s;
    if (rises + 1 == count)
        return count >= 8 || (count >= 3 && grows);
    return grows && rises >= 5 * MAX(resets, 1) && 2 * rises >= count;
}

static gboolean has_values(const GArray *lines, Label label) {
    guint count = 0;
    for (guint i = 0; i < lines->len; i++)
        count += habits_value(line_at(lines, i), label) > 0;
    return 2 * count > lines->len;
}

static void choose_times(const GArray *lines, Habits *habits) {
    gboolean has_first = has_values(lines, LABEL_TIME_S);
    gboolean is_first_clock = !habits->is_bar && is_clock(lines, LABEL_TIME_S);
    gboolean is_second_clock = is_clock(lines, LABEL_SECOND_TIME_S);
    habits->clock = is_first_clock ? LABEL_TIME_S : is_second_clock ? LABEL_SECOND_TIME_S : LABEL_COUNT;
    if (is_first_clock)
        habits->timer = !is_second_clock && has_values(lines, LABEL_SECOND_TIME_S) ? LABEL_SECOND_TIME_S : LABEL_COUNT;
    else
        habits->timer = !has_first && has_values(lines, LABEL_AVERAGE_S) ? LABEL_AVERAGE_S : LABEL_TIME_S;
}

/* With two counters, as in "iter 16 step 2" or "step 2 micro_step 16", the slower is of whole steps. */
static void count_passes(const GArray *lines, gboolean is_time_of_pass, Habits *habits) {
    const double *first = line_at(lines, 0)->values;
    const double *last = line_at(lines, lines->len - 1)->values;
    double passes = (last[LABEL_STEP] - first[LABEL_STEP]) / (last[LABEL_SECOND_STEP] - first[LABEL_SECOND_STEP]);
    if (habits->is_bar) {
        habits->bar_counts_passes = passes >= 1.5;
        return;
    }
    double by_totals = last[LABEL_STEP] / last[LABEL_SECOND_STEP];
    if (habits->marks_last_pass && by_totals == floor(by_totals))
        passes = by_totals;
    gboolean prints_every_pass = habits->stride <= 1 && passes >= 1.5;
    if (isfinite(passes) && passes >= 1.5 && (is_time_of_pass || prints_every_pass)) {
        habits->passes = round(passes);
        habits->step_counter = LABEL_SECOND_STEP;
    }
}

/* The first lines of the first job, without those that other ranks repeat. Where one step has several lines that a
 * second counter tells apart, each is a pass. */
static GArray *first_steps(Input *input, Labels *labels, StepTable *table, Habits *habits, gboolean *is_time_of_pass) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Labelled));
    g_autoptr(Console) console = console_new_for_log(input, table || habits->is_spread ? NULL : habits_step_words);
    g_auto(JoinedLines) joined = {console, habits->is_spread ? spread_opens_step : NULL, spread_extend_step};
    Labelled last = labels_read(labels, "");
    double passes = 1;
    g_autoptr(GArray) advances = g_array_new(FALSE, FALSE, sizeof(double));
    for (Line line; lines->len < STEPS_TO_PREVIEW && joined_lines_next(&joined, &line) && !line.cut;) {
        line.text = step_table_spell(table, line.text);
        Labelled step = habits_read_line(labels, line.text);
        if (!habits_is_step(&step))
            continue;
        double advance = step.values[LABEL_STEP] - last.values[LABEL_STEP];
        if (advance < 0)
            break;
        passes = advance == 0 ? passes + (step.values[LABEL_SECOND_STEP] > last.values[LABEL_SECOND_STEP]) : 1;
        habits->passes = passes > 1 && !habits->is_bar ? MAX(passes, habits->passes) : habits->passes;
        last = step;
        if (advance == 0)
            continue;
        habits->is_bar |= strstr(line.text, "%|") != NULL;
        if (advance > 0)
            g_array_append_val(advances, advance);
        habits->marks_last_pass |= strstr(line.text, "step)") && strstr(line.text, "iter time");
        habits->may_count_passes = !strcasestr(line.text, "step") || strcasestr(line.text, "micro");
        *is_time_of_pass |= strcasestr(line.text, "iter time") || strcasestr(line.text, "iter_time");
        /* The meters that time the loading of data beside the step give both for one step. */
        step.has_vague_time &= !strcasestr(line.text, "data");
        g_array_append_val(lines, step);
    }
    habits->stride = field_either(steps_middle(advances), 1);
    return lines;
}

/* Whether most of the first steps have a speed once the lines under them are joined to them. */
static gboolean has_spread_steps(Input *input, Labels *labels) {
    g_autoptr(Console) console = console_new_for_log(input, NULL);
    g_auto(JoinedLines) joined = {console, spread_opens_step, spread_extend_step};
    guint counted = 0, timed = 0;
    double last = NAN;
    for (Line line;
         counted < STEPS_TO_PREVIEW && joined_lines_next(&joined, &line) && line.number < LINES_TO_PREVIEW;) {
        if (!spread_opens_step(line.text))
            continue;
        Labelled step = habits_read_line(labels, line.text);
        if (step.is_evaluation || isnan(step.values[LABEL_STEP]))
            continue;
        counted += step.values[LABEL_STEP] != last;
        timed += habits_is_step(&step);
        last = step.values[LABEL_STEP];
    }
    return timed >= 2 && 2 * timed > counted;
}

static void learn(Input *input, Labels *labels, StepTable *table, Habits *habits) {
    gboolean is_time_of_pass = FALSE;
    g_autoptr(GArray) lines = first_steps(input, labels, table, habits, &is_time_of_pass);
    habits->is_spread = lines->len == 0 && !table && has_spread_steps(input, labels);
    if (habits->is_spread) {
        g_array_unref(lines);
        lines = first_steps(input, labels, table, habits, &is_time_of_pass);
    }
    habits->has_only_stamps = lines->len == 0;
    if (habits->has_only_stamps) {
        habits->timer = LABEL_COUNT;
        habits->may_count_passes = TRUE;
        return;
    }
    choose_times(lines, habits);
    count_passes(lines, is_time_of_pass, habits);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < lines->len; i++) {
        const Labelled *line = line_at(lines, i);
        double product = habits_value(line, habits->timer) * MAX(habits->passes, 1) * line->values[LABEL_TOKENS_PER_S];
        if (product > 0)
            g_array_append_val(tokens, product);
        habits->has_bare_times |= isnan(line->values[LABEL_TIME_S]) && habits_value(line, LABEL_TIME_S) > 0;
        habits->has_vague_time |= line->has_vague_time;
    }
    habits->tokens_per_step = steps_middle(tokens);
    const double *first = line_at(lines, 0)->values;
    const double *last = line_at(lines, lines->len - 1)->values;
    double counted = (last[LABEL_TOKENS_SO_FAR] - first[LABEL_TOKENS_SO_FAR]) /
                     (last[habits->step_counter] - first[habits->step_counter]);
    habits->counted_tokens_per_step = counted > 0 ? counted : NAN;
}

Habits habits_learn(Input *input, Labels *labels, StepTable *table) {
    Habits habits = {.timer = LABEL_TIME_S,
                     .clock = LABEL_COUNT,
                     .tokens_per_step = NAN,
                     .counted_tokens_per_step = NAN,
                     .step_counter = LABEL_STEP};
    learn(input, labels, table, &habits);
    return habits;
}
