/* Makes a table of what stands inside a datasheet's frame. */
#pragma once

#include "ingest/tables/specs/sheet_frame.h"

/* Wrapped lines become one cell, and a cell in the middle of several columns is given to each of them. */
void sheet_table_add(TableFile *file, const GArray *snippets, const Frame *frame, guint page);
