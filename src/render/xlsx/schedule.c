/* A schedule, such as Cash flow: the months across, and one formula across each row. */
#include "base/date.h"
#include "base/text.h"
#include "ledger/spreadsheet.h"
#include "render/xlsx/sheets.h"

enum { MONTH_WIDTH = 10, LABEL_WIDTH = 24, WIDEST_LABEL = 50, DAYS_FROM_1900_TO_1970 = 25569 };

static Value row_total(const Row *row) {
    double total = 0;
    for (guint f = 0; f < row->figures->len; f++)
        total += value_as_number(((Figure *)row->figures->pdata[f])->value);
    return value_number(total);
}

static void write_total(Sheet *sheet, const Row *row, Style style) {
    const CellMap *map = sheet->book->map;
    const Figure *first = row->figures->pdata[0];
    if (row->column->role != COLUMN_FLOW) {
        sheet_text(sheet, style, NULL);
        return;
    }
    Reference from = sheet_beside(sheet, SCHEDULE_FIRST_MONTH);
    Reference to = sheet_beside(sheet, cell_map_month_column(map, map->last_month));
    Value total = row_total(row);
    NumberFormat format = number_format(total, first->unit, first->currency, NULL);
    gboolean may_be_none = FALSE;
    for (guint f = 0; f < row->figures->len; f++)
        may_be_none |= analysis_may_be_none(sheet->book->analysis, row->figures->pdata[f]);
    if (may_be_none)
        sheet_formula(sheet, style, format, total, "IF(COUNT(%s:%s)<%u,\"" SPREADSHEET_NONE "\",SUM(%s:%s))", from.text,
                      to.text, row->figures->len, from.text, to.text);
    else
        sheet_formula(sheet, style, format, total, "SUM(%s:%s)", from.text, to.text);
}

/* One for all its months. */
static NumberFormat row_format(const Row *row) {
    const Figure *first = row->figures->pdata[0];
    Magnitudes magnitudes = {0};
    for (guint f = 0; f < row->figures->len; f++)
        magnitudes_add(&magnitudes, ((Figure *)row->figures->pdata[f])->value);
    NumberFormat format = number_format(value_number(magnitudes.largest), first->unit, first->currency, &magnitudes);
    return first->unit == UNIT_MONEY ? number_format_with_zero(format, NO_FIGURE) : format;
}

static void write_line(Sheet *sheet, const ScheduleLine *line) {
    const CellMap *map = sheet->book->map;
    const Figure *first = line->months->figures->pdata[0];
    gboolean chief = figure_is_chief(first);
    /* Balances are grey, so that the flows that add up to a total stand out among them. */
    gboolean flows = line->months->column->role == COLUMN_FLOW;
    Style style = chief ? STYLE_STRONG_NUMBER : flows ? STYLE_NUMBER : STYLE_LIGHT_NUMBER;
    NumberFormat format = row_format(line->months);
    sheet_text(sheet, chief ? STYLE_STRONG_TEXT : flows ? STYLE_TEXT : STYLE_LIGHT_TEXT, line->label);
    sheet_text(sheet, STYLE_LIGHT_TEXT, unit_heading(first->unit, first->currency));
    write_total(sheet, line->months, style);
    for (int month = map->first_month; month <= map->last_month; month++) {
        const Figure *figure = row_figure(line->months, month);
        if (figure)
            workings_figure(sheet, figure, style, format);
        else
            sheet_text(sheet, style, NULL);
    }
    sheet_next_row(sheet);
}

void schedule_month_end(Sheet *sheet, Style style, int month, const char *month_cell) {
    const CellMap *map = sheet->book->map;
    const Entity *owner = entity_link(ledger_entity(map->ledger, "timeline"), "owner");
    const Figure *year = entity_figure(owner, "start_year"), *first = entity_figure(owner, "start_month");
    int months = year && first ? (int)MIN(year->value.number, 1e4) * 12 + (int)first->value.number - 1 + month : 0;
    int next = 0;
    if (!months || !date_from_parts(months / 12, months % 12 + 1, 1, &next)) {
        sheet_text(sheet, style, NULL);
        return;
    }
    sheet_formula(sheet, style, (NumberFormat){intern("d mmm yyyy"), MONTH_WIDTH},
                  value_number(next - 1 + DAYS_FROM_1900_TO_1970), "DATE(%s,%s+%s,0)",
                  reference_to(map->homes[year->index], sheet->name, ANCHOR_BOTH).text,
                  reference_to(map->homes[first->index], sheet->name, ANCHOR_BOTH).text, month_cell);
}

static void write_headings(Sheet *sheet) {
    const CellMap *map = sheet->book->map;
    sheet_need_width(sheet, 0, LABEL_WIDTH);
    sheet_need_width(sheet, 1, MONTH_WIDTH / 2.0);
    sheet_text(sheet, STYLE_HEADING, "Month from signing");
    sheet_text(sheet, STYLE_HEADING, NULL);
    sheet_text(sheet, STYLE_HEADING, NULL);
    for (int month = map->first_month; month <= map->last_month; month++)
        sheet_value(sheet, STYLE_NUMBER_HEADING, (NumberFormat){0}, value_number(month));
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_HEADING, "Month ending");
    sheet_text(sheet, STYLE_HEADING, "Unit");
    sheet_text(sheet, STYLE_NUMBER_HEADING, "Total");
    for (int month = map->first_month; month <= map->last_month; month++) {
        CellAddress above = {sheet->name, SCHEDULE_MONTH_ROW, sheet->column};
        schedule_month_end(sheet, STYLE_NUMBER_HEADING, month, reference_to(above, sheet->name, ANCHOR_ROW).text);
    }
    sheet_next_row(sheet);
}

static void fade_months_past_horizon(Sheet *sheet, guint last_column) {
    const CellMap *map = sheet->book->map;
    const Figure *horizon = ledger_figure(map->ledger, "assumption.horizon_months");
    CellAddress first = {sheet->name, SCHEDULE_MONTH_ROW, SCHEDULE_FIRST_MONTH};
    if (horizon)
        sheet_signal(sheet, first, (CellAddress){sheet->name, sheet->row - 1, last_column}, SIGNAL_FADED, "%s>%s",
                     reference_to(first, sheet->name, ANCHOR_ROW).text,
                     reference_to(map->homes[horizon->index], sheet->name, ANCHOR_BOTH).text);
}

void schedule_write(Sheet *sheet, const GArray *lines) {
    guint last_column = cell_map_month_column(sheet->book->map, sheet->book->map->last_month);
    write_headings(sheet);
    for (guint i = 0; i < lines->len; i++) {
        const ScheduleLine *line = &g_array_index(lines, ScheduleLine, i);
        if (line->block) {
            sheet_need_width(sheet, 0, (double)MIN(g_utf8_strlen(line->block, -1), WIDEST_LABEL));
            sheet_band(sheet, line->block, last_column + 1);
            sheet_next_row(sheet);
        }
        write_line(sheet, line);
    }
    /* An edit can move a payment to any month, so each must have room for the widest. */
    sheet_even_widths(sheet, SCHEDULE_FIRST_MONTH, last_column, MONTH_WIDTH);
    fade_months_past_horizon(sheet, last_column);
    worksheet_freeze_panes(sheet->worksheet, FIRST_ROW, SCHEDULE_FIRST_MONTH);
    worksheet_repeat_rows(sheet->worksheet, SCHEDULE_MONTH_ROW, HEADING_ROW);
    worksheet_repeat_columns(sheet->worksheet, 0, 0);
}
