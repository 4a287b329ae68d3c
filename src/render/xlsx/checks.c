/* The Checks sheet: each check sets what is found beside what should be. */
#include "base/text.h"

#include "render/xlsx/sheets.h"

#include <math.h>

#define TOLERANCE 1e-7
#define CENTS_ARE_NOISE_FROM 1e11

enum { CHECK_FOUND = 1, CHECK_WANTED, CHECK_RESULT };
enum { ROW_FAILED = HEADING_ROW, ROW_CHANGED, ROW_TOLERANCE, ROW_HEADINGS = ROW_TOLERANCE + 2 };

/* One side of a check. */
typedef struct {
    const char *formula; /* NULL for a constant */
    Value value;
} Side;

typedef struct {
    const char *says;
    Unit unit;
    Side found, wanted;
} Check;

CellAddress checks_failed_cell(void) {
    return cell_at(SHEET_CHECKS, ROW_FAILED, CHECK_FOUND);
}

CellAddress checks_changed_cell(void) {
    return cell_at(SHEET_CHECKS, ROW_CHANGED, CHECK_FOUND);
}

char *checks_differ(const char *a, const char *b, const char *from) {
    return g_strdup_printf("IF(COUNT(%s,%s)=2,ABS(%s-%s)>%s*(1+ABS(%s)),%s<>%s)", a, b, a, b,
                           reference_to(cell_at(SHEET_CHECKS, ROW_TOLERANCE, CHECK_FOUND), from, ANCHOR_BOTH).text, b,
                           a, b);
}

static gboolean check_passes(const Check *check) {
    Value found = check->found.value, wanted = check->wanted.value;
    if (found.kind != VALUE_NUMBER || wanted.kind != VALUE_NUMBER)
        return value_equal(found, wanted);
    return fabs(found.number - wanted.number) <= TOLERANCE * (1 + fabs(wanted.number));
}

static Reference column_span(const char *sheet, guint column, guint last_row) {
    return reference_span(cell_at(sheet, FIRST_ROW, column), cell_at(sheet, MAX(last_row, FIRST_ROW), column), NULL);
}

static Reference input_span(const Book *book, guint column) {
    return column_span(SHEET_INPUTS, column, MAX(book->input_rows, 1) - 1);
}

static void add_count(GArray *checks, const char *says, const char *formula, guint found, guint wanted) {
    Check check = {says, UNIT_COUNT, {formula, value_number(found)}, {NULL, value_number(wanted)}};
    g_array_append_val(checks, check);
}

static void check_inputs(GArray *checks, const Book *book) {
    add_count(checks, "Inputs that are outside their limits",
              text_intern("COUNTIF(%s,\"no\")", input_span(book, INPUT_VALID).text), book->invalid_inputs, 0);
    add_count(checks, "Figures that differ from the PDF's while no input has changed",
              text_intern("IF(%s=0,COUNTIF(%s,\"yes\"),0)",
                          reference_to(checks_changed_cell(), checks_changed_cell().sheet, ANCHOR_BOTH).text,
                          column_span(SHEET_FIGURES, FIGURES_MOVED, MAX(book->figure_rows, 1) - 1).text),
              0, 0);
}

/* A sheet whose one formula only says that it is stale has no results. */
static void check_formulas(GArray *checks, const Sheet *sheet) {
    if (sheet->formulas.count < 2)
        return;
    Reference block = reference_span(sheet->formulas.first, sheet->formulas.last, NULL);
    add_count(checks, text_intern("Formulas on %s: none is typed over or gives an error", sheet->name),
              text_intern("SUMPRODUCT(_xlfn.ISFORMULA(%s)*(1-ISERROR(%s)))", block.text, block.text),
              sheet->formulas.count, sheet->formulas.count);
}

static double number_or_zero(const Figure *figure) {
    return figure && figure->value.kind == VALUE_NUMBER ? figure->value.number : 0;
}

/* An option that cannot be sized has no figures to tie, so none counts as 0 on both sides. */
static Side figure_side(const CellMap *map, const Figure *figure) {
    return (Side){text_intern("N(%s)", cell_map_name(map, figure).text), value_number(number_or_zero(figure))};
}

static void add_tie(GArray *checks, const Entity *option, const char *says, Side found, Side wanted) {
    Check check = {text_intern("%s: %s", entity_heading(option), says), UNIT_MONEY, found, wanted};
    g_array_append_val(checks, check);
}

/* The cash of the periods whose keys start with `prefix`, which are neighbours, and what is settled for later months.
 * Its formula is NULL where there are none. */
static Side periods_side(const CellMap *map, const Entity *owner, const char *prefix) {
    const Figure *settled = entity_figure(owner, "settled"), *cash = NULL;
    CellAddress first = {0}, last = {0};
    double total = number_or_zero(settled);
    for (int number = 1; (cash = ledger_figure(map->ledger, text_intern("%s.%d.cash", prefix, number))); number++) {
        last = map->working_cells[cash->index];
        first = first.sheet ? first : last;
        total += number_or_zero(cash);
    }
    if (!first.sheet)
        return (Side){0};
    return (Side){text_intern("SUM(%s%s%s)", reference_span(first, last, NULL).text, settled ? "," : "",
                              settled ? cell_map_name(map, settled).text : ""),
                  value_number(total)};
}

static void check_periods(GArray *checks, const CellMap *map, const Entity *owner, const char *years,
                          const char *quarters) {
    const char *const periods[][2] = {{years, "the fiscal years, with any later months, sum to its total cash"},
                                      {quarters, "the quarters, with any later months, sum to its total cash"}};
    for (guint i = 0; i < G_N_ELEMENTS(periods); i++) {
        Side sum = periods_side(map, owner, periods[i][0]);
        if (sum.formula)
            add_tie(checks, owner, periods[i][1], sum, figure_side(map, entity_figure(owner, "total_cash")));
    }
}

static void check_option(GArray *checks, const CellMap *map, const Entity *option) {
    const Figure *total = entity_figure(option, "total_cash"), *unexplained = entity_figure(option, "unexplained");
    const Figure *closing = row_figure(entity_row(option, "cumulative_cash"), map->ledger->last_month);
    if (!total)
        return;
    if (closing)
        add_tie(checks, option, "cumulative cash ends at its total cash", figure_side(map, closing),
                figure_side(map, total));
    check_periods(checks, map, option, text_intern("year.%s", option->id), text_intern("quarter.%s", option->id));
    if (!unexplained)
        return;
    int decimals = fabs(number_or_zero(total)) < CENTS_ARE_NOISE_FROM ? 2 : 0;
    double scale = pow(10, decimals);
    add_tie(checks, option, "cash, less all that was charged and the change in assets less liabilities",
            (Side){text_intern("ROUND(%s,%d)", figure_side(map, unexplained).formula, decimals),
                   value_number(round(number_or_zero(unexplained) * scale) / scale + 0.0)},
            (Side){NULL, value_number(0)});
}

static void check_plan(GArray *checks, const CellMap *map) {
    const Figure *within = ledger_figure(map->ledger, "plan.within_limits");
    if (!within)
        return;
    Check check = {"The plan keeps within every limit",
                   UNIT_TEXT,
                   {intern(cell_map_name(map, within).text), within->value},
                   {NULL, value_text("yes")}};
    g_array_append_val(checks, check);
    check_periods(checks, map, within->entity, "plan_year", "plan_quarter");
}

static GArray *gather_checks(const Book *book) {
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(Check));
    const Kind *options = ledger_kind(book->map->ledger, "option");
    check_inputs(checks, book);
    for (guint i = 0; i < book->sheets->len; i++)
        check_formulas(checks, book->sheets->pdata[i]);
    for (guint i = 0; options && i < options->entities->len; i++)
        check_option(checks, book->map, options->entities->pdata[i]);
    check_plan(checks, book->map);
    return checks;
}

guint checks_count_failing(const Book *book) {
    g_autoptr(GArray) checks = gather_checks(book);
    guint failing = 0;
    for (guint i = 0; i < checks->len; i++)
        failing += !check_passes(&g_array_index(checks, Check, i));
    return failing;
}

static void write_side(Sheet *sheet, Side side, Unit unit) {
    NumberFormat format = number_format(side.value, unit, sheet->book->map->ledger->currency, NULL);
    if (side.formula)
        sheet_formula(sheet, STYLE_NUMBER, format, side.value, "%s", side.formula);
    else
        sheet_value(sheet, STYLE_NUMBER, format, side.value);
}

static void write_check(Sheet *sheet, const Check *check) {
    g_autofree char *differ =
        checks_differ(sheet_beside(sheet, CHECK_FOUND).text, sheet_beside(sheet, CHECK_WANTED).text, sheet->name);
    sheet_text(sheet, STYLE_TEXT, check->says);
    write_side(sheet, check->found, check->unit);
    write_side(sheet, check->wanted, check->unit);
    sheet_verdict(sheet, STYLE_STRONG_TEXT, check_passes(check) ? "passes" : "fails", "IF(%s,\"fails\",\"passes\")",
                  differ);
    sheet_next_row(sheet);
}

static void write_roll_up(Sheet *sheet, CellAddress first_result, CellAddress last_result) {
    Reference results = reference_span(first_result, last_result, sheet->name);
    sheet_move(sheet, ROW_FAILED, 0);
    sheet_text(sheet, STYLE_STRONG_TEXT, "Checks that fail");
    sheet_formula(sheet, STYLE_STRONG_NUMBER, (NumberFormat){0}, value_number(sheet->book->failed_checks),
                  "ROWS(%s)-COUNTIF(%s,\"passes\")", results.text, results.text);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_TEXT, "Inputs that differ from the build");
    sheet_formula(sheet, STYLE_NUMBER, (NumberFormat){0}, value_number(0), "COUNTIF(%s,\"yes\")",
                  input_span(sheet->book, INPUT_CHANGED).text);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_TEXT, "Share by which two numbers may differ and still agree");
    sheet_value(sheet, STYLE_NUMBER, (NumberFormat){intern("0.0000000")}, value_number(TOLERANCE));
}

void checks_write(Sheet *sheet) {
    static const Heading headings[] = {
        {"Check", FALSE, 120}, {"Found", TRUE, 14}, {"Should be", TRUE, 14}, {"Result", FALSE, 8}};
    g_autoptr(GArray) checks = gather_checks(sheet->book);
    CellAddress first = {sheet->name, ROW_HEADINGS + 1, CHECK_RESULT};
    CellAddress last = {sheet->name, ROW_HEADINGS + checks->len, CHECK_RESULT};
    write_roll_up(sheet, first, last);
    sheet_move(sheet, ROW_HEADINGS, 0);
    sheet_headings(sheet, headings, G_N_ELEMENTS(headings));
    for (guint i = 0; i < checks->len; i++)
        write_check(sheet, &g_array_index(checks, Check, i));
    Reference result = reference_to(first, sheet->name, ANCHOR_NONE);
    sheet_signal(sheet, first, last, SIGNAL_GOOD, "%s=\"passes\"", result.text);
    sheet_signal(sheet, first, last, SIGNAL_BAD, "%s=\"fails\"", result.text);
    worksheet_freeze_panes(sheet->worksheet, first.row, 0);
    worksheet_repeat_rows(sheet->worksheet, ROW_HEADINGS, ROW_HEADINGS);
}
