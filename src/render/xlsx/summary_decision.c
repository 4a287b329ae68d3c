/* The decision on Summary. Whichever option the edited inputs favour is the one that it names. */
#include "render/xlsx/summary.h"

#include "base/text.h"
#include "ledger/spreadsheet.h"
#include "render/xlsx/ranking.h"

#include <math.h>

#define NO_OPTION "No option is feasible"
#define ANSWER_POINTS 24.0

static const char *const answer_columns[] = {"order_value",   "gpus",         "cash_at_signing", "commitment",
                                             "total_cash",    "present_cost", "after_tax_cost",  "present_saving",
                                             "payback_month", "irr"};
static const char *const margin_columns[] = {"margin", "margin_share", "too_close"};
static const char *const year_columns[] = {"fiscal_year", "cash", "capex", "opex", "depreciation"};

static const SummaryTable side_by_side = {
    "option", "The options, best first", "present_cost gap order_value present_saving payback_month irr after_tax_cost",
    "present_cost", TRUE};
static const SummaryTable sizes = {
    "option", "Size and cash", "gpus cash_at_signing commitment total_cash cost_per_useful_gpu_hour it_kw", NULL, TRUE};
static const SummaryTable break_evens = {
    "option", "Where each would tie with its rival",
    "break_even_price break_even_renewal_price break_even_capex break_even_resale break_even_utilisation"};

static const SummaryTable limits = {"option", "Against the budgets and the site",
                                    "feasible cash_room capex_room kw_room cooled", NULL, TRUE};

typedef struct {
    const Workings *options;
    const Figure *recommended;
} Decision;

/* Which option comes first, counting from 1. */
static Reference first_ranked(const Sheet *sheet) {
    return reference_to(ranking_cell(sheet->book, 0, RANKING_ORDER), NULL, ANCHOR_BOTH);
}

/* `place` is a formula for where the recommended option's entity, which as of the build is `now`, is among its kind. */
static void write_looked_up(Sheet *sheet, const Workings *workings, const WorkingsColumn *column, const char *place,
                            const Entity *now) {
    const Figure *first = column->first, *figure = workings_figure_at(column, now);
    Value result = figure ? figure->value : now ? value_text(NO_FIGURE) : value_none();
    sheet_formula(sheet, STYLE_NUMBER,
                  number_format(value_number(column->magnitudes.largest), first->unit, first->currency, NULL), result,
                  "IF(MIN(%s)>1,\"" SPREADSHEET_NONE "\",INDEX(%s,%s))", ranking_span(sheet->book, RANKING_GROUP).text,
                  workings_span(workings, column->cell).text, place);
}

static void write_answer(Sheet *sheet, const Decision *decision) {
    const Figure *recommended = decision->recommended;
    sheet_next_row(sheet);
    sheet_need_height(sheet, ANSWER_POINTS);
    summary_choice(sheet, "option", recommended, STYLE_ANSWER, NO_OPTION);
    for (guint i = 0; i < G_N_ELEMENTS(answer_columns); i++) {
        const WorkingsColumn *column = workings_column(decision->options, answer_columns[i]);
        if (!column)
            continue;
        gboolean is_bare = column->first->unit == UNIT_MONTHS;
        sheet_text(sheet, STYLE_TEXT, is_bare ? workings_heading(column) : column->first->label);
        write_looked_up(sheet, decision->options, column, first_ranked(sheet).text,
                        summary_chosen("option", recommended));
        sheet_next_row(sheet);
    }
    const Entity *baseline = entity_link(recommended->entity, "baseline");
    if (baseline && workings_column(decision->options, "present_saving")) {
        sheet_text(sheet, STYLE_NOTE, text_intern("The baseline, which stands for doing nothing: %s.", baseline->name));
        sheet_next_row(sheet);
    }
    const Figure *runner_up = entity_figure(recommended->entity, "runner_up");
    if (runner_up)
        summary_choice(sheet, "option", runner_up, STYLE_BAND, "None");
    for (guint i = 0; i < G_N_ELEMENTS(margin_columns); i++)
        summary_figure(sheet, entity_figure(recommended->entity, margin_columns[i]));
}

/* Each option has as many years as any other, with the ids OPTION.1, OPTION.2 and so on. */
static void write_years(Sheet *sheet, const Decision *decision) {
    const CellMap *map = sheet->book->map;
    const Workings *years = cell_map_workings(map, ledger_kind(map->ledger, "year"));
    const Entity *best = summary_chosen("option", decision->recommended);
    if (!years)
        return;
    const WorkingsColumn *columns[G_N_ELEMENTS(year_columns)];
    Heading headings[G_N_ELEMENTS(year_columns) + 1] = {{"Year"}};
    guint count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(year_columns); i++)
        if ((columns[count] = workings_column(years, year_columns[i]))) {
            headings[count + 1] = (Heading){workings_heading(columns[count]), TRUE};
            count++;
        }
    summary_section(sheet, "The recommended option by fiscal year");
    sheet_headings(sheet, headings, count + 1);
    guint each = years->kind->entities->len / decision->options->kind->entities->len;
    for (guint number = 1; number <= each; number++) {
        const char *place = text_intern("(%s-1)*%u+%u", first_ranked(sheet).text, each, number);
        const Entity *year = best ? ledger_entity(map->ledger, text_intern("year.%s.%u", best->id, number)) : NULL;
        sheet_text(sheet, STYLE_TEXT, text_intern("Year %u", number));
        for (guint c = 0; c < count; c++)
            write_looked_up(sheet, years, columns[c], place, year);
        sheet_next_row(sheet);
    }
}

static int compare_costs(gconstpointer a, gconstpointer b) {
    double first = entity_number(*(Entity *const *)a, "present_cost");
    double second = entity_number(*(Entity *const *)b, "present_cost");
    return (first > second) - (first < second);
}

/* As many of the cheapest options as there are colours, in their own order unless some are left out. */
static GPtrArray *options_to_draw(const Decision *decision) {
    GPtrArray *drawn = g_ptr_array_new();
    const GPtrArray *all = decision->options->kind->entities;
    for (guint i = 0; i < all->len; i++)
        if (isfinite(entity_number(all->pdata[i], "present_cost")) && entity_row(all->pdata[i], "cumulative_cash"))
            g_ptr_array_add(drawn, all->pdata[i]);
    if (drawn->len > THEME_PALETTE_SIZE) {
        g_ptr_array_sort(drawn, compare_costs);
        g_ptr_array_set_size(drawn, THEME_PALETTE_SIZE);
    }
    return drawn;
}

static lxw_chart *cumulative_chart(Book *book, const Decision *decision) {
    const CellMap *map = book->map;
    g_autoptr(GPtrArray) drawn = options_to_draw(decision);
    if (!drawn->len)
        return NULL;
    const char *currency = map->ledger->currency;
    const char *title = text_intern("Cumulative cash paid (%s)%s", currency_sign(currency),
                                    drawn->len < book->ranking.options->len ? ", cheapest options as built" : "");
    lxw_chart *chart = native_chart_lines(
        book, title, map->last_month,
        number_format_scaled(entity_number(drawn->pdata[0], "present_cost"), UNIT_MONEY, currency).code);
    for (guint i = 0; i < drawn->len; i++) {
        const Entity *option = drawn->pdata[i];
        g_auto(ChartCells) name = chart_cells_new();
        chart_cells_add(&name, ranking_cell(book, option->index, RANKING_NAME), value_text(ranking_name(option)));
        native_chart_add_months(book, chart, i, &name, entity_row(option, "cumulative_cash"));
    }
    return chart;
}

gboolean summary_decision(Sheet *sheet) {
    const CellMap *map = sheet->book->map;
    Decision decision = {cell_map_workings(map, ledger_kind(map->ledger, "option")),
                         ledger_figure(map->ledger, "decision.recommended")};
    if (!sheet->book->ranking.options || !decision.recommended)
        return FALSE;
    write_answer(sheet, &decision);
    lxw_chart *bars = summary_table(sheet, &side_by_side);
    guint best = sheet->row - sheet->book->ranking.options->len;
    sheet_signal(sheet, (CellAddress){sheet->name, best, 0}, (CellAddress){sheet->name, best, SUMMARY_COLUMNS - 1},
                 SIGNAL_GOOD, "MIN(%s)=1", ranking_span(sheet->book, RANKING_GROUP).text);
    summary_charts(sheet, bars, cumulative_chart(sheet->book, &decision));
    summary_table(sheet, &sizes);
    summary_table(sheet, &limits);
    summary_table(sheet, &break_evens);
    write_years(sheet, &decision);
    return TRUE;
}
