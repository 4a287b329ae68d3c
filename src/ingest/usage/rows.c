#include "ingest/usage/rows.h"

void table_rows_clear(TableRows *rows) {
    g_clear_pointer(&rows->csv, csv_free);
    g_clear_pointer(&rows->sheet_cells, g_ptr_array_unref);
}

void table_rows_rewind(TableRows *rows) {
    table_rows_clear(rows);
    rows->next_row = rows->count = rows->number = 0;
    rows->fault = NULL;
    rows->place = rows->sheet ? rows->sheet->place : input_line(rows->input, 0);
    if (rows->sheet)
        rows->sheet_cells = g_ptr_array_new_with_free_func(g_free);
    else
        rows->csv = input_csv(rows->input, rows->separator);
}

/* A workbook keeps a date's time of day apart, and gives a time alone in seconds. */
static char *text_of(const Cell *cell) {
    double seconds = cell->time_of_day_s;
    gboolean is_time = cell->exact && g_str_has_suffix(cell->text, " s") && number_scan(cell->text, &seconds);
    if (!(seconds > 0 && seconds < G_MAXINT) && !(is_time && seconds == 0))
        return g_strdup(cell->text);
    int whole = (int)(seconds + 0.5);
    return g_strdup_printf("%s%s%02d:%02d:%02d", is_time ? "" : cell->text, is_time ? "" : " ", whole / 3600,
                           whole / 60 % 60, whole % 60);
}

static const GPtrArray *next_cells(TableRows *rows) {
    CsvRow row;
    if (rows->csv) {
        if (!csv_next(rows->csv, &row))
            return NULL;
        rows->place.line = row.line;
        rows->fault = row.fault;
        return row.fault ? NULL : row.cells->items;
    }
    if (rows->next_row >= rows->sheet->rows->len)
        return NULL;
    g_ptr_array_set_size(rows->sheet_cells, 0);
    for (guint column = 0; column < rows->sheet->columns; column++) {
        const Cell *cell = table_cell(rows->sheet, rows->next_row, column);
        g_ptr_array_add(rows->sheet_cells, text_of(cell));
        rows->place.line = *cell->text ? cell->line : rows->place.line;
    }
    rows->place.column = 1;
    rows->next_row++;
    return rows->sheet_cells;
}

gboolean table_rows_next(TableRows *rows) {
    for (const GPtrArray *cells; (cells = next_cells(rows));) {
        rows->cells = (char *const *)cells->pdata;
        for (rows->count = cells->len; rows->count && !*rows->cells[rows->count - 1];)
            rows->count--;
        rows->number += rows->count > 0;
        if (rows->count)
            return TRUE;
    }
    return FALSE;
}

void table_rows_go_to(TableRows *rows, guint number) {
    table_rows_rewind(rows);
    for (guint i = 0; i < number; i++)
        table_rows_next(rows);
}
