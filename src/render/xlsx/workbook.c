/* The workbook's sheets, in order. */
#include "render/xlsx/plan_grid.h"
#include "render/xlsx/ranking.h"
#include "render/xlsx/sheets.h"

/* Streaming keeps memory flat, but writes text in a way that some previewers cannot show. */
enum { STREAMED_FROM_CELLS = 300000, CELLS_A_FIGURE = 5 };

static gboolean is_large(const Ledger *ledger) {
    guint64 cells = (guint64)ledger->figures->len * CELLS_A_FIGURE;
    for (guint i = 0; i < ledger->series->len; i++)
        cells += ((Series *)ledger->series->pdata[i])->cells->len;
    return cells >= STREAMED_FROM_CELLS;
}

static void write_workings(Book *book, const WorkingsSheet *planned) {
    Sheet *sheet = sheet_begin(book, planned->name, planned->purpose);
    if (sheet && planned->lines->len) {
        schedule_write(sheet, planned->lines);
    } else if (sheet) {
        workings_write(sheet, planned->tables);
        ranking_write(sheet);
    }
}

static void write_sheets(Book *book, const WorkbookPicture *pictures, guint picture_count) {
    Sheet *summary = sheet_new(book, SHEET_SUMMARY, "The main results, live, and whether the checks pass.");
    plan_grid_write(book);
    inputs_write(book);
    for (guint i = 0; i < book->map->sheets->len; i++)
        write_workings(book, book->map->sheets->pdata[i]);
    Sheet *checks = sheet_begin(book, SHEET_CHECKS, "Live checks on the workbook itself. They roll up to Summary.");
    snapshots_write_pictures(book, pictures, picture_count);
    snapshots_write_series(book);
    snapshots_write_findings(book);
    figures_write(book);
    about_write(book);
    book->failed_checks = checks_count_failing(book);
    if (summary && checks && !book->package.error) {
        summary_write(summary);
        checks_write(checks);
    }
    for (guint i = 0; i < book->sheets->len; i++)
        sheet_finish(book->sheets->pdata[i]);
}

GBytes *workbook_render(const CellMap *map, const Document *document, const Theme *theme,
                        const WorkbookPicture *pictures, guint picture_count, Problems *problems) {
    g_autoptr(Analysis) analysis = analysis_new(map->ledger);
    g_autoptr(GString) formula = g_string_new(NULL);
    Book book = {.map = map, .document = document, .analysis = analysis, .formula = formula};
    PackageOptions options = {document->title, document->organisation, map->ledger->date, is_large(map->ledger)};
    if (!package_open(&book.package, options, problems))
        return NULL;
    styles_init(&book.styles, book.package.workbook, theme);
    book.sheets = g_ptr_array_new_with_free_func(sheet_free);
    write_sheets(&book, pictures, picture_count);
    g_ptr_array_unref(book.sheets);
    g_clear_pointer(&book.ranking.options, g_ptr_array_unref);
    styles_clear(&book.styles);
    return package_close(&book.package);
}
