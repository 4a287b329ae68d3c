/* Each format's traps, on made-up rows that are few enough to add up by hand. */
#include "folder.h"

static GPtrArray *read_text(const char *text) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "bill.csv", text);
    return read_folder(scratch->path);
}

static const char *refusal_of(const char *text) {
    g_autoptr(GPtrArray) readings = read_text(text);
    const char *reason = ((Reading *)readings->pdata[0])->reason;
    return reason ? reason : "";
}

Test(focus, purchases_unused_hours_and_fees_on_top_are_not_use) {
    g_autoptr(GPtrArray) bill = read_folder("tests/fixtures/focus");
    const Record *record = record_of(bill->pdata[0], "focus", 0, 1);
    expect_fact(record, "rows", 8);
    expect_fact(record, "billed_cost", 156);
    expect_fact(record, "effective_cost", 156);
    expect_fact(record, "gpu_hours", 8 + 16 + 4);
    expect_fact(record, "gpu_cost", 50 + 60 + 12);
    expect_fact_text(record, "currency", "EUR");
    expect_total(bill, UNUSED, NULL, "h100-sxm", 8);
    expect_total(bill, EFFECTIVE_COST, "unused", NULL, 30);
    expect_total(bill, EFFECTIVE_COST, "on-demand", NULL, 50 - 5);
    expect_total(bill, RENTED, "spot", "B300", 4);
    expect_total(bill, RENTED, NULL, "vision", 8);
    cr_expect_eq(record->findings->len, 0);
}

Test(aws_cur, an_hour_counts_once_whatever_else_is_charged_for_it) {
    g_autoptr(GPtrArray) bill = read_folder("tests/fixtures/aws-cur");
    const Record *record = record_of(bill->pdata[0], "aws-cur", 0, 1);
    expect_fact(record, "billed_cost", 50 + 48 + 36 + 1 + 50 + 3 + 9);
    expect_fact(record, "effective_cost", 50 + 48 + 36 + 1 + 50 + 3 + 9);
    expect_fact(record, "gpu_hours", 8 + 8 + 8 + 2);
    expect_fact(record, "gpu_cost", 50 + 30 + 12 + 1);
    expect_fact(record, "unused_gpu_hours", 16 + 8);
    expect_fact(record, "unused_gpu_cost", 24 + 50);
    expect_total(bill, EFFECTIVE_COST, "shared-unused", "a", 8);
    expect_total(bill, EFFECTIVE_COST, "shared-on-gpus", "a", 30);
    expect_total(bill, EFFECTIVE_COST, "shared-used", "a", 40);
    expect_total(bill, RENTED, NULL, "speech", 8);
    cr_expect_eq(record->findings->len, 0);
}

#define CUR                                                                                                            \
    "line_item_line_item_type,line_item_usage_start_date,line_item_usage_type,line_item_usage_amount,"                 \
    "line_item_unblended_rate,line_item_unblended_cost,line_item_net_unblended_cost,line_item_currency_code\n"
#define HOUR "2026-10-01 00:00:00.000,"

Test(aws_cur, a_negotiated_discount_is_taken_off_once) {
    g_autoptr(GPtrArray) net = read_text(CUR "Usage," HOUR "BoxUsage:p5.48xlarge,1,50,50,45,USD\n"
                                             "EdpDiscount," HOUR "BoxUsage:p5.48xlarge,0,,-5,,USD\n");
    g_autoptr(GPtrArray) gross = read_text(CUR "Usage," HOUR "BoxUsage:p5.48xlarge,1,50,50,,USD\n"
                                               "EdpDiscount," HOUR "BoxUsage:p5.48xlarge,1,,-5,,USD\n");
    expect_total(net, EFFECTIVE_COST, GPU_USE, NULL, 45);
    expect_total(gross, EFFECTIVE_COST, GPU_USE, NULL, 45);
    expect_total(gross, RENTED, NULL, NULL, 8);
}

Test(aws_cur, what_cannot_be_trusted_is_said) {
    const char *const cases[][3] = {
        {"Usage," HOUR "BoxUsage:p5.48xlarge,1,50,5,,USD\n", "costs-do-not-tie",
         "$5.00, and other columns make it $50"},
        {"Usage," HOUR "BoxUsage:p5.48xlarge,0.01,,50,,USD\n", "costs-do-not-tie", "far above any real price"},
        {"SavingsPlanCoveredUsage," HOUR "BoxUsage:m5.large,1,50,50,,USD\n", "costs-do-not-tie", "negations"},
        {"DiscountedUsage," HOUR "BoxUsage:p5.48xlarge,1,0,0,,USD\n", "costs-incomplete", "may be too low"},
        {"Usage," HOUR "BoxUsage:p9.48xlarge,1,50,50,,USD\n", "costs-incomplete", "p9.48xlarge are not known"},
        {"Usage," HOUR "BoxUsage:p5.48xlarge,,50,50,,USD\n", "costs-incomplete", "gives no hours"},
        {"Usage," HOUR "Requests,1,,,,USD\n", "costs-incomplete", "the cost is empty"},
        {"Fee," HOUR "USE2-CapacityBlockFee:p5.48xlarge,1,,900,,USD\n", "costs-not-spread", "$900"},
        {"Usage," HOUR "Requests,1,,1,,USD\nUsage," HOUR "Requ", "row-skipped", "middle of a row"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) bill = read_text(text_intern(CUR "%s", cases[i][0]));
        expect_contains(said(bill, cases[i][1]), cases[i][2]);
    }
}

Test(aws_cur, a_row_that_cannot_be_read_refuses_the_file_at_its_line) {
    expect_contains(refusal_of(CUR "Usage," HOUR "Requests,1,,#VALUE!,,USD\n"),
                    "bill.csv:2: '#VALUE!' is not a number");
    expect_contains(refusal_of(CUR "Usage,########,Requests,1,,1,,USD\n"), "'########', is not a date");
    expect_contains(refusal_of(CUR "Usage," HOUR "Requests, many,1,,1,,USD\n"), "9 cells and the header has 8");
    expect_contains(refusal_of(CUR "Usage," HOUR "Requests,1,,1,,coins\n"), "'coins' is not a currency");
    expect_contains(refusal_of(CUR "Usage," HOUR "Requests,1,,1e300,,USD\n"), "past any real ones");
    expect_contains(refusal_of(CUR), "a bill with no rows");
    expect_contains(refusal_of("ChargePeriodStart,ChargePeriodEnd,BilledCost,ChargeDescription,ConsumedQuantity\n"
                               "2020-01-01,2026-01-01,1,p5.48xlarge,1\n"),
                    "more time than the limit");
}

Test(aws_cur, currencies_are_never_added_together) {
    g_autoptr(GPtrArray) bill = read_text(CUR "Usage," HOUR "Requests,1,,1,,USD\nUsage," HOUR "Requests,1,,150,,JPY\n");
    expect_no_fact(record_of(bill->pdata[0], "aws-cur", 0, 1), "billed_cost");
    cr_expect_eq(history_of(bill)->sums->len, 4);
}

Test(azure_cost, the_two_views_give_the_hours_once_and_both_costs) {
    g_autoptr(GPtrArray) both = read_folder("tests/fixtures/azure-cost");
    expect_total(both, RENTED, "committed", "h100-sxm", 18 * 8);
    expect_total(both, RENTED, "spot", "a100-pcie-80", 10);
    expect_total(both, UNUSED, NULL, "h100-sxm", 6 * 8);
    expect_total(both, EFFECTIVE_COST, ALL_SPEND, NULL, 720 + 240 + 10 + 9 + 4);
    expect_total(both, BILLED_COST, NULL, NULL, 29200 + 10 + 9 + 4);
    expect_contains(said(both, "counted-once"), "4 of the rows of made-up-actual.csv are in made-up-amortized.csv");
    cr_expect_str_empty(said(both, "costs-incomplete"));
    cr_expect_eq(((Track *)history_of(both)->tracks->pdata[0])->step_hours, 24);
}

Test(azure_cost, the_actual_view_alone_asks_for_the_amortized) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents("tests/fixtures/azure-cost/made-up-actual.csv", &text, NULL, NULL));
    g_autoptr(GPtrArray) actual = read_text(text);
    expect_contains(said(actual, "costs-incomplete"), "amortized");
}

Test(azure_cost, a_spreadsheet_may_have_saved_it) {
    g_autoptr(GPtrArray) bill =
        read_text("Kosten Oktober\r\n\r\nDatum (Date);Kategorie (MeterCategory);MeterName;Quantity;Cost;Currency\r\n"
                  "01/10/2026;Virtual Machines;NC4as T4 v3;1.000;1.234,50;EUR\r\n;;;;;\r\n"
                  "02/10/2026;Virtual Machines;NC4as T4 v3;2,5;0,50;EUR\r\nTotal;;;;1.235,00;\r\n");
    expect_total(bill, RENTED, NULL, "t4", 1002.5);
    expect_total(bill, BILLED_COST, NULL, NULL, 1235);
    cr_expect_eq(((Track *)history_of(bill)->tracks->pdata[0])->hours->len, 48);
}

Test(gcp_billing, credits_commitments_and_hosts) {
    g_autoptr(GPtrArray) bill = read_folder("tests/fixtures/gcp-billing");
    const Record *record = record_of(bill->pdata[0], "gcp-billing", 0, 1);
    expect_fact(record, "billed_cost", 20 + 48 + 5 + 4 + 20 + 1 + 2 + 3);
    expect_fact(record, "gpu_hours", 8 + 2 + 1);
    expect_fact(record, "gpu_cost", 20 + 20 + 1);
    expect_total(bill, RENTED, "committed", "h100-sxm", 6);
    expect_total(bill, COMMITTED, NULL, "h100-sxm", 8);
    expect_total(bill, EFFECTIVE_COST, "fee", "h100-sxm", 48);
    expect_total(bill, EFFECTIVE_COST, "on-demand", "h100-sxm", 20 + 5 + 4);
    expect_total(bill, RENTED, "spot", "a100-sxm-40", 1);
    expect_total(bill, RENTED, NULL, "vision", 11);
}

Test(gcp_billing, a_query_that_leaves_out_the_credits_is_doubted) {
    g_autoptr(GPtrArray) bill = read_text("usage_start_time,sku_description,usage_amount,usage_unit,cost\n"
                                          "2026-10-01 00:00:00 UTC,Nvidia L4 GPU running in EMEA,3600,seconds,1\n");
    expect_total(bill, RENTED, NULL, "L4", 1);
    expect_contains(said(bill, "costs-incomplete"), "no column 'credits'");
}

Test(azure_cost, a_workbook_is_not_taken_for_prices) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(RUN("/usr/bin/python3", "-c",
                  "import csv, sys, openpyxl\n"
                  "book = openpyxl.Workbook()\n"
                  "for row in csv.reader(open(sys.argv[1])): book.active.append(row)\n"
                  "book.save(sys.argv[2])",
                  "tests/fixtures/azure-cost/made-up-actual.csv", scratch_path(scratch, "bill.xlsx")));
    g_autoptr(GPtrArray) bill = read_folder(scratch->path);
    expect_contains(said(bill, "unread"), "Save it as CSV");
}

Test(aws_cur, a_bill_that_names_no_machines_is_not_one_without_gpus) {
    g_autoptr(GPtrArray) bill =
        read_text("lineItem/UsageStartDate,lineItem/UsageAmount,lineItem/UnblendedCost\n2026-10-01,1,50\n");
    expect_contains(said(bill, "costs-incomplete"), "no column 'line_item_usage_type'");
}
