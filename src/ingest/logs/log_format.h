/* What is special to one trainer's log. See log.h. */
#pragma once

#include "ingest/logs/settings.h"
#include "ingest/logs/steps.h"

/* Lists are NULL-terminated. Anything but `read_step` may be NULL. */
typedef struct {
    const char *software;
    const char *const *step_marks;  /* every step line holds one. NULL where any line may be a step */
    const char *const *start_marks; /* a job prints one before its settings */
    const char *const *end_marks;   /* a job prints one when it is done */
    const char *const *other_marks; /* of further lines for `read_line` */
    gboolean has_unmarked_settings; /* so any line may hold one */
    gboolean has_settings_in_steps; /* so any step line, however late, may be another job's first */
    gboolean starts_afresh;         /* a job prints all its settings after its start mark, so earlier ones lapse */
    const Setting *settings;
    /* For steps that take several lines: whether a line opens one, and whether `next` belongs to it, in which case it
     * has been added. */
    gboolean (*opens_step)(const char *text);
    gboolean (*extend_step)(GString *step, const char *next);
    /* Fills in a blank step, and returns whether the line is one. It may add to the settings. */
    gboolean (*read_step)(const char *text, Step *step, Record *settings, void *state);
    /* Adds to the settings from any other line, and returns whether the table of settings should see it too. A
     * `memory_used_gb` is one reading, of which the job keeps its largest. */
    gboolean (*read_line)(const char *text, Place place, Record *settings, void *state);
    /* Gives a run the facts that its settings stand for. These are copied as they are: gpus, global_batch, seq_len, tp,
     * pp, cp, tokens_per_step, mode, device_name, model_name and software. `last_step` is the number of the step that
     * the job means to end at, and may be set on either. */
    void (*describe)(const Record *settings, Record *run);
} LogFormat;
