/* Finds the reader for a file by its content. */
#pragma once

#include "ingest/io/stream.h"
#include "ingest/reader.h"

/* A reading with nothing in it. `options` may be NULL. */
Reading *reading_new(const char *name, const ReadOptions *options);

/* Leaves `reading` with records, problems or a reason. */
void recognise(Input *input, Reading *reading);
