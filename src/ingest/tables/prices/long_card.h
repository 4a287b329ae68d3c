/* A rate card in CSV that is too long to hold as a table. */
#pragma once

#include "ingest/reader.h"

/* Streams it into listed offers. It reads nothing from a file of at most LIMIT_TABLE_ENTRIES rows, or one that does not
 * start as a rate card. */
void long_card_read(Input *input, Reading *reading);
