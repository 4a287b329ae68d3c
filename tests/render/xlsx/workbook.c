/* The workbook's sheets. tests/recalc has LibreOffice work the formulas out. */
#include "opened.h"

#include "base/text.h"
#include "ledger/derive.h"
#include "render/picture/drawing.h"

#define expect_value(book, cell, want) cr_expect_str_eq(opened_value(book, cell), want)
#define expect_formula(book, cell, want) cr_expect_str_eq(opened_formula(book, cell), want)

static const char *cell_of(const Figure *figure) {
    g_autoptr(CellMap) map = cell_map_new(figure->entity->ledger);
    return intern(cell_map_name(map, figure).text);
}

Test(workbook, has_its_sheets_in_order) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    g_autofree char *names = text_list(book->sheets, "and");
    cr_expect_str_eq(names, "Summary, Inputs, Costs, Cash flow, Checks, All figures and About");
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

Test(workbook, has_one_formula_across_a_row) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_formula(book, opened_find(book, "Costs", "Capital cost", "C"), "SUM(Inputs!$C$9:$C$10)");
    expect_formula(book, opened_find(book, "Costs", "Capital cost", "D"), "Inputs!C12");
    expect_formula(book, opened_find(book, "Costs", "Payback", "C"), "IF(C6=0,\"n/a\",C8/C6)");
    expect_formula(book, opened_find(book, "Costs", "Payback", "D"), "IF(D6=0,\"n/a\",D8/D6)");
    expect_value(book, opened_find(book, "Costs", "Priced per", "C"), "–");
    expect_formula(book, "Cash flow!E7", "1/(1+Inputs!$C$6)^E6");
    expect_formula(book, "Cash flow!E9", "IF(E$6=0,Costs!$C$8,Inputs!$C$11)");
    expect_formula(book, "Cash flow!F9", "IF(F$6=0,Costs!$C$8,Inputs!$C$11)");
    expect_formula(book, opened_find(book, "Costs", "Present cost", "D"),
                   "SUMPRODUCT('Cash flow'!$D12:$G12,'Cash flow'!$D$7:$G$7)");
}

Test(workbook, totals_cash_but_not_cumulative_cash) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, "Cash flow!A11", "Rent a server");
    expect_value(book, "Cash flow!C12", "1500");
    expect_value(book, "Cash flow!C13", "");
    expect_value(book, "Cash flow!G13", "1500");
}

Test(workbook, dates_each_month_from_the_start) {
    g_autoptr(Ledger) ledger = sample_ledger();
    kinds_declare(ledger->kinds, "kind need | Need");
    Entity *need = ledger_add_entity(ledger, "need", NULL, NULL);
    ledger_input(need, "start_year", UNIT_YEAR, "Year", value_number(2028), BASIS_STATED, ANY_AMOUNT);
    ledger_input(need, "start_month", UNIT_COUNT, "Month", value_number(1), BASIS_STATED, ANY_AMOUNT);
    entity_set_link(ledger_entity(ledger, "timeline"), "owner", need);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_formula(book, "Cash flow!F4", "DATE(Inputs!$C$16,Inputs!$C$17+F$3,0)");
    expect_value(book, "Cash flow!D4", "46752"); /* 31 December 2027 */
    expect_value(book, "Cash flow!F4", "46812"); /* 29 February 2028 */
}

Test(workbook, sums_a_month_of_many_entities_as_one_range) {
    g_autoptr(Ledger) ledger = sample_ledger();
    kinds_declare(ledger->kinds, "kind order | Orders\nkind firm | Firm\nin order: Orders, firm: Orders\n"
                                 "flow asked | money | Asked\nflow paid | money | Paid");
    for (int i = 0; i < 300; i++) {
        Entity *order = ledger_add_entity(ledger, "order", text_intern("%d", i), NULL);
        for (int month = 0; month <= ledger->last_month; month++)
            ledger_input_month(order, "asked", month, value_number(month), BASIS_STATED, ANY_AMOUNT);
        derive_row(order, "paid", "2 * asked");
    }
    Entity *firm = ledger_add_entity(ledger, "firm", NULL, NULL);
    entity_set_group(firm, "orders", ledger_entity(ledger, "order.0"), 300);
    const Figure *total = row_figure(derive_row(firm, "paid", "sum(orders[].paid)"), 1);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_formula(book, cell_of(total), "SUM(E$307:E$606)");
    expect_value(book, cell_of(total), "600");
    expect_formula(book, "Orders!E6", cell_of(ledger_figure(ledger, "order.0.asked.1")));
    expect_value(book, "Inputs!B17", "Asked, month 1");
}

Test(workbook, prints_an_ampersand_as_typed) {
    g_autoptr(Ledger) ledger = sample_ledger();
    g_autoptr(Opened) book = sample_open(ledger);
    expect_contains(opened_sheet(book, "Summary"), " R&amp;&amp;&amp;8G only</oddHeader>");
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
    expect_value(book, opened_find(book, "Summary", "Checks", "B"), "All pass, so the sums hold");
    expect_value(book, opened_find(book, "Summary", "Recommended", "B"), "Rent a server");
    expect_value(book, opened_find(book, "Summary", "Present cost", "B"), "976");
    expect_value(book, opened_find(book, "Summary", "Year 1", "B"), "1500");
    expect_value(book, opened_find(book, "Summary", "1. Rent a server", "B"), "976");
    expect_value(book, opened_find(book, "Summary", "2. Buy a server", "B"), "1200");
    expect_value(book, opened_find(book, "Summary", "Pasted from the build, and now", "B"), "current");
    expect_formula(book, opened_find(book, "Summary", "Renting costs less.", "A"), "");
    const char *bars = opened_part(book, "xl/charts/chart1.xml"), *lines = opened_part(book, "xl/charts/chart2.xml");
    expect_contains(bars, "<c:pt idx=\"0\"><c:v>976</c:v></c:pt><c:pt idx=\"1\"><c:v>1200</c:v></c:pt>");
    expect_contains(bars, "<c:v>2. Buy a server</c:v>");
    expect_contains(lines, "<c:f>'Cash flow'!$D$13:$G$13</c:f>");
    expect_contains(lines, "<c:pt idx=\"3\"><c:v>1500</c:v></c:pt>");
}

Test(workbook, stores_checks_that_fail_as_failing) {
    g_autoptr(Ledger) ledger = sample_ledger();
    ledger_figure(ledger, "assumption.rate")->validity.most = 0.2;
    ledger_figure(ledger, "year.buy.1.cash")->value = value_number(1199);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, "Inputs!K6", "no");
    expect_value(book,
                 opened_find(book, "Checks",
                             "Buy a server: the fiscal years, with any later months, sum to its total cash", "D"),
                 "fails");
    expect_value(book,
                 opened_find(book, "Checks",
                             "Rent a server: the fiscal years, with any later months, sum to its total cash", "D"),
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
        expect_value(book, opened_find(book, "Costs", "Cash", "D"), names[i][1]);
        expect_formula(book, opened_find(book, "Costs", "Cash", "D"), "");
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
    const char *const pasted[] = {"Charts!A3", "Analyses!A3", "Findings and sources!A3"};
    for (guint i = 0; i < G_N_ELEMENTS(pasted); i++)
        expect_formula(book, pasted[i], "IF(Checks!$B$5=0,\"current\",\"stale\")");
    expect_formula(book, "Checks!B5", "COUNTIF(Inputs!$J$5:$J$14,\"yes\")");
    expect_contains(opened_part(book, "xl/drawings/drawing2.xml"), "descr=\"Two bars\"");
    expect_value(book, "Analyses!A5", "Buy a server: Cost by use");
    expect_value(book, "Analyses!A8", "12.5");
    expect_value(book, "Findings and sources!B5", "Rent a server");
    expect_value(book, "Findings and sources!D5", "q.csv:2");
    expect_value(book, opened_find(book, "Findings and sources", "read", "D"), "ab12");
    expect_value(book, opened_find(book, "Findings and sources", "skipped", "C"), "Not a known format.");
}

Test(workbook, gives_a_kind_a_sheet_name_that_is_free) {
    g_autoptr(Ledger) ledger = sample_ledger();
    kinds_declare(ledger->kinds, "kind extra | Extra\nin extra\nresult twice | ratio | Twice\n"
                                 "sheet checks | More.\ntable extra");
    Figure *twice = NULL;
    for (int i = 0; i < 50; i++)
        twice = derive(ledger_add_entity(ledger, "extra", text_intern("x%d", i), NULL), "twice", "2 * rate");
    g_autoptr(Opened) book = sample_open(ledger);
    cr_expect(g_str_has_prefix(cell_of(twice), "'checks 2'!C"));
    expect_value(book, cell_of(twice), "0.5");
}

Test(workbook, writes_an_empty_ledger) {
    g_autoptr(Ledger) ledger = ledger_new("EUR", 0);
    g_autoptr(Opened) book = sample_open(ledger);
    expect_value(book, opened_find(book, "Summary", "Checks", "B"), "All pass, so the sums hold");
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
    expect_value(book, "Cash flow!G13", "1500");
    expect_contains(opened_sheet(book, "Analyses"), "There is no room for 1 more.");
}
