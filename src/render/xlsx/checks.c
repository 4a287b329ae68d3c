/* The Checks sheet: each check sets what is found beside what should be. */
#include "base/text.h"

#include "render/xlsx/sheets.h"

#include <math.h>

#define TOLERANCE 1e-7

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

static Reference input_span(const CellMap *map, guint column) {
    const Figure *last = map->inputs->len ? map->inputs->pdata[map->inputs->len - 1] : NULL;
    return column_span(SHEET_INPUTS, column, last ? map->homes[last->index].row : FIRST_ROW);
}

static Reference figure_span(const CellMap *map, guint column) {
    return column_span(SHEET_FIGURES, column, HEADING_ROW + map->ledger->figures->len);
}

static void add_count(GArray *checks, const char *says, const char *formula, guint found, guint wanted) {
    Check check = {says, UNIT_COUNT, {formula, value_number(found)}, {NULL, value_number(wanted)}};
    g_array_append_val(checks, check);
}

static void check_whole_book(GArray *checks, const Book *book) {
    const CellMap *map = book->map;
    add_count(checks, "Inputs that are outside their limits",
              text_intern("COUNTIF(%s,\"no\")", input_span(map, INPUT_VALID).text), book->invalid_inputs, 0);
    add_count(checks, "Figures that are spreadsheet errors",
              text_intern("SUMPRODUCT(--ISERROR(%s))", figure_span(map, FIGURES_VALUE).text), 0, 0);
    add_count(checks, "Figures that differ from the PDF's while no input has changed",
              text_intern("IF(%s=0,COUNTIF(%s,\"yes\"),0)",
                          reference_to(checks_changed_cell(), checks_changed_cell().sheet, ANCHOR_BOTH).text,
                          figure_span(map, FIGURES_MOVED).text),
              0, 0);
}

static void check_formulas(GArray *checks, CellAddress first, CellAddress last, guint count) {
    add_count(checks, text_intern("Formulas on %s, none typed over", first.sheet),
              text_intern("SUMPRODUCT(--_xlfn.ISFORMULA(%s))", reference_span(first, last, NULL).text), count, count);
}

static void check_sheets(GArray *checks, const CellMap *map) {
    if (map->overall->len)
        check_formulas(checks, cell_at(SHEET_OVERALL, FIRST_ROW, OVERALL_VALUE),
                       map->homes[((Figure *)map->overall->pdata[map->overall->len - 1])->index], map->overall->len);
    for (guint i = 0; i < map->workings->len; i++) {
        const Workings *workings = map->workings->pdata[i];
        check_formulas(
            checks, workings_cell(workings, 0, TABLE_FIRST_FIGURE),
            workings_cell(workings, workings->kind->entities->len - 1, TABLE_FIRST_FIGURE + workings->columns->len - 1),
            workings->formulas);
    }
    guint count = 0, last_row = 0;
    for (guint i = 0; i < map->cash_lines->len; i++) {
        const CashLine *line = map->cash_lines->pdata[i];
        count += line->figures->len;
        last_row = line->row;
    }
    if (count)
        check_formulas(checks, cell_at(SHEET_CASH_FLOW, FIRST_ROW, CASH_FIRST_MONTH),
                       cell_at(SHEET_CASH_FLOW, last_row, cell_map_month_column(map, map->last_month)), count);
}

static Side figure_side(const CellMap *map, const Figure *figure) {
    return (Side){cell_map_name(map, figure), figure->value};
}

static Side total_side(const CashLine *line) {
    return (Side){intern(reference_to(cell_at(SHEET_CASH_FLOW, line->row, CASH_TOTAL), NULL, ANCHOR_NONE).text),
                  cash_flow_total(line)};
}

static void add_tie(GArray *checks, const Entity *option, const char *says, Side found, Side wanted) {
    Check check = {text_intern("%s: %s", entity_heading(option), says), UNIT_MONEY, found, wanted};
    g_array_append_val(checks, check);
}

/* The sum of the cash of the option's fiscal years, which are neighbours. Its formula is NULL where there are none. */
static Side years_side(const CellMap *map, const Entity *option) {
    const Kind *kind = ledger_kind(map->ledger, "year");
    CellAddress first = {0}, last = {0};
    double total = 0;
    for (guint i = 0; kind && i < kind->entities->len; i++) {
        const Entity *year = kind->entities->pdata[i];
        const Figure *cash = entity_link(year, "option") == option ? entity_figure(year, "cash") : NULL;
        if (!cash)
            continue;
        last = map->working_cells[cash->index];
        first = first.sheet ? first : last;
        total += cash->value.kind == VALUE_NUMBER ? cash->value.number : 0;
    }
    return (Side){first.sheet ? text_intern("SUM(%s)", reference_span(first, last, NULL).text) : NULL,
                  value_number(total)};
}

static void check_option(GArray *checks, const CellMap *map, const Entity *option) {
    const Figure *total = entity_figure(option, "total_cash");
    const CashLine *cash = cell_map_cash_line(map, option, "cash");
    const CashLine *cumulative = cell_map_cash_line(map, option, "cumulative_cash");
    if (!total || !cash)
        return;
    add_tie(checks, option, "the months sum to its total cash", total_side(cash), figure_side(map, total));
    if (cumulative)
        add_tie(checks, option, "cumulative cash ends at its total cash",
                figure_side(map, cumulative->figures->pdata[cumulative->figures->len - 1]), figure_side(map, total));
    Side years = years_side(map, option);
    if (years.formula)
        add_tie(checks, option, "the fiscal years sum to its total cash", years,
                (Side){text_intern("N(%s)", cell_map_name(map, total)),
                       total->value.kind == VALUE_NUMBER ? total->value : value_number(0)});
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
    sheet_verdict(sheet, STYLE_STRONG_TEXT, check_passes(check) ? "passes" : "fails",
                  "IF(IFERROR(%s,TRUE),\"fails\",\"passes\")", differ);
    sheet_next_row(sheet);
}

static void write_roll_up(Sheet *sheet, CellAddress first_result, CellAddress last_result) {
    sheet_move(sheet, ROW_FAILED, 0);
    sheet_text(sheet, STYLE_STRONG_TEXT, "Checks that fail");
    sheet_formula(sheet, STYLE_STRONG_NUMBER, (NumberFormat){0}, value_number(sheet->book->failed_checks),
                  "COUNTIF(%s,\"fails\")", reference_span(first_result, last_result, sheet->name).text);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_TEXT, "Inputs that differ from the build");
    sheet_formula(sheet, STYLE_NUMBER, (NumberFormat){0}, value_number(0), "COUNTIF(%s,\"yes\")",
                  input_span(sheet->book->map, INPUT_CHANGED).text);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_TEXT, "Share by which two numbers may differ and still agree");
    sheet_value(sheet, STYLE_NUMBER, (NumberFormat){intern("0.0000000")}, value_number(TOLERANCE));
}

void checks_write(Book *book) {
    static const Heading headings[] = {
        {"Check", FALSE, 75}, {"Found", TRUE, 14}, {"Should be", TRUE, 14}, {"Result", FALSE, 8}};
    Sheet *sheet = sheet_begin(book, SHEET_CHECKS, "Live checks on the workbook itself. They roll up to Summary.");
    if (!sheet)
        return;
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(Check));
    check_whole_book(checks, book);
    check_sheets(checks, book->map);
    const Kind *options = ledger_kind(book->map->ledger, "option");
    for (guint i = 0; options && i < options->entities->len; i++)
        check_option(checks, book->map, options->entities->pdata[i]);
    for (guint i = 0; i < checks->len; i++)
        book->failed_checks += !check_passes(&g_array_index(checks, Check, i));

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
