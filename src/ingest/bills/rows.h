/* Streams a bill's rows out of CSV or JSON, with each cell in the place that the layout gives its column. */
#pragma once

#include "ingest/bills/layout.h"

typedef struct {
    /* Each of these returns FALSE to stop. `begin` comes with each header, since exports may be joined end to end. */
    gboolean (*begin)(const BillRow *columns, void *data);
    gboolean (*visit)(BillRow *row, void *data);
    void *data;
} BillVisitor;

/* What cannot be read becomes a problem or a finding of `reading`. */
void bill_rows_each(Input *input, Reading *reading, const BillLayout *layout, BillVisitor visitor);

/* Without regard to letter case. */
guint64 bill_hash(guint64 seed, const char *text);
