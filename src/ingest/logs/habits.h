/* How a log of someone's own design prints its steps, learnt from the first of them. */
#pragma once

#include "base/timestamp.h"
#include "ingest/io/input.h"
#include "ingest/logs/labels.h"
#include "ingest/logs/step_table.h"

typedef struct {
    Label timer;              /* the time of one step, or LABEL_COUNT */
    Label clock;              /* a time that runs on from the start, or LABEL_COUNT */
    gboolean has_bare_times;  /* with no unit */
    gboolean has_only_stamps; /* its steps have a loss and a time of day, but no time or rate */
    gboolean is_spread;       /* each step's speed is in the lines under the one that counts it */
    gboolean is_bar;
    gboolean bar_counts_passes; /* a count of steps beside the bar goes slower than it */
    double stride;              /* it prints one step in so many */
    gboolean has_vague_time;    /* whose label could as well mean all the steps since the last line */
    gboolean may_count_passes;  /* its counter is not called a step */
    gboolean marks_last_pass;
    double tokens_per_step;         /* the printed rate times the printed time */
    double counted_tokens_per_step; /* by its count of tokens so far */
    double passes;                  /* of accumulation in a step, where the time printed is only one pass's; else 0 */
    Label step_counter;             /* which of two counters is of whole steps */
} Habits;

/* `table` may be NULL. */
Habits habits_learn(Input *input, Labels *labels, StepTable *table);

/* Every step line holds one of these. NULL-terminated. */
extern const char *const habits_step_words[];

/* As labels_read, but a progress bar counts steps where it says that it trains, or shows a loss. */
Labelled habits_read_line(Labels *labels, const char *text);
gboolean habits_is_step(const Labelled *line);
/* Whether it counts a step and shows its loss, with or without a speed. */
gboolean habits_shows_loss(const Labelled *line, const char *text);
/* Whether `text`, read as `line`, is a step of a log that has only stamps. */
gboolean habits_is_stamped_step(const Labelled *line, const char *text);

/* The stamp before the step's number, after which a time of day may be when the job will end. */
Timestamp habits_find_stamp(const char *text);

/* NAN for LABEL_COUNT. LABEL_TIME_S takes in a time with no unit. */
double habits_value(const Labelled *line, Label label);
