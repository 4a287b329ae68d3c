/* The lines at the head of a document that may say what it is about. */
#pragma once

#include "ingest/tables/table_file.h"

/* Interned texts, the likeliest first: for a PDF what its first page has in its largest type, and then the first lines
 * of prose before `table`. */
GPtrArray *title_lines(const TableFile *file, const Table *table);
