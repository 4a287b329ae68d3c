/* The settings of a log that someone designed themselves: "GPUs: 4 x H100", "Seq len: 4096 | Precision: bf16". */
#pragma once

#include "ingest/logs/labels.h"
#include "records/record.h"

typedef struct LabelledSettings LabelledSettings;

/* Borrows `labels`. */
LabelledSettings *labelled_settings_new(Labels *labels);
void labelled_settings_free(LabelledSettings *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LabelledSettings, labelled_settings_free)

/* Takes the settings in a line that is not a step. */
void labelled_settings_take(LabelledSettings *reader, const char *text, Place place, Record *settings);

/* Takes the batch and the length that a step line gives. */
void labelled_settings_take_from_step(const Labelled *line, Place place, Record *settings);

/* A LogFormat's `describe`. A `printed_tokens_per_step` among the settings, which is a printed rate times a printed
 * time, settles what a batch means. */
void labelled_settings_describe(const Record *settings, Record *run);

/* Whether the lines so far show a job of several GPUs, though they may not count them. */
gboolean labelled_settings_show_several_gpus(const LabelledSettings *reader);
