/* Results with GPUs along one side and models along the other, whose unit is only in the caption. */
#pragma once

#include "ingest/tables/table_file.h"

/* Rewrites each such table with a row for each run. */
void matrix_unfold(TableFile *file);
