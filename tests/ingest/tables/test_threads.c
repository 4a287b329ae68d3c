/* E-mails that quote or forward others. All prices and sellers are made up. */
#include "seller.h"

#define HEAD(subject) "From: Ann <ann@vela.example>\nSubject: " subject "\nDate: Mon, 26 Oct 2026 09:14:00 -0500\n"
#define HTML HEAD("Re: prices") "Content-Type: text/html\n\n"
#define TABLE(price)                                                                                                   \
    "<table><tr><th>GPU</th><th>Price per GPU-hour</th></tr><tr><td>H200</td><td>" price "</td></tr></table>\n"

Test(threads, a_reply_replaces_what_it_quotes) {
    const char *replies[] = {HTML TABLE("$2.10") "<div>Valid until: 2026-12-01</div>\n<blockquote>" TABLE(
                                 "$1.60") "Valid until: 2026-10-25</blockquote>",
                             HEAD("Re: prices") "\n> H200 at $1.60/GPU/hr\n> Valid until: 2026-10-25\n\nH200 is now "
                                                "$2.10/GPU/hr.\nValid until: 2026-12-01\n",
                             HEAD("RE: prices") "\nH200 is now $2.10/GPU/hr.\nValid until: 2026-12-01\n\nFrom: "
                                                "Ann\nSent: Monday\n\nH200 at $1.60/GPU/hr\n"};
    for (guint i = 0; i < G_N_ELEMENTS(replies); i++) {
        g_autoptr(Reading) reading = read_text(replies[i]);
        expect_offers(reading, 1);
        expect_sound(reading);
        expect_number(reading, 0, "price", 2.1);
        expect_text(reading, 0, "valid_until", "2026-12-01");
    }
}

Test(threads, a_price_that_is_only_quoted_is_doubtful_until_vouched_for) {
    const char *text =
        HEAD("Re: prices") "\nThat price is withdrawn.\n\nOn Mon, 19 Oct 2026, Ann wrote:\n> H200 at $1.60/GPU/hr.\n";
    g_autoptr(Reading) reading = read_text(text), vouched = read_with(text, "defaults.doubtful", value_text("no"));
    expect_offers(reading, 1);
    expect_doubt(reading, 0, "only quotes");
    expect_offers(vouched, 1);
    expect_sound(vouched);
}

Test(threads, a_forwarded_offer_has_its_own_sender_and_date) {
    g_autoptr(Reading) reading = read_text(HEAD("Fwd: prices") "\nSee below.\n\n------ Forwarded message ------\n"
                                                               "From: Sam <sam@tern.example>\nDate: 1 Oct 2026\n\nH200 "
                                                               "at $2.10/GPU/hr.\nThis offer is valid for 10 days.\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "provider", "tern.example");
    expect_text(reading, 0, "valid_until", "2026-10-11");
}

Test(threads, the_prose_of_html_has_its_lines) {
    g_autoptr(Reading) reading =
        read_text(HTML "<p>Hello,</p>\n<p>\nH200 is $2.10/GPU/hr.\n</p>\n<p>Valid until: 2026-12-01</p>\n");
    expect_offers(reading, 1);
    cr_expect_eq(record_place(record_at(reading, 0), "price").line, 8);
    cr_expect_eq(record_place(record_at(reading, 0), "valid_until").line, 10);
}

Test(threads, each_option_has_its_own_lead_time) {
    g_autoptr(Reading) reading =
        read_text(HEAD("Servers") "\nA: 8-GPU H100 SXM nodes, $220,000 per node, lead time 14 days.\n"
                                  "B: 8-GPU H200 nodes, $250,000 per node, lead time 70 days.\n\nBoth are valid "
                                  "through Dec 14, 2026.\n");
    expect_offers(reading, 2);
    expect_number(reading, 0, "lead_months", 1);
    expect_number(reading, 1, "lead_months", 3);
    expect_text(reading, 1, "valid_until", "2026-12-14");
}
