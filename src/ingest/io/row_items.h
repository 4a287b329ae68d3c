/* The rows of a tool's own table, each as an object whose keys are its headings, so that one list of fields serves the
 * tool's JSON, its CSV and its console. Cells may be parted by commas, semicolons, tabs, bars or a box's lines. */
#pragma once

#include "base/cells.h"
#include "ingest/io/json_items.h"

typedef struct {
    /* Whether these are the headings of one of the tool's tables. They are given as keys with a space before and after
     * each. A key is in lower case with _ between its words; of two that are the same, the first column has it. */
    gboolean (*is_header)(const char *keys);
    /* Each value is a string, or a number where it was written with a decimal comma. "_row" counts from 0 in each
     * table.
     */
    ItemVisitor visit_row;
    void (*visit_other)(const Line *line, Place place, void *data); /* may be NULL */
    /* The headings go on in the lines below, and a key joins them. Between bars, an empty one is the one to its left.
     */
    gboolean is_stacked;
} RowLayout;

/* Whether some line of the text is such a header. */
gboolean row_items_probe(const char *text, const RowLayout *layout);

/* A row with too few or too many cells is left out, with a finding. */
void row_items_each(Input *input, Reading *reading, const RowLayout *layout, void *data);

/* Whether it is a row that someone has added under the rest, such as a total. */
gboolean row_items_is_summary(const Cells *cells);

/* Whether each of the space-separated `wanted` is among the `keys` of a header. */
gboolean row_items_have(const char *keys, const char *wanted);
