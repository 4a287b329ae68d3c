/* The Cash flow sheet: months across, a block of rows for each entity, and one formula across each row. */
#include "base/text.h"
#include "ledger/spreadsheet.h"
#include "render/xlsx/sheets.h"

#include <string.h>

Value cash_flow_total(const CashLine *line) {
    double total = 0;
    for (guint f = 0; f < line->figures->len; f++) {
        Value value = ((Figure *)line->figures->pdata[f])->value;
        if (value.kind != VALUE_NUMBER)
            return value_none();
        total += value.number;
    }
    return value_number(total);
}

static void write_total(Sheet *sheet, const CashLine *line, Style style) {
    const CellMap *map = sheet->book->map;
    const Figure *first = line->figures->pdata[0];
    if (first->unit != UNIT_MONEY || first->row->column->role != COLUMN_FLOW) {
        sheet_text(sheet, style, NULL);
        return;
    }
    Reference from = sheet_beside(sheet, CASH_FIRST_MONTH);
    Reference to = sheet_beside(sheet, cell_map_month_column(map, map->last_month));
    Value total = cash_flow_total(line);
    sheet_formula(sheet, style, number_format(total, UNIT_MONEY, first->currency, NULL), total,
                  "IF(COUNTIF(%s:%s,\"" SPREADSHEET_NONE "\")>0,\"" SPREADSHEET_NONE "\",SUM(%s:%s))", from.text,
                  to.text, from.text, to.text);
}

static void write_line(Sheet *sheet, const CashLine *line) {
    const CellMap *map = sheet->book->map;
    const Figure *first = line->figures->pdata[0];
    gboolean strong = text_is(first->row->column->name, "cash");
    Style style = strong ? STYLE_STRONG_NUMBER : first->step ? STYLE_LIGHT_NUMBER : STYLE_NUMBER;
    Magnitudes magnitudes = {0};
    for (guint f = 0; f < line->figures->len; f++)
        magnitudes_add(&magnitudes, ((Figure *)line->figures->pdata[f])->value);
    sheet_text(sheet, strong ? STYLE_STRONG_TEXT : first->step ? STYLE_LIGHT_TEXT : STYLE_TEXT, first->label);
    sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(first->unit, first->currency));
    write_total(sheet, line, style);
    guint next = 0;
    for (int month = map->first_month; month <= map->last_month; month++) {
        const Figure *figure = next < line->figures->len ? line->figures->pdata[next] : NULL;
        if (!figure || figure->month != month) {
            sheet_text(sheet, style, NULL);
            continue;
        }
        NumberFormat format = number_format_figure(figure, &magnitudes);
        workings_figure(sheet, figure, style,
                        figure->unit == UNIT_MONEY ? number_format_with_zero(format, "–") : format);
        next++;
    }
    sheet_next_row(sheet);
}

static void write_headings(Sheet *sheet) {
    const CellMap *map = sheet->book->map;
    sheet_move(sheet, HEADING_ROW, 0);
    sheet_text(sheet, STYLE_HEADING, "Month from signing");
    sheet_text(sheet, STYLE_HEADING, "Unit");
    sheet_text(sheet, STYLE_NUMBER_HEADING, "Total");
    for (int month = map->first_month; month <= map->last_month; month++)
        sheet_value(sheet, STYLE_NUMBER_HEADING, (NumberFormat){0}, value_number(month));
    sheet_need_width(sheet, 0, strlen("Month from signing"));
    sheet_need_width(sheet, 1, strlen("Unit"));
    sheet_next_row(sheet);
}

/* An edit can move a payment to any month, so each must have room for the widest. */
static void even_out_months(Sheet *sheet) {
    double widest = 0;
    for (guint column = CASH_FIRST_MONTH; column < sheet->widths->len; column++)
        widest = MAX(widest, g_array_index(sheet->widths, double, column));
    for (guint column = CASH_FIRST_MONTH; column < sheet->widths->len; column++)
        sheet_need_width(sheet, column, widest);
}

void cash_flow_write(Book *book) {
    const CellMap *map = book->map;
    if (!map->cash_lines->len)
        return;
    Sheet *sheet = sheet_begin(book, SHEET_CASH_FLOW,
                               "Live, before tax. Month 0 is signing; other payments fall at the end of their month.");
    if (!sheet)
        return;
    write_headings(sheet);
    for (guint i = 0; i < map->cash_lines->len; i++) {
        const CashLine *line = map->cash_lines->pdata[i];
        if (sheet->row < line->row) {
            sheet_band(sheet, entity_heading(((Figure *)line->figures->pdata[0])->entity),
                       cell_map_month_column(map, map->last_month) + 1);
            sheet_next_row(sheet);
        }
        write_line(sheet, line);
    }
    even_out_months(sheet);
    worksheet_freeze_panes(sheet->worksheet, FIRST_ROW, CASH_FIRST_MONTH);
    worksheet_repeat_rows(sheet->worksheet, HEADING_ROW, HEADING_ROW);
    worksheet_repeat_columns(sheet->worksheet, 0, 0);
}
