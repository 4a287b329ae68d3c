/* Puts each heading of a table of steps before its cell. */
#include "ingest/logs/step_table.h"

#include "base/cells.h"
#include "base/number.h"
#include "ingest/logs/wording.h"

#include <string.h>

enum { LINES_TO_SEARCH = 40, ROW_WITHIN = 4 };

struct StepTable {
    char separator;
    Cells *headings;
    Cells *row;
    GString *spelt;
    DecimalMark mark;
    int column; /* that counts steps */
};

/* As against a line of a log, in which numbers stand apart from words. */
static gboolean is_heading(const char *cell) {
    for (const char *at = cell; *at; at++)
        if (g_ascii_isdigit(*at) && (at == cell || strchr(" :=", at[-1])))
            return FALSE;
    return TRUE;
}

/* The column that counts steps, if `line` is headings; else -1. */
static int take_headings(StepTable *table, const char *line) {
    table->separator = cells_separator(line);
    guint count = cells_split(table->headings, line, table->separator);
    int column = -1;
    for (guint i = 0; i < count && count > 1; i++) {
        if (!is_heading(cells_at(table->headings, i)))
            return -1;
        if (column < 0 && wording_understand(cells_at(table->headings, i)).label == LABEL_STEP)
            column = (int)i;
    }
    return column;
}

static gboolean is_row(StepTable *table, const char *line) {
    return cells_split(table->row, line, table->separator) >= table->headings->items->len &&
           g_ascii_isdigit(*cells_at(table->row, (guint)table->column));
}

StepTable *step_table_new(const char *text) {
    g_autofree char *start = g_strndup(text, STEP_TABLE_START_BYTES);
    g_auto(GStrv) lines = g_strsplit_set(start, "\r\n", LINES_TO_SEARCH);
    g_autoptr(StepTable) table = g_new(StepTable, 1);
    *table = (StepTable){',', cells_new(), cells_new(), g_string_new(NULL)};
    for (guint i = 0; lines[i] && lines[i + 1]; i++) {
        table->column = take_headings(table, lines[i]);
        for (guint k = i + 1; table->column >= 0 && k <= i + ROW_WITHIN && lines[k]; k++)
            if (is_row(table, lines[k]))
                return g_steal_pointer(&table);
    }
    return NULL;
}

void step_table_free(StepTable *table) {
    cells_free(table->headings);
    cells_free(table->row);
    g_string_free(table->spelt, TRUE);
    g_free(table);
}

/* A number may be written as a spreadsheet shows it, with separators of thousands or a decimal comma. */
static void append_cell(StepTable *table, const char *heading, const char *cell) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    TypedNumber number;
    table->mark = table->mark == DECIMAL_UNKNOWN ? number_clue(cell) : table->mark;
    gboolean is_plain = !cell[strspn(cell, table->mark == DECIMAL_COMMA ? G_CSET_DIGITS : G_CSET_DIGITS ".")];
    if (!is_plain && !strpbrk(cell, G_CSET_a_2_z G_CSET_A_2_Z "%") &&
        number_parse(cell, table->mark, &number) != NUMBER_INVALID)
        cell = g_ascii_formatd(digits, sizeof digits, "%.12g", number.value);
    g_string_append_printf(table->spelt, "%s: %s | ", heading, cell);
}

const char *step_table_spell(StepTable *table, const char *row) {
    if (!table || !is_row(table, row))
        return row;
    GString *spelt = g_string_truncate(table->spelt, 0);
    for (guint i = 0; i < table->headings->items->len; i++) {
        const char *heading = cells_at(table->headings, i);
        const char *cell = cells_at(table->row, i);
        if (*cell)
            append_cell(table, heading, cell);
    }
    return spelt->str;
}
