/* Holds the power in a record, of telemetry or of a run, against what one GPU can draw. */
#pragma once

#include "ingest/reader.h"

#define POWER_ADVICE "To settle it, give the run 'gpu_w' in briefing.yaml."

/* Why `watts` cannot be the mean draw of one GPU, whose limit or rating is `most_w` and is described by `bound`: "its
 * rating". Interned; NULL where it can be. */
const char *power_excess(double watts, double most_w, const char *bound);

/* Proves each record of the reading that has a GPU's power. */
void power_prove(Reading *reading);
