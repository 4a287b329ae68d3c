/* The workbook's sheets. tests/recalc has LibreOffice work the formulas out. */
#include "opened.h"

#include "base/text.h"
#include "ledger/derive.h"
#include "render/picture/drawing.h"

#define expect_value(book, cell, want) cr_expect_str_eq(opened_value(book, cell), want)
#define expect_formula(book, cell, want) cr_expect_str_eq(opened_formula(book, cell), want)

static const char *cell_of(const Figure *figure) {
    g_autoptr(CellMap) map = cell_map_new(figure->entity->ledger);
    return intern(cell_map_name(map, figure));
}

Test(workbook, has_its_sheets_in_order) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    g_autofree char *names = text_list(book->sheets, "and");
    cr_expect_str_eq(
        names, "Summary, Inputs, Overall, Offers, Options, Cash flow, Fiscal years, Checks, All figures and About");
    expect_lacks(opened_part(book, "xl/workbook.xml"), "state=\"hidden\"");
}

Test(workbook, stores_each_figure_in_its_cell) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    for (guint i = 0; i < ledger->figures->len; i++) {
        const Figure *figure = ledger->figures->pdata[i];
        const char *held = opened_value(book, cell_of(figure));
        cr_expect_eq(*opened_formula(book, cell_of(figure)) != '\0', figure->formula != NULL, "%s", figure->id);
        if (figure->value.kind == VALUE_NUMBER)
            expect_near(g_ascii_strtod(held, NULL), figure->value.number, 1e-15);
        else
            cr_expect_str_eq(held, figure->value.kind == VALUE_TEXT ? figure->value.text : "n/a");
    }
    expect_value(book, cell_of(ledger_figure(ledger, "offer.buy.payback")), "n/a");
    expect_value(book, cell_of(ledger_figure(ledger, "option.rent.present_cost")), "976"); /* 400 + 320 + 256 */
}

Test(workbook, has_one_formula_down_a_column_and_across_a_row) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_formula(book, "Offers!C5", "SUM(Inputs!$C$9:$C$10)");
    expect_formula(book, "Offers!C6", "Inputs!C12");
    expect_formula(book, "Offers!D5", "IFERROR(C5/E5,\"n/a\")");
    expect_formula(book, "Offers!D6", "IFERROR(C6/E6,\"n/a\")");
    expect_formula(book, "Cash flow!E6", "1/(1+Inputs!$C$6)^E5");
    expect_formula(book, "Cash flow!E8", "IF(E$5=0,Offers!$C$5,Inputs!$C$11)");
    expect_formula(book, "Cash flow!F8", "IF(F$5=0,Offers!$C$5,Inputs!$C$11)");
    expect_formula(book, "Options!D6", "SUMPRODUCT('Cash flow'!$D11:$G11,'Cash flow'!$D$6:$G$6)");
    expect_formula(book, "Overall!B6", "INDEX(Options!$B$5:$B$6,MATCH(MIN(Options!$D$5:$D$6),Options!$D$5:$D$6,0))");
    expect_value(book, "Options!E4", "Cash after signing ($)");
}

Test(workbook, totals_cash_but_not_cumulative_cash) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, "Cash flow!A10", "Rent a server");
    expect_value(book, "Cash flow!C11", "1500");
    expect_value(book, "Cash flow!C12", "");
    expect_value(book, "Cash flow!G12", "1500");
}

Test(workbook, describes_validates_and_locks_inputs) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    const char *const row[] = {"Assumptions", "Monthly discount rate", "0.25", "%",    "0% to 100%",
                               "stated",      "briefing.yaml:4",       "",     "0.25", "no",
                               "yes",         "assumption.rate"};
    for (guint i = 0; i < G_N_ELEMENTS(row); i++)
        expect_value(book, text_intern("Inputs!%c6", 'A' + i), row[i]);
    cr_expect_not(opened_is_locked(book, "Inputs!C6"));
    cr_expect(opened_is_locked(book, "Inputs!C7"));
    expect_contains(opened_value(book, "Inputs!E7"), "rebuild");
    expect_value(book, "Inputs!H11", "not quoted");
    const char *sheet = opened_sheet(book, "Inputs");
    expect_contains(sheet, "sqref=\"C6\"><formula1>0</formula1><formula2>1</formula2>");
    expect_contains(sheet, "<formula1>\"hour,month\"</formula1>");
    expect_contains(sheet, "<sheetProtection sheet=\"1\"");
    expect_lacks(sheet, "password");
}

Test(workbook, summary_names_the_winner_and_caches_its_charts) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, "Summary!A1", "Servers for R&D");
    expect_value(book, opened_find(book, "Summary", "Checks", "B"), "All pass");
    expect_value(book, opened_find(book, "Summary", "Recommended", "B"), "Rent a server");
    expect_value(book, opened_find(book, "Summary", "Present cost", "B"), "976");
    expect_value(book, opened_find(book, "Summary", "Year 1", "B"), "1500");
    expect_value(book, opened_find(book, "Summary", "Pasted from the build, and now", "B"), "current");
    expect_formula(book, opened_find(book, "Summary", "Renting costs less.", "A"), "");
    const char *bars = opened_part(book, "xl/charts/chart1.xml"), *lines = opened_part(book, "xl/charts/chart2.xml");
    expect_contains(bars, "<c:pt idx=\"0\"><c:v>1200</c:v></c:pt><c:pt idx=\"1\"><c:v>976</c:v></c:pt>");
    expect_contains(bars, "<c:v>Buy a server</c:v>");
    expect_contains(lines, "<c:f>'Cash flow'!$D$12:$G$12</c:f>");
    expect_contains(lines, "<c:pt idx=\"3\"><c:v>1500</c:v></c:pt>");
}

Test(workbook, stores_checks_that_fail_as_failing) {
    g_autoptr(Ledger) ledger = sample_ledger();
    ledger_figure(ledger, "assumption.rate")->validity.most = 0.2;
    ledger_figure(ledger, "year.buy.1.cash")->value = value_number(1199);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, "Inputs!K6", "no");
    expect_value(book, opened_find(book, "Checks", "Buy a server: the fiscal years sum to its total cash", "D"),
                 "fails");
    expect_value(book, opened_find(book, "Checks", "Rent a server: the fiscal years sum to its total cash", "D"),
                 "passes");
    expect_value(book, opened_find(book, "Summary", "Checks", "B"), "2 failing: see Checks");
}

Test(workbook, keeps_users_text_as_text) {
    static const char *const names[][2] = {
        {"=1+1", "=1+1"}, {"@SUM(A1)", "@SUM(A1)"}, {"a\x01<b>\xef\xbf\xbf&", "a <b> &"}, {"_x0041_", "_x005F_x0041_"}};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Ledger) ledger = sample_ledger();
        ledger_entity(ledger, "option.rent")->name = intern(names[i][0]);
        g_autoptr(Opened) book = sample_open(ledger);
        expect_value(book, "Options!A6", names[i][1]);
        expect_formula(book, "Options!A6", "");
        expect_value(book, opened_find(book, "Summary", "Recommended", "B"), names[i][1]);
    }
}

Test(workbook, marks_what_is_pasted_and_lists_sources) {
    g_autoptr(Ledger) ledger = sample_ledger();
    findings_add(ledger->findings, "quote-expired", SEVERITY_WARNING, "offer.rent", place_line("q.csv", 2), "Expired.");
    Series *series = ledger_add_series(ledger, series_new("offer.buy.curve", "Cost by use"));
    series_add_column(series, "cost", "Cost", UNIT_MONEY);
    series_add_row(series, (Value[]){value_number(12.5)});
    Entity *file = ledger_add_entity(ledger, "file", "1", NULL),
           *skipped = ledger_add_entity(ledger, "skipped", "1", NULL);
    entity_set_text(file, "path", "q.csv");
    entity_set_text(file, "sha256", "ab12");
    entity_set_text(skipped, "path", "a.doc");
    entity_set_text(skipped, "reason", "Not a known format.");
    g_autoptr(Drawing) drawing = drawing_new(160, 90);
    g_autoptr(GBytes) png = drawing_png(drawing);
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Opened) book = opened_new(sample_render(ledger, &(WorkbookPicture){"Two bars", png}, 1, problems));
    const char *const pasted[] = {"Charts!A3", "Analyses!A3", "Findings!A3"};
    for (guint i = 0; i < G_N_ELEMENTS(pasted); i++)
        expect_formula(book, pasted[i], "IF(Checks!$B$5=0,\"current\",\"stale\")");
    expect_formula(book, "Checks!B5", "COUNTIF(Inputs!$J$5:$J$14,\"yes\")");
    expect_contains(opened_part(book, "xl/drawings/drawing2.xml"), "descr=\"Two bars\"");
    expect_value(book, "Analyses!A5", "Buy a server: Cost by use");
    expect_value(book, "Analyses!A8", "12.5");
    expect_value(book, "Findings!B5", "Rent a server");
    expect_value(book, "Findings!D5", "q.csv:2");
    expect_value(book, opened_find(book, "Sources", "q.csv", "D"), "ab12");
    expect_value(book, opened_find(book, "Sources", "a.doc", "C"), "Not a known format.");
}

Test(workbook, gives_a_kind_a_sheet_name_that_is_free) {
    g_autoptr(Ledger) ledger = sample_ledger();
    kinds_declare(ledger->kinds, "kind extra | checks\nin extra\nresult twice | ratio | Twice");
    Figure *twice = derive(ledger_add_entity(ledger, "extra", "x", NULL), "twice", "2 * rate");
    g_autoptr(Opened) book = sample_open(ledger);
    cr_expect_str_eq(cell_of(twice), "'checks 2'!C5");
    expect_value(book, cell_of(twice), "0.5");
}

Test(workbook, writes_an_empty_ledger) {
    g_autoptr(Ledger) ledger = ledger_new("EUR", 0);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, opened_find(book, "Summary", "Checks", "B"), "All pass");
    expect_contains(opened_part(book, "docProps/core.xml"), "1970-01-01T12:00:00Z");
}

Test(workbook, streams_a_large_ledger_without_losing_cells) {
    g_autoptr(Ledger) ledger = sample_ledger();
    Series *series = ledger_add_series(ledger, series_new("long", "Long"));
    series_add_column(series, "step", "Step", UNIT_COUNT);
    for (int step = 0; step < 300000; step++)
        series_add_row(series, (Value[]){value_number(step)});
    g_autoptr(Opened) book = sample_open(ledger);
    expect_contains(opened_sheet(book, "Summary"), "inlineStr");
    expect_value(book, opened_find(book, "Summary", "Recommended", "B"), "Rent a server");
    expect_value(book, opened_find(book, "Checks", "Checks that fail", "B"), "0");
    expect_value(book, "Cash flow!G12", "1500");
    expect_contains(opened_sheet(book, "Analyses"), "There is no room for 1 more.");
}
