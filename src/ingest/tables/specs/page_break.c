#include "ingest/tables/specs/page_break.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/headings/grid.h"

#include <string.h>

static gboolean names_devices(const Table *table, guint row) {
    for (guint column = 1; column < table->columns; column++)
        if (!devices_is_name(table_cell(table, row, column)->text))
            return FALSE;
    return TRUE;
}

static gboolean heads_figures(const Table *table) {
    guint understood = 0;
    for (guint column = 1; column < table->columns; column++)
        understood += heading_read(TOPIC_SPECS, table_cell(table, 0, column)->text).key != NULL;
    return understood > 1 && 2 * understood >= table->columns;
}

/* The head of a page can stand close enough to be taken for a row: one text, with no label beside it. */
static gboolean starts_with_page_head(const Table *table) {
    guint texts = 0;
    for (guint column = 1; column < table->columns; column++)
        texts += *table_cell(table, 0, column)->text && !table_cell(table, 0, column)->spanned;
    return texts == 1 && !*table_cell(table, 0, 0)->text && table->rows->len > 1;
}

static gboolean heads_itself(const Table *table, guint row) {
    for (guint column = 1; column < table->columns; column++) {
        const Cell *cell = table_cell(table, row, column);
        if (!cell_starts_with_number(cell) && !cell_is_blank(cell) &&
            words_find(cell->text, "dense sparse sparsity per total"))
            return TRUE;
    }
    return !*table_cell(table, row, 0)->text || names_devices(table, row);
}

/* On the next page, or on the same one under a subheading such as "Memory". `row` is the first of `next` that counts.
 */
static gboolean is_continued_by(const Table *table, const Table *next, guint row) {
    gboolean is_same_page = next->place.page == table->place.page;
    if (next->place.page > table->place.page + 1 || next->columns != table->columns ||
        (next->caption && g_str_has_prefix(next->caption, "Table ") && !words_find(next->caption, "continued cont")) ||
        (is_same_page && (!next->caption || strpbrk(next->caption, G_CSET_DIGITS))))
        return FALSE;
    if (heads_figures(table))
        return !is_same_page && devices_is_name(table_cell(next, row, 0)->text) &&
               cell_starts_with_number(table_cell(next, row, 1));
    /* With one column of values, the titles name the device well enough. */
    return (table->columns > 2 || next->is_completion) && names_devices(table, 0) && !heads_itself(next, row);
}

static guint count_rows(const Table *table, const char *keys) {
    guint count = 0;
    for (guint row = 0; row < table->rows->len; row++) {
        Heading heading = heading_read(TOPIC_SPECS, table_cell(table, row, 0)->text);
        count += heading.key && text_among(heading.name, keys);
    }
    return count;
}

/* A power alone makes no spec table, unless the one on the page before lacks it. So it is with the other sizes. */
static gboolean is_completed_by(const Table *table, const Table *next) {
    static const char *const keys[] = {"memory_gb", "memory_bw_gb_s", "tdp_w"};
    if (!table->place.page || next->place.page != table->place.page + 1 || next->columns != table->columns)
        return FALSE;
    gboolean adds = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        adds |= count_rows(next, keys[i]) && !count_rows(table, keys[i]);
    return adds && (table->is_completion || count_rows(table, GRID_PEAKS " memory_gb memory_bw_gb_s tdp_w") > 1);
}

void page_break_carry_headings(TableFile *file) {
    for (guint i = 1; i < file->tables->len && !file->fault; i++) {
        const Table *table = file->tables->pdata[i - 1];
        Table *next = file->tables->pdata[i];
        next->is_completion = is_completed_by(table, next);
        gboolean has_head = next->place.page != table->place.page && starts_with_page_head(next);
        if (!table->place.page || !is_continued_by(table, next, has_head))
            continue;
        if (!has_head)
            g_ptr_array_insert(next->rows, 0, g_array_new(FALSE, FALSE, sizeof(Cell)));
        for (guint column = 0; column < table->columns; column++)
            table_put(file, next, 0, column, *table_cell(table, 0, column));
    }
}
