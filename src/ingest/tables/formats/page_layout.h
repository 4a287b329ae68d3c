/* Parts a page of a PDF into datasheets' tables, columns of prose and the rest. */
#pragma once

#include "ingest/tables/table_file.h"

/* Adds the page's tables and prose to `file`. `words` are PlacedWord in reading order, and are left in any order. */
void page_layout_add(TableFile *file, GArray *words, guint page);
