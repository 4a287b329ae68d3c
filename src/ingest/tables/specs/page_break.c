#include "ingest/tables/specs/page_break.h"

#include "ingest/tables/devices.h"
#include "ingest/tables/headings/grid.h"

static gboolean names_devices(const Table *table) {
    for (guint column = 1; column < table->columns; column++)
        if (!devices_is_name(table_cell(table, 0, column)->text))
            return FALSE;
    return TRUE;
}

static gboolean heads_figures(const Table *table) {
    guint understood = 0;
    for (guint column = 1; column < table->columns; column++)
        understood += heading_read(TOPIC_SPECS, table_cell(table, 0, column)->text).key != NULL;
    return understood > 1 && 2 * understood >= table->columns;
}

static gboolean is_continued_by(const Table *table, const Table *next) {
    if (next->place.page != table->place.page + 1 || next->columns != table->columns ||
        (next->caption && g_str_has_prefix(next->caption, "Table ") && !words_find(next->caption, "continued cont")))
        return FALSE;
    if (heads_figures(table))
        return devices_is_name(table_cell(next, 0, 0)->text) && cell_starts_with_number(table_cell(next, 0, 1));
    /* With one column of values, the titles name the device well enough. */
    return table->columns > 2 && names_devices(table) && *table_cell(next, 0, 0)->text && !names_devices(next);
}

void page_break_carry_headings(TableFile *file) {
    for (guint i = 1; i < file->tables->len && !file->fault; i++) {
        const Table *table = file->tables->pdata[i - 1];
        Table *next = file->tables->pdata[i];
        if (!table->place.page || !is_continued_by(table, next))
            continue;
        g_ptr_array_insert(next->rows, 0, g_array_new(FALSE, FALSE, sizeof(Cell)));
        for (guint column = 0; column < table->columns; column++)
            table_put(file, next, 0, column, *table_cell(table, 0, column));
    }
}
