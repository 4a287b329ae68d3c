/* Which statistic a figure of a results table is, where its own heading does not say. */
#pragma once

#include "ingest/tables/entry.h"

/* The key under which to record the field's figure, going by the words of its heading, of its entry's label and of
 * the caption. A mean or a p95 is never a median: for those latencies it is NULL, and the record gets a note. `fact`
 * is told what was assumed. */
const char *statistic_key(const Entry *entry, Record *record, const Field *field, Fact *fact);
