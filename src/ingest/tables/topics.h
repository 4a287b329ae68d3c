/* Hands each grid of a file to the reader of its topic. */
#pragma once

#include "ingest/reader.h"

/* Reads every Grid * of a file. Returns whether there was one. */
gboolean entries_read(const GPtrArray *grids, Reading *reading);
