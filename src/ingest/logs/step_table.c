/* Puts each heading of a table of steps before its cell. */
#include "ingest/logs/step_table.h"

#include "base/cells.h"
#include "ingest/logs/wording.h"

#include <string.h>

enum { LONGEST_HEADINGS = 4096 };

struct StepTable {
    char separator;
    Cells *headings;
    Cells *row;
    GString *spelt;
};

/* As against a line of a log, in which numbers stand apart from words. */
static gboolean is_heading(const char *cell) {
    for (const char *at = cell; *at; at++)
        if (g_ascii_isdigit(*at) && (at == cell || strchr(" :=", at[-1])))
            return FALSE;
    return TRUE;
}

StepTable *step_table_new(const char *text) {
    g_autofree char *line = g_strndup(text, MIN(strcspn(text, "\r\n"), LONGEST_HEADINGS));
    g_autoptr(StepTable) table = g_new(StepTable, 1);
    *table = (StepTable){cells_separator(line), cells_new(), cells_new(), g_string_new(NULL)};
    guint count = cells_split(table->headings, line, table->separator);
    gboolean counts_steps = FALSE;
    for (guint i = 0; i < count; i++) {
        if (!is_heading(cells_at(table->headings, i)))
            return NULL;
        counts_steps |= wording_understand(cells_at(table->headings, i)).label == LABEL_STEP;
    }
    return count > 1 && counts_steps ? g_steal_pointer(&table) : NULL;
}

void step_table_free(StepTable *table) {
    cells_free(table->headings);
    cells_free(table->row);
    g_string_free(table->spelt, TRUE);
    g_free(table);
}

const char *step_table_spell(StepTable *table, const char *row) {
    if (!table)
        return row;
    GString *spelt = g_string_truncate(table->spelt, 0);
    if (cells_split(table->row, row, table->separator) < table->headings->items->len)
        return "";
    for (guint i = 0; i < table->headings->items->len; i++) {
        const char *heading = cells_at(table->headings, i);
        const char *cell = cells_at(table->row, i);
        gsize start = spelt->len;
        if (*cell)
            g_string_append_printf(spelt, "%s: %s | ", heading, cell);
        if (table->separator == ';')
            g_strdelimit(spelt->str + start, ",", '.');
    }
    return spelt->str;
}
