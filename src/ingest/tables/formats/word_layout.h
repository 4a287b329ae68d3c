/* Finds tables among words that have only their positions: a page of a PDF, or text lined up with spaces. */
#pragma once

#include "ingest/tables/table_file.h"

/* A gap of more than this many heights of a line parts two columns. */
#define LAYOUT_COLUMN_GAP 0.8

/* Adds the page's tables and prose to `file`. `words` is an array of PlacedWord, which is sorted in place. */
void layout_page(TableFile *file, GArray *words, guint page);

/* Takes out of `words`, which are in reading order, those of any column of prose that stands beside other text. */
GArray *layout_take_side_prose(GArray *words);
