/* How far a job has got, from a tqdm bar (" 8%|#  | 8/100 [00:24<04:36,  3.00s/it]") or from a line of LLaMA-Factory's
 * trainer_log.jsonl or of ms-swift's logging.jsonl. */
#pragma once

#include "ingest/logs/steps.h"

#define SWIFT_MARK "global_step/max_steps"

/* Gives a blank step its number, its last number, its stamp and any time. FALSE unless the line is one of those, and
 * counts iterations. */
gboolean progress_read(const char *text, Step *step);
