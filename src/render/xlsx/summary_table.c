/* The tables on Summary: links to the main columns of a kind. */
#include "render/xlsx/summary.h"

#include "base/text.h"
#include "render/xlsx/ranking.h"

enum { MOST_ROWS = 15, LONGEST_NUMBER = 16 /* characters */ };

void summary_section(Sheet *sheet, const char *title) {
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_SECTION, title);
    sheet_next_row(sheet);
}

void summary_figure(Sheet *sheet, const Figure *figure) {
    if (!figure)
        return;
    sheet_text(sheet, STYLE_TEXT, figure->label);
    sheet_formula_text(sheet, STYLE_NUMBER,
                       number_format_with_unit(number_format_figure(figure, NULL),
                                               unit_is_money(figure->unit) ? UNIT_MONEY : figure->unit),
                       figure->value, cell_map_name(sheet->book->map, figure).text);
    sheet_next_row(sheet);
}

const Entity *summary_chosen(const char *kind, const Figure *choice) {
    const GPtrArray *entities = ledger_entities(choice->entity->ledger, kind);
    for (guint i = 0; choice->value.kind == VALUE_TEXT && i < entities->len; i++)
        if (text_is(((const Entity *)entities->pdata[i])->id, choice->value.text))
            return entities->pdata[i];
    return NULL;
}

void summary_choice(Sheet *sheet, const char *kind, const Figure *choice, Style style, const char *none) {
    const CellMap *map = sheet->book->map;
    const Workings *workings = cell_map_workings(map, ledger_kind(map->ledger, kind));
    if (!choice || !workings)
        return;
    const Entity *chosen = summary_chosen(kind, choice);
    sheet_text(sheet, style, choice->label);
    sheet_merge(sheet, SUMMARY_COLUMNS - 1, style);
    const char *match =
        text_intern("MATCH(%s,%s,0)", cell_map_name(map, choice).text, workings_span(workings, workings->ids).text);
    sheet_verdict(sheet, style, chosen ? entity_heading(chosen) : none, "IF(ISNA(%s),\"%s\",INDEX(%s,%s))", match, none,
                  workings_span(workings, workings->names).text, match);
    sheet_next_row(sheet);
}

static GPtrArray *choose_columns(const Workings *workings, const char *names) {
    GPtrArray *columns = g_ptr_array_new();
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name && columns->len < SUMMARY_COLUMNS - 1; name++) {
        const WorkingsColumn *column = workings_column(workings, *name);
        if (column)
            g_ptr_array_add(columns, (gpointer)column);
    }
    return columns;
}

/* The name carries any warning, so that a chart shows it too. */
static Value write_name(Sheet *sheet, const Entity *entity) {
    const char *name = entity_heading(entity);
    name = text_is(entity_text(entity, "flag"), "error") ? text_intern("%s (error: see Findings)", name) : name;
    sheet_text(sheet, STYLE_TEXT, name);
    return value_text(name);
}

/* `rank` counts from 0. */
static Value write_ranked_name(Sheet *sheet, guint rank) {
    const Book *book = sheet->book;
    const char *name = text_intern("%u. %s", rank + 1, ranking_name(book->ranking.options->pdata[rank]));
    /* An edit can bring the longest name to any row. */
    for (guint i = 0; i < book->ranking.options->len; i++) {
        const char *other = entity_heading(book->ranking.options->pdata[i]);
        sheet_need_lines(sheet, sheet_count_lines(other, g_array_index(sheet->widths, double, 0)));
    }
    sheet_verdict(sheet, STYLE_TEXT, name, "\"%u. \"&INDEX(%s,%s)", rank + 1, ranking_span(book, RANKING_NAME).text,
                  reference_to(ranking_cell(book, rank, RANKING_ORDER), NULL, ANCHOR_COLUMN).text);
    return value_text(name);
}

/* Any option may come to stand here, so the format suits the largest. */
static void write_ranked(Sheet *sheet, const Workings *options, const WorkingsColumn *column, guint rank) {
    const Figure *first = column->first,
                 *figure = workings_figure_at(column, sheet->book->ranking.options->pdata[rank]);
    double largest = column->magnitudes.largest;
    NumberFormat format = number_format(value_number(largest), first->unit, first->currency, &column->magnitudes);
    if (format.width > LONGEST_NUMBER)
        format = number_format_scaled(largest, first->unit, first->currency);
    sheet_formula(sheet, STYLE_NUMBER, format, figure ? figure->value : value_text(NO_FIGURE), "INDEX(%s,%s)",
                  workings_span(options, column->cell).text,
                  reference_to(ranking_cell(sheet->book, rank, RANKING_ORDER), NULL, ANCHOR_COLUMN).text);
}

static void write_link(Sheet *sheet, const WorkingsColumn *column, const Figure *figure) {
    if (!figure) {
        sheet_text(sheet, STYLE_LIGHT_NUMBER,
                   text_is(column->first->column, "verdict") && text_is(column->first->entity->kind->name, "claim")
                       ? "unchecked"
                       : NO_FIGURE);
        return;
    }
    NumberFormat format = workings_format(column, figure);
    NumberFormat widest = number_format(value_number(column->magnitudes.largest), figure->unit, figure->currency, NULL);
    if (figure->value.kind == VALUE_NUMBER && (column->mixed_units ? format : widest).width > LONGEST_NUMBER)
        format = number_format_scaled(figure->value.number, figure->unit, figure->currency);
    CellAddress cell = sheet_cell(sheet);
    sheet_formula_text(sheet, STYLE_NUMBER, format, figure->value, cell_map_name(sheet->book->map, figure).text);
    if (text_is(figure->column, "verdict")) {
        Reference verdict = reference_to(cell, sheet->name, ANCHOR_NONE);
        sheet_signal(sheet, cell, cell, SIGNAL_BAD, "OR(%s=\"wrong\",%s=\"fail\")", verdict.text, verdict.text);
    }
}

static const WorkingsColumn *choose_charted(const GPtrArray *columns, const char *names) {
    g_auto(GStrv) list = g_strsplit(names ? names : "", " ", -1);
    for (char **name = list; *name; name++)
        for (guint c = 0; c < columns->len; c++) {
            const WorkingsColumn *column = columns->pdata[c];
            if (text_is(column->first->column, *name) && !column->mixed_units && !column->mixed_currencies)
                return column;
        }
    return NULL;
}

static void write_headings(Sheet *sheet, const GPtrArray *columns) {
    Heading headings[SUMMARY_COLUMNS] = {{"Name"}};
    for (guint c = 0; c < columns->len; c++)
        headings[c + 1] = (Heading){workings_heading(columns->pdata[c]), TRUE};
    sheet_headings(sheet, headings, columns->len + 1);
}

lxw_chart *summary_table(Sheet *sheet, const SummaryTable *table) {
    const CellMap *map = sheet->book->map;
    const Workings *workings = cell_map_workings(map, ledger_kind(map->ledger, table->kind));
    g_autoptr(GPtrArray) columns = workings ? choose_columns(workings, table->columns) : NULL;
    if (!columns || !columns->len)
        return NULL;
    gboolean ranked = table->ranked && sheet->book->ranking.options;
    const GPtrArray *entities = ranked ? sheet->book->ranking.options : workings->kind->entities;
    const WorkingsColumn *charted = choose_charted(columns, table->charted);
    /* Any option may come to be the best, so none is left out. */
    guint rows = text_is(table->kind, "option") ? entities->len : MIN(entities->len, MOST_ROWS);
    g_auto(ChartCells) names = chart_cells_new(), values = chart_cells_new();
    summary_section(sheet, table->title);
    write_headings(sheet, columns);
    for (guint e = 0; e < rows; e++) {
        CellAddress name = sheet_cell(sheet);
        chart_cells_add(&names, name, ranked ? write_ranked_name(sheet, e) : write_name(sheet, entities->pdata[e]));
        for (guint c = 0; c < columns->len; c++) {
            const WorkingsColumn *column = columns->pdata[c];
            const Figure *figure = entity_figure(entities->pdata[e], column->first->column);
            if (column == charted)
                chart_cells_add(&values, sheet_cell(sheet), figure ? figure->value : value_none());
            if (ranked)
                write_ranked(sheet, workings, column, e);
            else
                write_link(sheet, column, figure);
        }
        sheet_next_row(sheet);
    }
    if (rows < entities->len) {
        sheet_text(sheet, STYLE_NOTE,
                   text_intern("The first %u of %u. All are on the sheet %s.", rows, entities->len,
                               workings->names.sheet ? workings->names.sheet : SHEET_INPUTS));
        sheet_next_row(sheet);
    }
    if (!charted || rows < 2)
        return NULL;

    const Figure *first = charted->first;
    return native_chart_bars(sheet->book, workings_heading(charted), &names, &values,
                             number_format_scaled(charted->magnitudes.largest, first->unit, first->currency).code);
}

void summary_charts(Sheet *sheet, lxw_chart *left, lxw_chart *right) {
    if (!left && !right)
        return;
    sheet_next_row(sheet);
    if (left)
        native_chart_insert(sheet, left, 0);
    if (right)
        native_chart_insert(sheet, right, left != NULL);
    sheet_leave_room(sheet, NATIVE_CHART_HEIGHT);
}
