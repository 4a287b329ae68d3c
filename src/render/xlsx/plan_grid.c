#include "render/xlsx/plan_grid.h"

#include "base/text.h"
#include "render/xlsx/summary.h"

#include <math.h>

enum { NAME_WIDTH = 44, FIGURE_WIDTH = 12, VALUE_COLUMN = 1, FIRST_ORDER_COLUMN = 2, SIDE_COLUMNS = 3 };

/* The inputs that stand under the grid, one to a row. */
static GPtrArray *side_inputs(const Ledger *ledger) {
    static const char *const demand[] = {"plan.gpus", "plan.growth", "plan.ceiling"};
    GPtrArray *inputs = g_ptr_array_new();
    const GPtrArray *holdings = ledger_entities(ledger, "holding");
    for (guint i = 0; i < holdings->len; i++)
        if (entity_figure(holdings->pdata[i], "sold"))
            g_ptr_array_add(inputs, entity_figure(holdings->pdata[i], "sold"));
    for (guint i = 0; i < G_N_ELEMENTS(demand); i++)
        if (ledger_figure(ledger, demand[i]) && !ledger_figure(ledger, demand[i])->formula)
            g_ptr_array_add(inputs, ledger_figure(ledger, demand[i]));
    return inputs;
}

static guint count_rounds(const Ledger *ledger) {
    return ledger_entities(ledger, "order")->len / MAX(ledger_entities(ledger, "supply")->len, 1);
}

/* A row is left free under the grid, and one for the headings. */
static guint first_side_row(const Ledger *ledger) {
    return FIRST_ROW + ledger_entities(ledger, "supply")->len + 2;
}

void plan_grid_lay_out(CellMap *map) {
    const Ledger *ledger = map->ledger;
    if (!ledger_entity(ledger, "plan"))
        return;
    const GPtrArray *orders = ledger_entities(ledger, "order");
    guint rounds = MAX(count_rounds(ledger), 1);
    for (guint i = 0; i < orders->len; i++)
        map->homes[entity_figure(orders->pdata[i], "units")->index] =
            cell_at(SHEET_PLAN, FIRST_ROW + i / rounds, FIRST_ORDER_COLUMN + i % rounds);
    g_autoptr(GPtrArray) inputs = side_inputs(ledger);
    for (guint i = 0; i < inputs->len; i++)
        map->homes[((Figure *)inputs->pdata[i])->index] = cell_at(SHEET_PLAN, first_side_row(ledger) + i, VALUE_COLUMN);
}

static Reference name_of(const Sheet *sheet, const Figure *figure) {
    return reference_to(sheet->book->map->homes[figure->index], sheet->name, ANCHOR_BOTH);
}

static void write_link(Sheet *sheet, Style style, const Figure *figure) {
    if (figure)
        sheet_formula_text(sheet, style, number_format_figure(figure, NULL), figure->value,
                           name_of(sheet, figure).text);
    else
        sheet_text(sheet, STYLE_LIGHT_NUMBER, NO_FIGURE);
}

static void write_months(Sheet *sheet, const GPtrArray *orders, guint rounds) {
    sheet_text(sheet, STYLE_HEADING, "Month from signing");
    sheet_text(sheet, STYLE_HEADING, NULL);
    for (guint i = 0; i < rounds; i++)
        write_link(sheet, STYLE_NUMBER_HEADING, entity_figure(orders->pdata[i], "placed"));
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_HEADING, "Units to order by");
    sheet_text(sheet, STYLE_NUMBER_HEADING, "In all");
    for (guint i = 0; i < rounds; i++) {
        CellAddress above = {sheet->name, sheet->row - 1, sheet->column};
        schedule_month_end(sheet, STYLE_NUMBER_HEADING, (int)entity_number(orders->pdata[i], "placed"),
                           reference_to(above, sheet->name, ANCHOR_ROW).text);
    }
    sheet_next_row(sheet);
}

static void write_order(Sheet *sheet, const Entity *order) {
    CellAddress cell = sheet_cell(sheet);
    inputs_write_value(sheet, entity_figure(order, "units"));
    sheet_signal(sheet, cell, cell, SIGNAL_BAD, "%s>0", name_of(sheet, entity_figure(order, "fault")).text);
    sheet_signal(sheet, cell, cell, SIGNAL_FADED, "%s=0", name_of(sheet, entity_figure(order, "open")).text);
}

static void write_grid(Sheet *sheet) {
    const Ledger *ledger = sheet->book->map->ledger;
    const GPtrArray *supplies = ledger_entities(ledger, "supply"), *orders = ledger_entities(ledger, "order");
    guint rounds = count_rounds(ledger);
    write_months(sheet, orders, rounds);
    for (guint s = 0; s < supplies->len; s++) {
        sheet_text(sheet, STYLE_TEXT, entity_heading(supplies->pdata[s]));
        write_link(sheet, STYLE_STRONG_NUMBER, entity_figure(supplies->pdata[s], "units"));
        for (guint i = 0; i < rounds; i++)
            write_order(sheet, orders->pdata[s * rounds + i]);
        sheet_next_row(sheet);
    }
}

static void write_side_inputs(Sheet *sheet) {
    static const Heading headings[] = {{"Sales and demand"}, {"Value", TRUE}, {"As built", TRUE}};
    g_autoptr(GPtrArray) inputs = side_inputs(sheet->book->map->ledger);
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint i = 0; i < inputs->len; i++) {
        const Figure *input = inputs->pdata[i];
        sheet_text(sheet, STYLE_TEXT, *input->entity->id ? figure_title(input) : input->label);
        inputs_write_value(sheet, input);
        sheet_value(sheet, STYLE_LIGHT_NUMBER, number_format_input(input), input->value);
        sheet_next_row(sheet);
    }
}

static void write_results(Sheet *sheet, const Entity *plan) {
    static const Heading headings[] = {{"What follows"}, {"Now", TRUE}, {"As built", TRUE}};
    static const char *const columns[] = {"present_cost",     "saving",   "order_value", "total_cash",
                                          "total_burst_cash", "coverage", "utilisation", "total_unmet_hours"};
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++) {
        const Figure *figure = entity_figure(plan, columns[i]);
        sheet_text(sheet, i ? STYLE_TEXT : STYLE_STRONG_TEXT, figure->label);
        write_link(sheet, i ? STYLE_NUMBER : STYLE_STRONG_NUMBER, figure);
        sheet_value(sheet, STYLE_LIGHT_NUMBER, number_format_figure(figure, NULL), figure->value);
        sheet_next_row(sheet);
    }
}

static void write_limits(Sheet *sheet, const Entity *plan) {
    static const Heading headings[] = {{"Limits"}, {"Now", TRUE}, {"Check", TRUE}};
    static const struct {
        const char *column;
        int broken; /* the sign that it then has */
    } limits[] = {{"kw_room", -1}, {"capex_room", -1}, {"year_room", -1}, {"faulty_orders", 1}};
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
        const Figure *figure = entity_figure(plan, limits[i].column);
        if (!figure)
            continue;
        sheet_text(sheet, STYLE_TEXT, figure->unit == UNIT_KW ? text_intern("%s (kW)", figure->label) : figure->label);
        write_link(sheet, STYLE_NUMBER, figure);
        CellAddress cell = sheet_cell(sheet);
        Reference verdict = reference_to(cell, sheet->name, ANCHOR_NONE);
        sheet_verdict(sheet, STYLE_STRONG_NUMBER, limits[i].broken * figure->value.number > 0 ? "broken" : "kept",
                      "IF(%s%s0,\"broken\",\"kept\")", sheet_beside(sheet, VALUE_COLUMN).text,
                      limits[i].broken > 0 ? ">" : "<");
        sheet_signal(sheet, cell, cell, SIGNAL_GOOD, "%s=\"kept\"", verdict.text);
        sheet_signal(sheet, cell, cell, SIGNAL_BAD, "%s=\"broken\"", verdict.text);
        sheet_next_row(sheet);
    }
}

/* `rows` are the plan's, space-separated, and the first sets the scale. */
static lxw_chart *chart_rows(Book *book, const char *title, const Entity *plan, const char *rows) {
    const CellMap *map = book->map;
    g_auto(GStrv) names = g_strsplit(rows, " ", -1);
    const Row *first = entity_row(plan, names[0]);
    Magnitudes magnitudes = {0};
    for (guint f = 0; f < first->figures->len; f++)
        magnitudes_add(&magnitudes, ((Figure *)first->figures->pdata[f])->value);
    Unit unit = first->column->unit == UNIT_MONEY ? UNIT_MONEY : UNIT_COUNT;
    lxw_chart *chart =
        native_chart_lines(book, title, map->last_month,
                           number_format_scaled(round(magnitudes.largest), unit, map->ledger->currency).code);
    for (guint i = 0; names[i]; i++) {
        const Row *row = entity_row(plan, names[i]);
        CellAddress start = map->working_cells[((Figure *)row->figures->pdata[0])->index];
        g_auto(ChartCells) name = chart_cells_new();
        chart_cells_add(&name, (CellAddress){start.sheet, start.row, 0}, value_text(row->column->label));
        native_chart_add_months(book, chart, i, &name, row);
    }
    return chart;
}

void plan_grid_write(Book *book) {
    const Ledger *ledger = book->map->ledger;
    const Entity *plan = ledger_entity(ledger, "plan");
    Sheet *sheet =
        plan ? sheet_begin(book, SHEET_PLAN,
                           "Type over an order, a sale or the growth, and all follows. Only a new build "
                           "plans again. A grey order cannot be placed, and a red one breaks its offer's terms.")
             : NULL;
    if (!sheet)
        return;
    for (guint column = 0; column < MAX(FIRST_ORDER_COLUMN + count_rounds(ledger), SIDE_COLUMNS); column++)
        sheet_need_width(sheet, column, column ? FIGURE_WIDTH : NAME_WIDTH);
    write_grid(sheet);
    sheet_next_row(sheet);
    CellAddress corner = {sheet->name, sheet->row, SIDE_COLUMNS};
    write_side_inputs(sheet);
    sheet_next_row(sheet);
    write_results(sheet, plan);
    sheet_next_row(sheet);
    write_limits(sheet, plan);
    native_chart_insert_at(
        sheet, chart_rows(book, "Capacity and demand (useful GPUs)", plan, "capacity demand peak trough"), corner, 0);
    native_chart_insert_at(sheet, chart_rows(book, "Cash by month", plan, "cash burst_cash"), corner, 1);
    worksheet_set_tab_color(sheet->worksheet, STYLE_INPUT_TAB);
}
