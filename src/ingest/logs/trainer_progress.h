/* The speed of a Trainer's job from what it prints on the way: its progress bar, and the rates that callbacks log. */
#pragma once

#include "ingest/logs/settings.h"
#include "ingest/reader.h"

#define LLAMA_FACTORY "LLaMA-Factory"
#define LLAMA_FACTORY_MARK "\"current_steps\":"

/* Both read the job that starts at the place of `settings` (see trainer_summary.h). */

/* Returns whether the bar shows that the job reached its last step. */
gboolean trainer_add_progress(Input *input, const Reading *reading, const Record *settings, Record *run);

/* Adds the median rate of tokens in the lines that log the loss. */
void trainer_add_logged_rates(Input *input, const Reading *reading, const Record *settings, Record *run);
