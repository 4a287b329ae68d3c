/* Quote sheets. All prices are made up. */
#include "ingest/tables/headings/heading.h"
#include "saved.h"

Test(quotes, a_sheet_of_rentals_and_a_purchase) {
    g_autoptr(Reading) reading = read_fixture("table/quotes.csv");
    cr_expect_str_eq(reading->format, "quote-sheet");
    cr_expect_str_eq(messages_of(reading), "");
    expect_text(reading, 0, "id", "north");
    expect_number(reading, 0, "term_months", 12);
    expect_number(reading, 1, "price_per_gpu_hour", 21900.5 / 8 / 730);
    expect_number(reading, 2, "capex.server", 190000);
    expect_number(reading, 2, "capex.network", 45000);
    expect_number(reading, 2, "opex_per_month.support", 131.5);
    const Fact *price = record_fact(record_at(reading, 1), "price");
    cr_expect(price->basis == BASIS_QUOTED && price->place.line == 3);
}

Test(quotes, every_key_is_understood_by_its_name_and_its_label) {
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        const Vocabulary *vocabulary = vocabulary_of(topic);
        for (const Key *key = schema_section(vocabulary->section)->keys; key->name; key++) {
            const char *const headings[] = {key->name, key->label};
            for (guint i = 0; i < 2 && !g_strstr_len(vocabulary->never, -1, key->name); i++) {
                Heading heading = heading_read(topic, headings[i]);
                cr_expect(heading.key == key && strcmp(heading.name, key->name) == 0, "'%s' is read as %s", headings[i],
                          heading.name);
                cr_expect_eq(measure_factor(&heading.measure, key->unit), 1, "'%s' changes its unit", headings[i]);
            }
        }
    }
}

Test(quotes, look_alike_headings_are_not_prices) {
    const char *const headings[] = {"Spot price",         "Price (spot)",   "Total price", "Cost per million tokens",
                                    "Price (per 8 GPUs)", "Capex per year", "Storage",     "GPU hours"};
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        cr_expect_null(heading_read(TOPIC_OFFERS, headings[i]).key, "%s", headings[i]);
}

Test(quotes, included_zero_and_blank_differ) {
    g_autoptr(Reading) reading = read_text("GPU,$/GPU/hr,Setup: migration\nL4,1,Included\nL4,1,0\nL4,1,\n");
    cr_expect(record_fact(record_at(reading, 0), "setup.migration")->included);
    cr_expect_not(record_fact(record_at(reading, 1), "setup.migration")->included);
    expect_absent(reading, 2, "setup.migration");
}

Test(quotes, units_are_converted) {
    g_autoptr(Reading) reading =
        read_text("GPU,Kind,GPUs per node,Price per GPU (k$),Lead time,IT power (W),Support per year,"
                  "Software cost per GPU per month,Egress per month (fleet),Life (months)\n"
                  "H100 SXM,buy,8,30,6 weeks,10200,1200,10,500,48\n");
    cr_expect_str_eq(messages_of(reading), "");
    expect_number(reading, 0, "capex", 240000);
    expect_number(reading, 0, "lead_months", 2);
    expect_number(reading, 0, "it_kw", 10.2);
    expect_number(reading, 0, "opex_per_month.support", 100);
    expect_number(reading, 0, "opex_per_month.software", 80);
    expect_number(reading, 0, "fixed_per_month.egress", 500);
    expect_number(reading, 0, "life_years", 4);
}

Test(quotes, a_price_for_each_kind_makes_an_offer_for_each) {
    g_autoptr(Reading) reading =
        read_text("Id,GPU,On-demand ($/GPU-hr),Reserved ($/GPU-hr),Term\na,H100 SXM,3,2.2,2 years\n");
    expect_text(reading, 0, "id", "a-on-demand");
    expect_absent(reading, 0, "term_months");
    expect_number(reading, 1, "price", 2.2);
    expect_number(reading, 1, "term_months", 24);
}

Test(quotes, grouped_headings_name_lines_and_their_total_is_not_counted_twice) {
    g_autoptr(Reading) reading = read_text(",,Capex,,\nVendor,GPU,Server,Network,Total\nA,H100 SXM,190k,45k,235k\n");
    cr_expect_str_eq(messages_of(reading), "");
    expect_number(reading, 0, "capex.server", 190000);
    expect_absent(reading, 0, "capex");
    g_autoptr(Reading) wrong = read_text("GPU,capex.server,capex.network,Total capex\nH100 SXM,190k,45k,250k\n");
    expect_contains(messages_of(wrong), "not the sum of its lines");
}

Test(quotes, a_title_can_name_the_currency) {
    g_autoptr(Reading) reading = read_text("All prices in CHF\nGPU,Price per GPU-hour\nL4,0.8\nL4,€0.7\n");
    expect_text(reading, 0, "currency", "CHF");
    expect_text(reading, 1, "currency", "EUR");
    g_autoptr(Reading) dollars = read_text("All prices in CAD\nGPU,Price per GPU-hour\nL4,$0.80\n");
    expect_text(dollars, 0, "currency", "CAD");
    g_autoptr(Reading) other = read_text("All prices in EUR\nGPU,Price per GPU-hour\nL4,$0.80\n");
    expect_text(other, 0, "currency", "$");
}

Test(quotes, what_is_left_out_is_reported) {
    g_autoptr(Reading) reading = read_text("GPU,Kind,GPUs,Price per GPU-hour,Contact\nL4,spot,1,0.2,Ann\n"
                                           "L4,reserved,1,POA,Ben\nL4,Reserved (3 years),1,0.5,Cy\n");
    cr_expect_eq(reading->records->len, 2);
    expect_text(reading, 0, "kind", "spot");
    expect_number(reading, 1, "term_months", 36);
    expect_contains(messages_of(reading), "sheet.txt:3 is left out: its price is not given yet");
    expect_contains(messages_of(reading), "not used: 'Contact'");
}

Test(quotes, a_doubtful_price_is_a_problem) {
    const char *const cases[][2] = {
        {"GPU,GPUs per node,Price per hour\nH100 SXM,8,20\n", "for one GPU or a whole unit"},
        {"GPU,Price per GPU-hour\nH100 SXM,2.10-2.40\n", "is not one number"},
        {"GPU,Price per GPU-hour,Per\nH100 SXM,2,unit-month\n", "disagree"},
        {"GPU,Price per GPU-hour,Currency\nH100 SXM,€2,USD\n", "both USD and EUR"},
        {"GPU,Capex,Resale (%)\nH100 SXM,250k,0.15\n", "may be a fraction"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_text(cases[i][0]);
        cr_expect_eq(reading->problems->len, 1, "%s", cases[i][0]);
        expect_contains(messages_of(reading), cases[i][1]);
    }
}

Test(quotes, a_list_of_other_prices_is_not_a_quote_sheet) {
    g_autoptr(Reading) reading = read_text("Name,Vendor,Price\nDesk,Acme,200\n");
    cr_expect_eq(reading->records->len + reading->problems->len, 0);
}

Test(quotes, a_contract_value_alone_gives_the_price) {
    const char *const clear[] = {
        "Vendor,GPU,GPUs,Term,Total contract value\nAcme,H100 SXM,64,1 year,\"$1,121,280\"\n",
        "Vendor,GPU,GPUs per node,Quantity,Term (months),TCV\nAcme,H100 SXM,8,4,24,1121280\n",
        "Vendor,GPU,GPUs per node,Total GPUs,Term (months),Contract value\nAcme,H100 SXM,8,64,12,1121280\n"};
    for (guint i = 0; i < G_N_ELEMENTS(clear); i++) {
        g_autoptr(Reading) reading = read_text(clear[i]);
        expect_number(reading, 0, "price", 2);
        expect_text(reading, 0, "per", "gpu-hour");
        expect_text(reading, 0, "kind", "reserved");
    }
    const char *const unclear[] = {"Vendor,GPU,GPUs,Total contract value\nAcme,H100 SXM,64,1121280\n",
                                   "Vendor,GPU,GPUs per node,Term,TCV\nAcme,H100 SXM,8,12,1121280\n",
                                   "Vendor,GPU,GPUs,Nodes,Term,TCV\nAcme,H100 SXM,8,8,12,1121280\n"};
    for (guint i = 0; i < G_N_ELEMENTS(unclear); i++) {
        g_autoptr(Reading) reading = read_text(unclear[i]);
        cr_expect_eq(reading->problems->len, 1, "%s", unclear[i]);
        expect_contains(messages_of(reading), "all its GPUs under 'GPUs'");
    }
}
