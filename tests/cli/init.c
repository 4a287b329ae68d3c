/* gpubrief init. */
#include "briefing/load.h"
#include "support/support.h"

/* Fills in the form's first row as a vendor would, with a made-up reservation. */
static const char FILL_FORM[] =
    "import datetime, sys, openpyxl\n"
    "book = openpyxl.load_workbook(sys.argv[1])\n"
    "sheet = book['Quote']\n"
    "head = next(row for row in sheet.iter_rows() if row[0].value == 'Provider')\n"
    "rows = [['Acme', 'reserved', 'H100 SXM 80GB', 8, 'EUR', 2.35, 'gpu-hour', 12, 0.2, 'last', 2.1] + [None] * 3 +\n"
    "        [10.2, None, 300, 5000, 900, 2, 0.99, 40000, 'Q-7', datetime.date(2027, 3, 4), 'Net 30'],\n"
    "        ['Bolt', 'buy', 'B200', 8, 'USD'] + [None] * 6 + [400000, 0.3, 'liquid', 14.3, 150]]\n"
    "for offset, values in enumerate(rows, 1):\n"
    "    for cell, value in zip(head, values):\n"
    "        sheet.cell(cell.row + offset, cell.column, value)\n"
    "book.save(sys.argv[1])\n";

Test(init, writes_a_briefing_that_loads_and_never_overwrites_it) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("init", scratch_path(scratch, "new")));
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Briefing) briefing = briefing_load(scratch_path(scratch, "new"), NULL, problems);
    cr_assert_not_null(briefing);
    expect_contains(briefing->text, "GAP: no benchmark was found");

    scratch_write(scratch, "new/briefing.yaml", "title: Mine\n");
    g_autoptr(Outcome) second = GPUBRIEF("init", scratch_path(scratch, "new"));
    cr_expect_eq(second->status, 1);
    expect_contains(second->err, "already exists");
    g_autofree char *kept = scratch_read(scratch, "new/briefing.yaml");
    cr_expect_str_eq(kept, "title: Mine\n");
}

Test(init, copies_a_template) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("init", scratch->path, "--template", "benchmark"));
    g_autofree char *copy = scratch_read(scratch, "benchmark.xml");
    expect_contains(copy, "<include name=\"verdict\"/>");
    expect_contains(copy, "<define name=\"verdict\">");
    g_autoptr(Outcome) wrong = GPUBRIEF("init", scratch->path, "--template", "quartely");
    cr_expect_eq(wrong->status, 2);
    expect_contains(wrong->err, "Did you mean 'quarterly'?");
}

static void expect_numbers(const Record *offer, const char *const *keys, const double *values) {
    for (guint i = 0; keys[i]; i++)
        cr_expect_eq(record_number(offer, keys[i], NAN), values[i], "%s is %g", keys[i],
                     record_number(offer, keys[i], NAN));
}

Test(init, the_quote_form_reads_back_once_filled_in) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(GPUBRIEF("init", scratch->path, "--quotes"));
    output_of(RUN("/usr/bin/python3", "-c", FILL_FORM, scratch_path(scratch, "quotes.xlsx")));
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Briefing) briefing = briefing_load(scratch->path, NULL, problems);
    g_autofree char *errors = problems_describe(problems);
    cr_assert(briefing, "%s", errors);
    cr_assert_eq(briefing->records[SECTION_OFFERS]->len, 2);
    cr_expect_eq(briefing->findings->len, 0, "%s",
                 briefing->findings->len ? ((Finding *)briefing->findings->pdata[0])->message : "");

    const Record *rental = briefing->records[SECTION_OFFERS]->pdata[0];
    expect_numbers(rental,
                   (const char *const[]){"gpus_per_unit", "price", "term_months", "prepay", "renewal_price", "it_kw",
                                         "opex_per_month", "setup", "fixed_per_month", "lead_months", "availability",
                                         "mtbf_gpu_hours", NULL},
                   (const double[]){8, 2.35, 12, 0.2, 2.1, 10.2, 300, 5000, 900, 2, 0.99, 40000});
    static const char *const texts[][2] = {{"accelerator", "h100-sxm"},  {"currency", "EUR"}, {"per", "gpu-hour"},
                                           {"prepay_credit", "last"},    {"quote", "Q-7"},    {"terms", "Net 30"},
                                           {"valid_until", "2027-03-04"}};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        cr_expect_eq(record_text(rental, texts[i][0]), intern(texts[i][1]), "%s", texts[i][0]);
    expect_numbers(briefing->records[SECTION_OFFERS]->pdata[1],
                   (const char *const[]){"capex", "deposit", "it_kw", "colo_per_kw_month", NULL},
                   (const double[]){400000, 0.3, 14.3, 150});
}

Test(init, the_need_that_it_suggests_has_a_bridge) {
    g_autoptr(Scratch) scratch = scratch_new();
    output_of(RUN("cp", "inputs/examples/purchase-request/quotes.csv", scratch->path));
    output_of(GPUBRIEF("init", scratch->path));
    g_autofree char *draft = scratch_read(scratch, "briefing.yaml");
    expect_contains(draft, "# need: {gpus: 64, utilisation: 70%, bridge: on-demand}");
    expect_contains(draft, "# income_tax:");
}
