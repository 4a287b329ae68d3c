/* Holds a serving result's rates against its own counts, its concurrency and its latencies. */
#pragma once

#include "ingest/reader.h"

/* Proves each result that a tool wrote. People's tables of results have their own proof. */
void serving_prove(Reading *reading);
