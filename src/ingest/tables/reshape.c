#include "ingest/tables/reshape.h"

#include "ingest/tables/results/matrix.h"
#include "ingest/tables/specs/page_break.h"
#include "ingest/tables/specs/peaks.h"

void tables_reshape(TableFile *file) {
    page_break_carry_headings(file);
    peaks_spread(file);
    matrix_unfold(file);
}
