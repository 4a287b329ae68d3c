/* The decision on Summary. Whichever option the edited inputs favour is the one that it names. */
#include "render/xlsx/summary.h"

#include "base/text.h"
#include "ledger/spreadsheet.h"

#include <math.h>

#define NO_OPTION "No option is feasible"
#define ANSWER_POINTS 24.0

static const char *const money_columns[] = {"present_cost", "cash_at_signing", "commitment", "total_cash", "gpus"};
static const char *const margin_columns[] = {"margin", "margin_share", "too_close"};
static const char *const year_columns[] = {"fiscal_year", "cash", "capex", "opex", "depreciation"};

static const SummaryTable side_by_side = {
    "option", "The options side by side",
    "gpus present_cost gap gap_share cash_at_signing commitment cost_per_useful_gpu_hour total_cash", "present_cost"};
static const SummaryTable break_evens = {
    "option", "Where each would tie with its rival",
    "break_even_price break_even_renewal_price break_even_capex break_even_resale break_even_utilisation"};

static const SummaryTable limits = {"option", "Against the budgets and the site",
                                    "feasible total_cash cash_room capex_room it_kw kw_room cooled"};

typedef struct {
    const Workings *options;
    const Figure *recommended;
} Decision;

static Reference whole_column(const Workings *workings, guint column) {
    return reference_span(workings_cell(workings, 0, column),
                          workings_cell(workings, workings->kind->entities->len - 1, column), NULL);
}

/* A formula for what stands in `column` of the row whose id the formula `id` gives. */
static const char *lookup(const Workings *workings, guint column, const char *id, const char *otherwise) {
    return text_intern("IFERROR(INDEX(%s,MATCH(%s,%s,0)),\"%s\")", whole_column(workings, column).text, id,
                       whole_column(workings, TABLE_ID).text, otherwise);
}

static void write_looked_up(Sheet *sheet, const Workings *workings, const WorkingsColumn *column, const char *id,
                            const Entity *now) {
    const Figure *first = column->first, *figure = entity_figure(now, first->column);
    /* An empty cell is looked up as 0. */
    Value result = figure ? figure->value : now ? value_number(0) : value_none();
    sheet_formula(sheet, STYLE_NUMBER,
                  number_format(value_number(column->magnitudes.largest), first->unit, first->currency, NULL), result,
                  "%s", lookup(workings, sheet->book->map->working_cells[first->index].column, id, SPREADSHEET_NONE));
}

static const Entity *chosen_option(const Figure *choice) {
    const char *id = choice->value.kind == VALUE_TEXT ? choice->value.text : "";
    return ledger_entity(choice->entity->ledger, text_intern("option.%s", id));
}

static void write_choice(Sheet *sheet, const Workings *options, const Figure *choice, Style style, const char *none) {
    const Entity *option = chosen_option(choice);
    sheet_text(sheet, style, choice->label);
    sheet_merge(sheet, SUMMARY_COLUMNS - 1, style);
    sheet_verdict(sheet, style, option ? entity_heading(option) : none, "%s",
                  lookup(options, TABLE_NAME, cell_map_name(sheet->book->map, choice), none));
    sheet_next_row(sheet);
}

static void write_answer(Sheet *sheet, const Decision *decision) {
    const Figure *recommended = decision->recommended;
    sheet_next_row(sheet);
    sheet_need_height(sheet, ANSWER_POINTS);
    write_choice(sheet, decision->options, recommended, STYLE_ANSWER, NO_OPTION);
    for (guint i = 0; i < G_N_ELEMENTS(money_columns); i++) {
        const WorkingsColumn *column = summary_column(decision->options, money_columns[i]);
        if (!column)
            continue;
        sheet_text(sheet, STYLE_TEXT, column->first->label);
        write_looked_up(sheet, decision->options, column, cell_map_name(sheet->book->map, recommended),
                        chosen_option(recommended));
        sheet_next_row(sheet);
    }
    const Figure *runner_up = entity_figure(recommended->entity, "runner_up");
    if (runner_up)
        write_choice(sheet, decision->options, runner_up, STYLE_BAND, "None");
    for (guint i = 0; i < G_N_ELEMENTS(margin_columns); i++) {
        const Figure *figure = entity_figure(recommended->entity, margin_columns[i]);
        if (!figure)
            continue;
        sheet_text(sheet, STYLE_TEXT, figure->label);
        sheet_formula(sheet, STYLE_NUMBER, number_format_figure(figure, NULL), figure->value, "%s",
                      cell_map_name(sheet->book->map, figure));
        sheet_next_row(sheet);
    }
}

/* Each option has as many years as any other, with the ids OPTION.1, OPTION.2 and so on. */
static void write_years(Sheet *sheet, const Decision *decision) {
    const CellMap *map = sheet->book->map;
    const Workings *years = cell_map_workings(map, ledger_kind(map->ledger, "year"));
    const Entity *best = chosen_option(decision->recommended);
    if (!years)
        return;
    const WorkingsColumn *columns[G_N_ELEMENTS(year_columns)];
    Heading headings[G_N_ELEMENTS(year_columns) + 1] = {{"Year"}};
    guint count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(year_columns); i++)
        if ((columns[count] = summary_column(years, year_columns[i]))) {
            headings[count + 1] = (Heading){workings_heading(columns[count]), TRUE};
            count++;
        }
    summary_section(sheet, "The recommended option by fiscal year");
    sheet_headings(sheet, headings, count + 1);
    for (guint number = 1; number <= years->kind->entities->len / decision->options->kind->entities->len; number++) {
        const char *id = text_intern("%s&\".%u\"", cell_map_name(sheet->book->map, decision->recommended), number);
        const Entity *year = best ? ledger_entity(map->ledger, text_intern("year.%s.%u", best->id, number)) : NULL;
        sheet_text(sheet, STYLE_TEXT, text_intern("Year %u", number));
        for (guint c = 0; c < count; c++)
            write_looked_up(sheet, years, columns[c], id, year);
        sheet_next_row(sheet);
    }
}

static int compare_costs(gconstpointer a, gconstpointer b) {
    double first = entity_number(*(Entity *const *)a, "present_cost");
    double second = entity_number(*(Entity *const *)b, "present_cost");
    return (first > second) - (first < second);
}

/* As many of the cheapest options as there are colours, in their own order unless some are left out. */
static GPtrArray *options_to_draw(const CellMap *map, const Decision *decision) {
    GPtrArray *drawn = g_ptr_array_new();
    const GPtrArray *all = decision->options->kind->entities;
    for (guint i = 0; i < all->len; i++)
        if (isfinite(entity_number(all->pdata[i], "present_cost")) &&
            cell_map_cash_line(map, all->pdata[i], "cumulative_cash"))
            g_ptr_array_add(drawn, all->pdata[i]);
    if (drawn->len > THEME_PALETTE_SIZE) {
        g_ptr_array_sort(drawn, compare_costs);
        g_ptr_array_set_size(drawn, THEME_PALETTE_SIZE);
    }
    return drawn;
}

static lxw_chart *cumulative_chart(Book *book, const Decision *decision, const ChartCells *names) {
    const CellMap *map = book->map;
    g_autoptr(GPtrArray) drawn = options_to_draw(map, decision);
    if (!drawn->len || !names->values->len)
        return NULL;
    const char *currency = map->ledger->currency;
    const char *title = text_intern("Cumulative cash paid (%s)%s", currency_sign(currency),
                                    drawn->len < names->values->len ? ", cheapest options as built" : "");
    lxw_chart *chart = native_chart_lines(
        book, title, map->last_month,
        number_format_scaled(entity_number(drawn->pdata[0], "present_cost"), UNIT_MONEY, currency).code);
    for (guint i = 0; i < drawn->len; i++) {
        const Entity *option = drawn->pdata[i];
        const CashLine *line = cell_map_cash_line(map, option, "cumulative_cash");
        g_auto(ChartCells) name = chart_cells_new(), months = chart_cells_new(), cash = chart_cells_new();
        chart_cells_add(&name, (CellAddress){names->first.sheet, names->first.row + option->index, names->first.column},
                        g_array_index(names->values, Value, option->index));
        for (guint f = 0; f < line->figures->len; f++) {
            const Figure *figure = line->figures->pdata[f];
            CellAddress cell = map->working_cells[figure->index];
            chart_cells_add(&months, (CellAddress){cell.sheet, HEADING_ROW, cell.column}, value_number(figure->month));
            chart_cells_add(&cash, cell, figure->value);
        }
        native_chart_add_line(book, chart, i, &name, &months, &cash);
    }
    return chart;
}

gboolean summary_decision(Sheet *sheet) {
    const CellMap *map = sheet->book->map;
    Decision decision = {cell_map_workings(map, ledger_kind(map->ledger, "option")),
                         ledger_figure(map->ledger, "decision.recommended")};
    if (!decision.options || !decision.recommended)
        return FALSE;
    CellAddress answer = {sheet->name, sheet->row + 1, 1};
    write_answer(sheet, &decision);
    g_auto(ChartCells) names = chart_cells_new();
    lxw_chart *bars = summary_table(sheet, &side_by_side, &names);
    if (names.values->len)
        sheet_signal(sheet, names.first, (CellAddress){sheet->name, names.last.row, SUMMARY_COLUMNS - 1}, SIGNAL_GOOD,
                     "%s=%s", reference_to(names.first, sheet->name, ANCHOR_COLUMN).text,
                     reference_to(answer, sheet->name, ANCHOR_BOTH).text);
    summary_charts(sheet, bars, cumulative_chart(sheet->book, &decision, &names));
    summary_table(sheet, &break_evens, NULL);
    summary_table(sheet, &limits, NULL);
    write_years(sheet, &decision);
    return TRUE;
}
