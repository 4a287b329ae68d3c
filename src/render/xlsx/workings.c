/* Tables of workings. A turned one has a column for each entity; any other has a row for each. */
#include "base/text.h"
#include "render/xlsx/sheets.h"

#include <string.h>

enum { FIGURE_WIDTH = 11, ENTITY_WIDTH = 17, LABEL_WIDTH = 30, UNIT_WIDTH = 6 };

void workings_figure(Sheet *sheet, const Figure *figure, Style style, NumberFormat format) {
    Book *book = sheet->book;
    reference_formula(g_string_truncate(book->formula, 0), book->map, book->analysis, figure);
    sheet_formula_text(sheet, figure->formula ? style : STYLE_LINKED_INPUT, format, figure->value, book->formula->str);
}

static const char *column_unit(const WorkingsColumn *column) {
    const Figure *first = column->first;
    return column->mixed_units || column->mixed_currencies ? "" : unit_heading(first->unit, first->currency);
}

static const char *column_label(const WorkingsColumn *column) {
    const Figure *first = column->first;
    gboolean hides_discounting = g_str_has_prefix(first->column, "present_") &&
                                 !g_str_has_prefix(first->label, "Present") && !strstr(first->label, "discounted");
    return hides_discounting ? text_intern("%s, present value", first->label) : first->label;
}

const char *workings_heading(const WorkingsColumn *column) {
    const Figure *first = column->first;
    const char *unit = column_unit(column);
    if (!*unit || !g_ascii_strcasecmp(unit, first->label))
        return first->label;
    if (unit_is_money(first->unit) && strstr(first->label, " per ") && first->unit != UNIT_MONEY_PER_MONTH)
        unit = currency_sign(first->currency);
    return text_intern("%s (%s)", column_label(column), unit);
}

NumberFormat workings_format(const WorkingsColumn *column, const Figure *figure) {
    NumberFormat format = number_format_figure(figure, column->mixed_units ? NULL : &column->magnitudes);
    if (column->mixed_units || column->mixed_currencies)
        format = number_format_with_unit(format, figure->unit);
    if (figure->included)
        return number_format_with_zero(format, "included");
    return text_is(figure->note, "not quoted") ? number_format_with_zero(format, figure->note) : format;
}

static void write_cell(Sheet *sheet, const WorkingsColumn *column, const Entity *entity) {
    const Figure *figure = workings_figure_at(column, entity);
    if (!figure) {
        sheet_text(sheet, STYLE_LIGHT_NUMBER, NO_FIGURE);
        return;
    }
    Style style = figure_is_chief(figure) ? STYLE_STRONG_NUMBER : figure->step ? STYLE_LIGHT_NUMBER : STYLE_NUMBER;
    NumberFormat format = workings_format(column, figure);
    gboolean wraps = figure->value.kind == VALUE_TEXT && figure->formula && format.width > ENTITY_WIDTH;
    workings_figure(sheet, figure, wraps ? STYLE_PARTICULAR : style, format);
}

static const char *particular_heading(const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
    *words = g_ascii_toupper(*words);
    return intern(words);
}

static void write_upright(Sheet *sheet, const WorkingsTable *table) {
    const GPtrArray *entities = table->workings->kind->entities, *particulars = table->workings->particulars;
    g_autofree Heading *headings = g_new(Heading, TABLE_FIRST_FIGURE + table->columns->len + particulars->len);
    guint count = 0;
    headings[count++] = (Heading){"Name"};
    headings[count++] = (Heading){"Id"};
    for (guint c = 0; c < table->columns->len; c++)
        headings[count++] = (Heading){workings_heading(table->columns->pdata[c]), TRUE, FIGURE_WIDTH};
    for (guint p = 0; p < particulars->len; p++)
        headings[count++] = (Heading){particular_heading(particulars->pdata[p]), FALSE, FIGURE_WIDTH};
    sheet_move(sheet, table->row - 1, 0);
    sheet_text(sheet, STYLE_SECTION, table->title);
    sheet_next_row(sheet);
    sheet_headings(sheet, headings, count);
    for (guint e = 0; e < entities->len; e++) {
        const Entity *entity = entities->pdata[e];
        sheet_text(sheet, STYLE_TEXT, entity_heading(entity));
        sheet_text(sheet, STYLE_LIGHT_TEXT, entity->id);
        for (guint c = 0; c < table->columns->len; c++)
            write_cell(sheet, table->columns->pdata[c], entity);
        for (guint p = 0; p < particulars->len; p++)
            sheet_text(sheet, STYLE_LIGHT_TEXT, workings_particular(entity, particulars->pdata[p]));
        sheet_next_row(sheet);
    }
}

/* With no name, the entities' ids. */
static void write_particular_row(Sheet *sheet, const GPtrArray *entities, const char *name) {
    sheet_text(sheet, STYLE_LIGHT_TEXT, name ? particular_heading(name) : "Id");
    sheet_text(sheet, STYLE_LIGHT_TEXT, NULL);
    for (guint e = 0; e < entities->len; e++) {
        const Entity *entity = entities->pdata[e];
        const char *text = name ? workings_particular(entity, name) : entity->id;
        sheet_text(sheet, STYLE_PARTICULAR, text ? text : NO_FIGURE);
    }
    sheet_next_row(sheet);
}

static void write_turned(Sheet *sheet, const WorkingsTable *table, guint formula_column) {
    const GPtrArray *entities = table->workings->kind->entities, *particulars = table->workings->particulars;
    gboolean has_ids = *((Entity *)entities->pdata[0])->id != '\0';
    g_autofree Heading *headings = g_new(Heading, TABLE_FIRST_FIGURE + entities->len);
    headings[0] = (Heading){table->title, FALSE, LABEL_WIDTH};
    headings[1] = (Heading){"Unit", FALSE, UNIT_WIDTH};
    for (guint e = 0; e < entities->len; e++)
        headings[TABLE_FIRST_FIGURE + e] =
            (Heading){has_ids ? entity_heading(entities->pdata[e]) : "Value", TRUE, ENTITY_WIDTH};
    sheet_move(sheet, table->row, 0);
    sheet_headings(sheet, headings, TABLE_FIRST_FIGURE + entities->len);
    for (guint p = 0; table->leads && has_ids && p <= particulars->len; p++)
        write_particular_row(sheet, entities, p ? particulars->pdata[p - 1] : NULL);
    for (guint c = 0; c < table->columns->len; c++) {
        const WorkingsColumn *column = table->columns->pdata[c];
        const Figure *first = column->first;
        Style style = figure_is_chief(first) ? STYLE_STRONG_TEXT : first->step ? STYLE_LIGHT_TEXT : STYLE_TEXT;
        sheet_text(sheet, style, column_label(column));
        sheet_text(sheet, STYLE_LIGHT_TEXT, column_unit(column));
        for (guint e = 0; e < entities->len; e++)
            write_cell(sheet, column, entities->pdata[e]);
        sheet->column = formula_column;
        if (first->formula && !column->mixed_formulas)
            sheet_text(sheet, STYLE_NOTE, text_intern("  %s = %s", first->column, figure_formula(first)));
        else if (column->has_formulas)
            sheet_text(sheet, STYLE_NOTE, text_intern("  %s", first->column));
        sheet_next_row(sheet);
    }
}

static guint table_width(const WorkingsTable *table) {
    const Workings *workings = table->workings;
    return TABLE_FIRST_FIGURE +
           (workings->turned ? workings->kind->entities->len : table->columns->len + workings->particulars->len);
}

void workings_write(Sheet *sheet, const GPtrArray *tables) {
    guint width = 0;
    gboolean all_turned = TRUE;
    for (guint i = 0; i < tables->len; i++) {
        width = MAX(width, table_width(tables->pdata[i]));
        all_turned &= ((WorkingsTable *)tables->pdata[i])->workings->turned;
    }
    for (guint i = 0; i < tables->len; i++) {
        const WorkingsTable *table = tables->pdata[i];
        if (table->workings->turned)
            write_turned(sheet, table, width);
        else
            write_upright(sheet, table);
    }
    sheet->printed_columns = width;
    sheet->portrait = all_turned && width <= SUMMARY_COLUMNS;
    worksheet_freeze_panes(sheet->worksheet, 0, 1);
    worksheet_repeat_columns(sheet->worksheet, 0, 0);
}
