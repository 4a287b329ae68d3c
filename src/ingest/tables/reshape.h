/* Tables that must change shape before their headings can be found. */
#pragma once

#include "ingest/tables/table_file.h"

/* Gives every figure a heading of its own. Cells keep their places, and what is unclear is left as it is. */
void tables_reshape(TableFile *file);
