/* The workbook's sheets, in order. */
#include "render/xlsx/sheets.h"

/* Streaming keeps memory flat, but writes text in a way that some previewers cannot show. */
enum { STREAMED_FROM_CELLS = 300000, CELLS_A_FIGURE = 15 };

static gboolean is_large(const Ledger *ledger) {
    guint64 cells = (guint64)ledger->figures->len * CELLS_A_FIGURE;
    for (guint i = 0; i < ledger->series->len; i++)
        cells += ((Series *)ledger->series->pdata[i])->cells->len;
    return cells >= STREAMED_FROM_CELLS;
}

/* The cash flow comes straight after the kind that it is of. */
static void write_workings(Book *book) {
    const CellMap *map = book->map;
    const CashLine *line = map->cash_lines->len ? map->cash_lines->pdata[map->cash_lines->len - 1] : NULL;
    const Workings *owner = line ? cell_map_workings(map, ((Figure *)line->figures->pdata[0])->entity->kind) : NULL;
    workings_write_overall(book);
    if (!owner)
        cash_flow_write(book);
    for (guint i = 0; i < map->workings->len; i++) {
        workings_write(book, map->workings->pdata[i]);
        if (map->workings->pdata[i] == owner)
            cash_flow_write(book);
    }
}

static void write_sheets(Book *book, const WorkbookPicture *pictures, guint picture_count) {
    Sheet *summary = sheet_new(book, SHEET_SUMMARY, "The main results, live, and whether the checks pass.");
    inputs_write(book);
    write_workings(book);
    checks_write(book);
    snapshots_write_pictures(book, pictures, picture_count);
    snapshots_write_series(book);
    snapshots_write_findings(book);
    sources_write(book);
    figures_write(book);
    about_write(book);
    if (summary)
        summary_write(summary);
    for (guint i = 0; i < book->sheets->len; i++)
        sheet_finish(book->sheets->pdata[i]);
}

GBytes *workbook_render(const CellMap *map, const Document *document, const Theme *theme,
                        const WorkbookPicture *pictures, guint picture_count, Problems *problems) {
    Book book = {.map = map, .document = document};
    PackageOptions options = {document->title, document->organisation, map->ledger->date, is_large(map->ledger)};
    if (!package_open(&book.package, options, problems))
        return NULL;
    styles_init(&book.styles, book.package.workbook, theme);
    book.sheets = g_ptr_array_new_with_free_func(sheet_free);
    write_sheets(&book, pictures, picture_count);
    g_ptr_array_unref(book.sheets);
    styles_clear(&book.styles);
    return package_close(&book.package);
}
