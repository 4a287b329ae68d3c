/* CSV and its relatives, as one table. */
#include "base/csv.h"
#include "ingest/tables/formats/formats.h"

#include <string.h>

enum { MOST_EMPTY_COLUMNS = 256 };

/* Moves a cell's line and column over the text from `at` to `end`. */
static void advance(Cell *cell, const char *at, const char *end) {
    for (; at < end; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            cell->line++;
            cell->column = 1;
        } else if ((*at & 0xc0) != 0x80) {
            cell->column++;
        }
    }
}

static void add_row(TableFile *file, Table *table, const CsvRow *row) {
    guint number = table->rows->len, count = row->cells->items->len;
    Cell cell = {.line = row->line, .column = 1};
    const char *at = row->text;
    for (guint column = 0; column < count && !file->fault; column++) {
        cell.text = cells_at(row->cells, column);
        const char *start = row->text + (cell.text - row->cells->store->str);
        advance(&cell, at, start);
        at = start;
        if (row->fault && column + 1 == count)
            table_file_fail(file, table_place(table, &cell), row->fault);
        else if (*cell.text || column < MOST_EMPTY_COLUMNS)
            table_put(file, table, number, column, cell);
    }
}

void delimited_load(TableFile *file, const char *text, char separator) {
    Table *table = table_file_add(file);
    g_autoptr(Csv) csv = csv_new_for_text(text, separator);
    for (CsvRow row; !file->fault && csv_next(csv, &row);)
        add_row(file, table, &row);
}

char *formats_next_line(const char **at) {
    if (!**at)
        return NULL;
    gsize length = strcspn(*at, "\r\n");
    char *line = g_strndup(*at, length);
    *at += length;
    *at += g_str_has_prefix(*at, "\r\n") ? 2 : **at != '\0';
    return line;
}
