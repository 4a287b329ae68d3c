/* The proof of what a spec sheet says: each device could exist, and is like the catalog's where that knows it. */
#pragma once

#include "ingest/reader.h"

/* Tells the proof which label a figure stood under, for its evidence and its advice. The proof takes these out again.
 */
void accelerator_proof_label(Record *record, const char *key, const char *label);

/* Notes ties and doubts for the reading's accelerators. */
void accelerator_prove(Reading *reading);
