/* Telemetry in columns: a header, which may recur or change, over one row for each GPU at each moment. */
#pragma once

#include "base/cells.h"
#include "ingest/telemetry/fields.h"

typedef struct {
    const FieldNames *names;
    /* Whether a line, already split into `cells`, is this tool's header. It has at least one gauge. */
    gboolean (*is_header)(const char *line, const Cells *cells);
    /* NULL for separated values. Otherwise columns are split by spaces, and this makes a row's words one for each
     * column; it returns FALSE for a line that is not a GPU's row. */
    gboolean (*shape_row)(Cells *words);
    gboolean lists_parts; /* see meter_expect_parts */
} Layout;

/* Whether some line near the start of the text is such a header. */
gboolean columns_probe(const Sample *sample, const Layout *layout);

void columns_read(Input *input, Reading *reading, const Layout *layout);
/* The same for a file that lacks its first line, `header`, unless that is NULL. */
void columns_read_under(Input *input, Reading *reading, const Layout *layout, const char *header);
