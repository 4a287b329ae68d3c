/* One flat table of the figures, for pivoting and for seeing what an edit has moved. */
#include "render/xlsx/sheets.h"

/* A kind with more entities than this is a long flat table already, where it stands. */
enum { MOST_ENTITIES = 1000 };

static void write_figure(Sheet *sheet, const Figure *figure) {
    NumberFormat format = number_format_figure(figure, NULL);
    g_autofree char *differ =
        checks_differ(sheet_beside(sheet, FIGURES_VALUE).text, sheet_beside(sheet, FIGURES_AS_BUILT).text, sheet->name);
    sheet_text(sheet, STYLE_TEXT, figure->entity->kind->title);
    sheet_text(sheet, STYLE_TEXT, entity_heading(figure->entity));
    sheet_text(sheet, STYLE_TEXT, figure->label);
    sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(figure->unit, figure->currency));
    sheet_formula_text(sheet, STYLE_NUMBER, format, figure->value, cell_map_name(sheet->book->map, figure).text);
    sheet_value(sheet, STYLE_LIGHT_NUMBER, format, figure->value);
    sheet_verdict(sheet, STYLE_LIGHT_TEXT, "no", "IF(%s,\"yes\",\"no\")", differ);
    sheet_text(sheet, STYLE_LIGHT_TEXT, basis_name(figure->basis));
    sheet_text(sheet, STYLE_LIGHT_TEXT, figure->id);
    sheet_next_row(sheet);
}

static void write_kind(Sheet *sheet, const Kind *kind) {
    for (guint e = 0; e < kind->entities->len; e++) {
        const GPtrArray *figures = ((Entity *)kind->entities->pdata[e])->figures;
        for (guint f = 0; f < figures->len; f++)
            if (!((Figure *)figures->pdata[f])->row && !((Figure *)figures->pdata[f])->step)
                write_figure(sheet, figures->pdata[f]);
    }
}

void figures_write(Book *book) {
    static const Heading headings[] = {{"Kind"},        {"Item"},           {"Figure"},          {"Unit"},
                                       {"Value", TRUE}, {"As built", TRUE}, {"Moved", FALSE, 8}, {"Basis"},
                                       {"Figure id"}};
    const GPtrArray *workings = book->map->workings, *kinds = book->map->ledger->kinds;
    Sheet *sheet = sheet_begin(
        book, SHEET_FIGURES,
        "Inputs and results, without steps or months, for pivoting. Filter on Moved to see what an edit did.");
    if (!sheet)
        return;
    for (guint i = 0; i < workings->len && !sheet->column; i++)
        if (((Workings *)workings->pdata[i])->kind->entities->len > MOST_ENTITIES)
            sheet_text(sheet, STYLE_NOTE, "Tables of over 1,000 rows are not repeated here.");
    sheet_move(sheet, HEADING_ROW, 0);
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint k = 0; k < kinds->len; k++)
        if (((Kind *)kinds->pdata[k])->entities->len <= MOST_ENTITIES)
            write_kind(sheet, kinds->pdata[k]);
    book->figure_rows = sheet->row;
    sheet_signal_word(sheet, FIGURES_MOVED, "yes", SIGNAL_WARNING);
    sheet_end_table(sheet, 0);
    sheet->printed_columns = FIGURES_MOVED + 1;
}
