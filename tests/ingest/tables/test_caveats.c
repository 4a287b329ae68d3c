/* E-mails whose prices do not hold as they stand. All sellers and prices are made up. */
#include "seller.h"

static Reading *read_mail(const char *body) {
    g_autofree char *text = g_strconcat("From: Ann <ann@north.example>\nSubject: Quote H200\n\n", body, "\n", NULL);
    return read_text(text);
}

Test(caveats, words_that_change_a_price_are_doubts) {
    const char *cases[][2] = {
        {"H100 is between $2.10 and $2.60 per GPU-hour.", "is a range"},
        {"H100: $2.10-2.60/GPU/hr", "is a range"},
        {"H100 is $2.10/GPU/hr for 24 months, with a 3% annual increase.", "not added"},
        {"H100 is $2.10/GPU/hr for the first six months, on a 2-year term.", "the price changes"},
        {"H100 is $2.10/GPU/hr.\nThe first month is free.", "not taken off"},
        {"8x H100 server at $240,000 per server.\nTake 5% off if you order now.", "not taken off"},
        {"8x H100 server at $240,000 per server.\nPrices exclude 8% sales tax.", "not added"},
        {"8x H100 server at $240,000 per server, plus $9,000 per server for the fabric.", "no offer takes in"},
        {"8x H100 server at $240,000 per server, total $975,000.", "the total is given as 975,000"},
        {"8x H100 server at $240,000 per server.\nPricing is good until the end of the month.", "in no one way"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_mail(cases[i][0]);
        expect_offers(reading, 1);
        expect_doubt(reading, 0, cases[i][1]);
    }
}

Test(caveats, a_total_that_ties_and_a_discount_that_is_already_off_are_none) {
    g_autoptr(Reading) reading = read_mail("8x H100 server, refurbished, at $240,000 per server, total $960,000.\n"
                                           "That includes a 5% discount. Good to hear from you 2 days ago.");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_absent(reading, 0, "quote");
    expect_contains(text_at(reading, 0, "terms"), "refurbished");
}

Test(caveats, a_price_that_is_withdrawn_or_a_rivals_is_no_offer) {
    g_autoptr(Reading) reading = read_mail("We can no longer offer H100 at $1.90/GPU/hr. It is now $2.25/GPU/hr.");
    expect_offers(reading, 1);
    expect_number(reading, 0, "price", 2.25);
    g_autoptr(Reading) rival =
        read_mail("Rack Works quoted you $1.85/GPU/hr for H100. Our H100 is $2.05/GPU/hr.\nIt can be live in 6 weeks.");
    expect_offers(rival, 1);
    expect_number(rival, 0, "price", 2.05);
}
