/* Offers from sellers' documents in a briefing. Every seller and price is made up. */
#include "briefing/draft.h"
#include "loading.h"

static const char QUOTATION[] = "Larkspur Systems - Quotation LS-100\nValid until: 2027-03-01\n\n"
                                "Description            Qty   Unit price     Amount\n"
                                "Server, 8x H100 SXM      3     $240,000   $720,000\n"
                                "Switch                   1      $10,000    $10,000\n"
                                "Total                                     $730,000\n";

Test(quotations, the_seller_on_a_letterhead_is_no_part_of_the_id) {
    g_autoptr(Loaded) loaded = LOAD_FILES("q.txt", QUOTATION);
    cr_expect_str_eq(text_of(loaded, "offer.q-h100-sxm-buy", "provider"), "Larkspur Systems");
}

Test(quotations, an_offer_keeps_the_id_that_a_briefing_knows_it_by) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("order.csv", "Term: 24 months,\nGPU,Price per GPU-hour\nH100 SXM,2.05\n", "briefing.yaml",
                   "inputs: [order.csv]\nneed: {gpus: 8, offers: [order-h100-sxm-on-demand]}\n");
    cr_expect_str_eq(text_of(loaded, "offer.order-h100-sxm-on-demand", "kind"), "reserved");
}

Test(quotations, an_entry_of_inputs_can_name_a_files_one_offer) {
    g_autoptr(Loaded) loaded =
        LOAD_FILES("q.txt", QUOTATION, "briefing.yaml", "inputs: [{path: q.txt, defaults: {id: own}}]\n");
    cr_expect_eq(number_of(loaded, "offer.own", "capex.server"), 240000);
    g_autoptr(Loaded) several = LOAD_FILES("q.csv", "GPU,Price per GPU-hour\nH100 SXM,2\nH200,3\n", "briefing.yaml",
                                           "inputs: [{path: q.csv, defaults: {id: own}}]\n");
    expect_contains(several->errors, "one id cannot name them all");
}

Test(quotations, two_prices_for_one_offer_are_a_conflict) {
    g_autoptr(Loaded) loaded = LOAD_FILES(
        "a.csv", "Vendor,GPU,Term (months),Price per GPU-hour\nAcme,H100 SXM,12,2.10\nAcme,H100 SXM,36,1.70\n", "b.csv",
        "Vendor,GPU,Term (months),Price per GPU-hour\nAcme,H100 SXM,12,1.95\n");
    cr_expect_str_eq(findings_of(loaded, "conflict", "offer.acme-h100-sxm-reserved-2"), "");
    expect_contains(findings_of(loaded, "conflict", "offer.acme-h100-sxm-reserved-3"),
                    "2.1 at a.csv:2, and 1.95 at b.csv:2");
}

Test(quotations, a_draft_lists_what_was_read_and_only_a_changed_value_replaces_it) {
    g_autoptr(Loaded) found = LOAD_FILES("q.txt", QUOTATION);
    g_autofree char *draft = briefing_draft(found->briefing, &(DraftOptions){0});
    expect_contains(draft, "    capex:\n      server: 240000 ");
    expect_contains(draft, "    valid_until: 2027-03-01 ");
    g_autoptr(Loaded) same = LOAD_FILES("q.txt", QUOTATION, "briefing.yaml", draft);
    cr_expect_eq(count_of(same, SECTION_OFFERS), 1);
    cr_expect(record_fact(entry(same, "offer.q-h100-sxm-buy"), "capex.switch")->worked_out);
    cr_expect_str_eq(record_place(entry(same, "offer.q-h100-sxm-buy"), "capex.server").file, "q.txt");
    cr_expect_str_eq(findings_of(same, "conflict", "offer.q-h100-sxm-buy"), "");

    g_autoptr(GString) changed = g_string_new(draft);
    g_string_replace(changed, "server: 240000", "server: 210000", 1);
    g_autoptr(Loaded) edited = LOAD_FILES("q.txt", QUOTATION, "briefing.yaml", changed->str);
    cr_expect_eq(count_of(edited, SECTION_OFFERS), 1);
    cr_expect_eq(number_of(edited, "offer.q-h100-sxm-buy", "capex.server"), 210000);
}
