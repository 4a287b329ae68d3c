/* A rate card, in CSV or as a JSON array, that is too long to hold as a table. */
#pragma once

#include "ingest/reader.h"

/* Streams it into listed offers. It reads nothing from a file of at most LIMIT_TABLE_ENTRIES rows, or one that does not
 * start as a rate card. */
void long_card_read(Input *input, Reading *reading);
void long_card_read_json(Input *input, Reading *reading);

/* Whether the file is a JSON array with too many objects to parse whole. */
gboolean long_card_is_long_array(Input *input);
