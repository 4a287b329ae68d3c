/* One flat table of every figure, for pivoting and for seeing what an edit has moved. */
#include "render/xlsx/sheets.h"

static void write_figure(Sheet *sheet, const Figure *figure) {
    NumberFormat format = number_format_figure(figure, NULL);
    g_autofree char *differ =
        checks_differ(sheet_beside(sheet, FIGURES_VALUE).text, sheet_beside(sheet, FIGURES_AS_BUILT).text, sheet->name);
    sheet_text(sheet, STYLE_TEXT, figure->entity->kind->title);
    sheet_text(sheet, STYLE_TEXT, entity_heading(figure->entity));
    sheet_text(sheet, STYLE_TEXT, figure->label);
    if (figure->row)
        sheet_value(sheet, STYLE_NUMBER, (NumberFormat){0}, value_number(figure->month));
    else
        sheet_text(sheet, STYLE_NUMBER, NULL);
    sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(figure->unit, figure->currency));
    sheet_formula(sheet, STYLE_NUMBER, format, figure->value, "%s", cell_map_name(sheet->book->map, figure));
    sheet_value(sheet, STYLE_LIGHT_NUMBER, format, figure->value);
    sheet_verdict(sheet, STYLE_LIGHT_TEXT, "no", "IF(%s,\"yes\",\"no\")", differ);

    sheet_text(sheet, STYLE_LIGHT_TEXT, basis_name(figure->basis));
    sheet_text(sheet, STYLE_LIGHT_TEXT, figure->id);
    sheet_next_row(sheet);
}

void figures_write(Book *book) {
    static const Heading headings[] = {{"Kind"},  {"Item"},        {"Figure"},         {"Month", TRUE},
                                       {"Unit"},  {"Value", TRUE}, {"As built", TRUE}, {"Moved", FALSE, 8},
                                       {"Basis"}, {"Figure id"}};
    const GPtrArray *kinds = book->map->ledger->kinds;
    Sheet *sheet = sheet_begin_table(
        book, SHEET_FIGURES, "Every figure in one live table, for pivoting. Filter on Moved to see what an edit did.",
        headings, G_N_ELEMENTS(headings));
    if (!sheet)
        return;
    for (guint k = 0; k < kinds->len; k++) {
        const GPtrArray *entities = ((Kind *)kinds->pdata[k])->entities;
        for (guint e = 0; e < entities->len; e++) {
            const GPtrArray *figures = ((Entity *)entities->pdata[e])->figures;
            for (guint f = 0; f < figures->len; f++)
                write_figure(sheet, figures->pdata[f]);
        }
    }
    sheet_signal_word(sheet, FIGURES_MOVED, "yes", SIGNAL_WARNING);
    sheet_end_table(sheet, 0);
    sheet->printed_columns = FIGURES_MOVED + 1;
}
