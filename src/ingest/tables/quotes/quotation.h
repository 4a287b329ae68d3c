/* A seller's document, read as a whole: a quotation or bill of materials with a line for each item, an order form, or
 * a letter. The priced lines are found (rows.h), interpreted (arithmetic.h, systems.h, terms.h) and tied to the printed
 * totals (orders.h). A sheet with an offer to a row is read by quotes.c. */
#pragma once

#include "ingest/reader.h"
#include "ingest/tables/table_file.h"

/* Whether the file, as it was split into tables, has priced items, or is a letter with prices of GPUs in its text. */
gboolean quotation_is_in(const TableFile *file, const ReadOptions *options);

/* Reads the file's priced items, and then with `read_grids` those of `grids` (Grid *) that hold other rows. Their
 * offers get the terms that stand outside their table. Where the file has given nothing, the offers in its text are
 * read. Returns what `read_grids` does. */
gboolean quotation_read_with(const TableFile *file, GPtrArray *grids,
                             gboolean (*read_grids)(const GPtrArray *grids, Reading *reading), Reading *reading);
