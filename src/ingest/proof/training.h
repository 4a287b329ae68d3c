/* The proof of a training run: its step time against the log's other clocks and rates, and its model against the
 * printed count of parameters. */
#pragma once

#include "ingest/reader.h"

/* A witness is a second opinion that a reader leaves among a run's facts. The proof weighs each, and removes it. */
#define WITNESS_STAMPS "witness.stamps"       /* seconds a step, by the time stamps */
#define WITNESS_AVERAGE "witness.average"     /* the mean step time that the log itself keeps */
#define WITNESS_WHOLE "witness.whole"         /* the whole job's time over its steps, with its pauses */
#define WITNESS_PARAMS "witness.params"       /* the printed count of parameters */
#define WITNESS_PARTIAL "witness.partial"     /* the printed rates count steps that the job did not do */
#define WITNESS_OVERRULED "witness.overruled" /* the printed speed is known to be wrong, and a finding says why */

/* The advice for a doubt that typing any of the space-separated run `keys` settles. Interned. */
const char *training_advice(const char *keys);

/* Notes a doubt with that advice. */
void training_doubt(Reading *reading, Record *run, Place place, const char *keys, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

void training_prove(Reading *reading, Record *run);
