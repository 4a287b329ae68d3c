/* From a seller's document to the ledger. Every seller and price is made up. */
#include "briefing/load.h"
#include "built.h"

#include <math.h>

static const char ORDER[] = "Description,Qty,List price,Discount,Amount\n"
                            "\"Server, 8x H200 SXM\",3,\"$400,000\",25%,\"$900,000\"\n"
                            "\"Server, 4x L40S\",2,\"$50,000\",,\"$100,000\"\n"
                            "InfiniBand switch,1,\"$40,000\",25%,\"$30,000\"\n"
                            "Freight,,,,\"$5,000\"\nSales tax,,,,\"$82,400\"\nTotal,,,,\"$1,117,400\"\n"
                            "Spares (optional),1,\"$9,000\",,\"$9,000\"\n";

#define LARGE "offer.q-h200-sxm-buy."
#define LINE "quote_line.q-h200-sxm-buy."

/* Builds a briefing whose one input, q.csv, holds `document`. */
static Built *build_document(const char *document, const char *briefing, const char *set) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "q.csv", document);
    g_autofree char *text = g_strdup_printf("inputs: ['%s/q.csv']\n%s", scratch->path, briefing);
    return build_with(text, (const char *const[]){set, NULL}, NULL);
}

Test(quotations, the_ledger_adds_the_lines_and_ties_them_to_the_total) {
    g_autoptr(Built) built = build_document(ORDER, "", NULL);
    expect_near(number_of(built, LARGE "capex.server"), 300000, 1e-12);
    expect_near(number_of(built, LARGE "capex.infiniband-switch"), 9000, 1e-12);
    expect_near(number_of(built, LARGE "setup.freight"), 4500, 1e-12);
    expect_near(number_of(built, LARGE "sales_tax"), 0.08, 1e-12);
    expect_near(number_of(built, "offer.q-l40s-buy.capex"), 51500, 1e-12);
    expect_near(number_of(built, "quotation.q-h200-sxm-buy.lines_total"), 1117400, 1e-12);
    cr_expect_str_eq(text_of(built, "quotation.q-h200-sxm-buy.ties"), "yes");
    expect_near(number_of(built, LINE "6.amount"), 9000, 1e-12);
    const Figure *discount = ledger_figure(built->ledger, LINE "1.discount");
    cr_expect(discount->basis == BASIS_QUOTED && discount->place.line == 2);
}

Test(quotations, a_line_or_the_key_that_it_feeds_can_be_set) {
    g_autoptr(Built) line = build_document(ORDER, "", LINE "1.discount=30%");
    expect_near(number_of(line, LARGE "capex.server"), 280000, 1e-12);
    cr_expect_str_eq(text_of(line, "quotation.q-h200-sxm-buy.ties"), "no");
    g_autoptr(Built) key = build_document(ORDER, "", LARGE "capex.server=250k");
    expect_near(number_of(key, LARGE "capex"), 259000, 1e-12);
    cr_expect_str_eq(text_of(key, "quotation.q-h200-sxm-buy.ties"), "yes");
}

Test(quotations, a_stated_sales_tax_outranks_the_printed_one) {
    g_autoptr(Built) built = build_document(ORDER, "assumptions: {sales_tax: 0}\n", NULL);
    cr_expect(isnan(number_of(built, LARGE "sales_tax")));
    expect_contains(findings_of(built, "left-out", "offer.q-h200-sxm-buy"), "comes to 8.00%. The 0.00% at");
}

Test(quotations, an_offers_own_sales_tax_holds_even_where_it_repeats_the_printed_one) {
    g_autoptr(Built) built =
        build_document(ORDER, "assumptions: {sales_tax: 10%}\noffers: [{id: q-h200-sxm-buy, sales_tax: 8%}]\n", NULL);
    expect_near(number_of(built, LARGE "tax_factor"), 1.08, 1e-12);
}

static Built *add_to_quote_in(const char *currency, const char *keys) {
    return build_document(text_intern("Id,GPU,GPUs per node,Capex,Currency\nown,H100 SXM,8,200000,%s\n", currency),
                          text_intern("assumptions: {fx: {EUR: 1.1, CAD: 0.7}}\noffers: [{id: own, %s}]\n", keys),
                          NULL);
}

Test(quotations, the_sign_of_a_typed_amount_never_changes_the_sellers_currency) {
    g_autoptr(Built) other = add_to_quote_in("EUR", "colo_per_kw_month: $175");
    expect_contains(other->errors, "This amount is not in EUR");
    g_autoptr(Built) same = add_to_quote_in("EUR", "colo_per_kw_month: €175");
    expect_figure(same, "offer.own.capex_with_tax", 220000);
    g_autoptr(Built) shared = add_to_quote_in("CAD", "colo_per_kw_month: $175");
    expect_figure(shared, "offer.own.capex_with_tax", 140000);
}

Test(quotations, a_typed_currency_wins_with_a_warning) {
    g_autoptr(Built) built = add_to_quote_in("EUR", "currency: USD");
    expect_figure(built, "offer.own.capex_with_tax", 200000);
    expect_contains(findings_of(built, "conflict", "offer.own"), "no amount is converted");
}

Test(quotations, a_contract_keeps_its_value_whatever_the_hours_in_a_month) {
    g_autoptr(Built) built =
        build_document("Vendor,GPU,GPUs,Term (months),Total contract value\nAcme,H100 SXM,64,12,1200000\n",
                       "assumptions: {hours_per_month: 720, horizon_months: 12}\nneed: {gpus: 64}\n", NULL);
    expect_near(number_of(built, "option.acme-h100-sxm-reserved.commitment"), 1200000, 1e-12);
}

Test(quotations, the_ledger_agrees_with_what_inspect_works_out) {
    const char *const documents[] = {
        ORDER,
        "Description,Qty,Unit price,Amount\n\"Server, 8x H100 SXM\",2,240000,480000\nRebate,16,-1000,-16000\n"
        "Remote hands (per year),1,12000,12000\n",
        "Product,Nodes,Price per node-hour,Term (months),Total\n8x B200 instance,4,32.00,12,1121280\n"
        "Discount,,,,-112128\nTotal,,,,1009152\n",
        "GPU type,GPUs,Start,End,Price per GPU-hour\nH100 SXM,100,2027-02-01,2027-04-30,2.40\n"
        "H100 SXM,300,2027-05-01,2028-01-31,2.00\n",
        "Vendor,Kind,GPU,GPUs per node,List price per GPU,Discount,Support per year\nAcme,buy,H100 "
        "SXM,8,40000,20%,6000\n",
        "Vendor,Kind,GPU,GPUs per node,Price per node-day,Term (months)\nAcme,reserved,H100 SXM,8,480,12\n",
    };
    for (guint d = 0; d < G_N_ELEMENTS(documents); d++) {
        g_autoptr(Built) built = build_document(documents[d], "", NULL);
        cr_assert_not_null(built->ledger, "%s", built->errors);
        const Record *offer = built->briefing->records[SECTION_OFFERS]->pdata[0];
        guint sums = 0;
        for (guint i = 0; i < offer->facts->len; i++) {
            const Fact *fact = offer->facts->pdata[i];
            const Figure *figure = ledger_figure(built->ledger, text_intern("offer.%s.%s", offer->id, fact->key));
            sums += fact->worked_out && figure->formula;
            if (fact->worked_out)
                expect_near(figure->value.number, fact->value.number, 1e-12);
        }
        cr_expect_gt(sums, 0, "%s", documents[d]);
    }
}
