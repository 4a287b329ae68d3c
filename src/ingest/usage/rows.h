/* The rows of a table of someone's own, whether it is text with separators or a sheet of a workbook. */
#pragma once

#include "base/number.h"
#include "ingest/io/input.h"
#include "ingest/tables/table_file.h"

/* Start with `input` or `sheet`, and call table_rows_rewind. */
typedef struct {
    Input *input;
    const Table *sheet;
    char separator; /* of text */

    char *const *cells; /* of the current row, without the empty ones at its end */
    guint count;
    guint number; /* among the rows that are not empty, from 1 */
    Place place;
    const char *fault; /* why the text cannot be read on from here; or NULL */

    Csv *csv;
    GPtrArray *sheet_cells;
    guint next_row;
} TableRows;

void table_rows_rewind(TableRows *rows);
/* Goes to a row by its `number`. */
void table_rows_go_to(TableRows *rows, guint number);
/* Goes to the next row that is not empty. */
gboolean table_rows_next(TableRows *rows);
void table_rows_clear(TableRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableRows, table_rows_clear)

static inline DecimalMark table_rows_mark(const TableRows *rows) {
    return rows->separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT;
}
