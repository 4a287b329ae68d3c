/* Offers and terms that stand outside the priced lines. All sellers and prices are made up. */
#include "seller.h"

static Reading *read_mail(const char *body) {
    g_autofree char *text =
        g_strconcat("From: Ann Lee <ann@northpeak.example>\nDate: 30 Dec 2026\nSubject: Prices\n\n", body, "\n", NULL);
    return read_text(text);
}

Test(sellers_words, a_day_with_no_year_is_the_next_one) {
    const char *cases[][2] = {
        {"January 29", "2027-01-29"}, {"Thursday, 31st December", "2026-12-31"}, {"1/15", "2027-01-15"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body = g_strdup_printf("H200 is $2.65/GPU/hr.\nPricing is good through %s.", cases[i][0]);
        g_autoptr(Reading) reading = read_mail(body);
        expect_offers(reading, 1);
        expect_sound(reading);
        expect_text(reading, 0, "valid_until", cases[i][1]);
    }
    g_autoptr(Reading) past = read_mail("H200 is $2.65/GPU/hr.\nPricing is good through December 15.");
    expect_doubt(past, 0, "in no one way");
}

Test(sellers_words, the_signature_names_the_seller_and_a_lead_time_is_not_for_on_demand) {
    g_autoptr(Reading) reading = read_mail(
        "- 12-month commit: H200 at $2.65/GPU/hr\n\nOn-demand is $3.79/GPU/hr. It can be ready in 2 weeks.\n\n"
        "Ann Lee\nAccount Executive, North Peak Cloud\nNorthpeak.example");
    expect_offers(reading, 2);
    expect_text(reading, 0, "provider", "North Peak Cloud");
    expect_number(reading, 0, "lead_months", 1);
}

Test(sellers_words, a_total_is_spread_over_its_gpus_and_its_term) {
    const char *cases[] = {
        "We can do 64 H100 SXM GPUs for 12 months at a total of $1,121,280.",
        "8 nodes of 8x H100 SXM on a 1-year reservation come to $1,121,280, with a deposit of $100,000.",
        "GPU: 8x H100 SXM\nNodes: 8\nTerm: 12 months\nTotal contract value: $1,121,280",
        "For 64 H100 SXM GPUs (8 HGX nodes):\n- 12 months: $1,121,280 total",
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_mail(cases[i]);
        expect_offers(reading, 1);
        expect_text(reading, 0, "kind", "reserved");
        expect_number(reading, 0, "price_per_gpu_hour", 2);
    }
}

Test(sellers_words, a_total_with_no_term_is_divided_among_its_machines) {
    g_autoptr(Reading) reading =
        read_mail("Four servers with 8x H200 SXM each come to $1,160,000, with a 3-year onsite warranty.");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 290000);
    expect_number(reading, 0, "gpus_per_unit", 8);
    g_autoptr(Reading) uncounted = read_mail("The 8x H200 SXM servers come to $1,160,000 in total.");
    expect_offers(uncounted, 0);
    g_autoptr(Reading) termless = read_mail("We can reserve 64 H100 SXM GPUs for a total of $1,121,280.");
    expect_doubt(termless, 0, "has no term");
}

Test(sellers_words, a_lease_in_a_sentence_is_not_passed_over) {
    g_autoptr(Reading) reading = read_text("Description           Qty   Unit price     Amount\n"
                                           "Server, 8x H100 SXM     4     $240,000   $960,000\n"
                                           "Total                                    $960,000\n\n"
                                           "Financing option: a 36-month lease at\n$8,150.00 per server per month.\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_contains(messages_of(reading), "offers a lease or a rental");
    g_autoptr(Reading) mail = read_mail("8x H100 server on a 36-month buyout lease at $8,150 per server per month.");
    expect_doubt(mail, 0, "a lease of hardware");
}

Test(sellers_words, a_row_of_units_or_an_empty_cell_does_not_end_a_column_of_terms) {
    g_autoptr(Reading) reading = read_text("Description,Qty,Unit price,Amount,Lead time,Expires\n,-,$,$,weeks,\n"
                                           "Server 8x H100 SXM,2,240000,480000,3,2027-02-01\nSwitch,1,30000,30000,,\n"
                                           "Server 8x H200 SXM,2,290000,580000,10,2027-03-01\n");
    expect_offers(reading, 2);
    expect_number(reading, 0, "lead_months", 1);
    expect_number(reading, 1, "lead_months", 3);
    expect_text(reading, 1, "valid_until", "2027-03-01");
}

Test(sellers_words, a_cost_in_the_small_print_is_not_passed_over) {
    const char *cases[] = {"Fees increase by 5% on each anniversary.",
                           "The first month is free.",
                           "An onboarding fee of $25,000 is due at signing.",
                           "Prices exclude a tariff surcharge of 7.5%.",
                           "An additional 3% discount applies this month. Support is included.",
                           "Returns carry a 20% restocking fee."};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("Service         Qty   Rate           Monthly fee\n"
                                            "H200 SXM GPU    128   $2.40/GPU/hr   $224,256.00\n"
                                            "Total monthly fees                   $224,256.00\n\n",
                                            cases[i], "\n", NULL);
        g_autoptr(Reading) reading = read_text(text);
        expect_offers(reading, 1);
        cr_expect_eq(reading->findings->len, i < 5, "%s: %s", cases[i], messages_of(reading));
    }
}

Test(sellers_words, a_prepayment_after_a_sentence_of_prices_is_for_each) {
    g_autoptr(Reading) reading =
        read_mail("H100 is $2.10/GPU/hr for 12 months, or $1.90/GPU/hr for 24 months. 20% upfront.");
    expect_offers(reading, 2);
    expect_number(reading, 0, "prepay", 0.2);
    expect_number(reading, 1, "prepay", 0.2);
}
