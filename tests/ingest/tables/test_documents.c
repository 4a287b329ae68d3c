/* DOCX, ODS and JSON as tables. All prices are made up. */
#include "support/archives.h"
#include "support/readings.h"

static Reading *read_part(const char *seed, const char *part, const char *sheet) {
    g_autofree char *xml = NULL;
    g_autofree char *path = g_build_filename("tests/fuzz/seeds/office", seed, NULL);
    cr_assert(g_file_get_contents(path, &xml, NULL, NULL));
    g_autoptr(GString) zip = ZIP_OF({part, xml});
    return read_memory(zip->str, zip->len, "rates", &(ReadOptions){-1, .sheet = sheet});
}

static void expect_price(const Reading *reading, guint index, guint count, double price, const char *place) {
    cr_assert_eq(reading->records->len, count, "%s", reading->reason);
    expect_fact(reading->records->pdata[index], "price", price);
    g_autofree char *where = place_describe(record_place(reading->records->pdata[index], "price"));
    cr_expect_str_eq(where, place);
}

Test(documents, a_word_table_has_its_merges_and_not_what_was_struck_out) {
    g_autoptr(Reading) reading = read_part("document.xml", "word/document.xml", NULL);
    expect_price(reading, 0, 2, 2.05, "rates, Table 1!E2");
    expect_price(reading, 1, 2, 2.6, "rates, Table 1!E3");
    expect_fact_text(reading->records->pdata[1], "provider", "North");
}

Test(documents, a_spreadsheet_gives_stored_values_from_the_sheets_that_are_shown) {
    g_autoptr(Reading) reading = read_part("spreadsheet.xml", "content.xml", NULL);
    expect_price(reading, 0, 2, 2.054, "rates, Made up!E4");
    expect_fact_text(reading->records->pdata[0], "currency", "EUR");
    expect_fact_text(reading->records->pdata[0], "valid_until", "2027-03-04");
    expect_fact_text(reading->records->pdata[1], "provider", "North");
}

Test(documents, a_sheet_that_is_asked_for_is_read_even_if_hidden) {
    g_autoptr(Reading) reading = read_part("spreadsheet.xml", "content.xml", "old");
    expect_price(reading, 0, 1, 9, "rates, Old!B2");
    g_autoptr(Reading) absent = read_part("spreadsheet.xml", "content.xml", "Made ip");
    expect_contains(absent->reason, "Did you mean 'Made up'?");
}

Test(documents, json_objects_are_rows_whatever_the_order_of_their_keys) {
    g_autoptr(Reading) reading = read_string("{\"data\": [{\"gpu\": \"H100 SXM\", \"price_per_gpu_hour\": 2.125},\n"
                                             "{\"price_per_gpu_hour\": 1.9, \"note\": null, \"gpu\": \"L40S\"}]}");
    expect_price(reading, 0, 2, 2.125, "input.txt, /data/0/price_per_gpu_hour");
    expect_price(reading, 1, 2, 1.9, "input.txt, /data/1/price_per_gpu_hour");
    g_autoptr(Reading) other = read_string("[{\"colour\": \"red\", \"count\": 3}]");
    cr_expect_eq(other->records->len, 0);
}

Test(documents, the_prose_of_a_word_file_is_cited_by_its_paragraph) {
    g_autoptr(GString) zip =
        ZIP_OF({"word/document.xml", "<document><body><p><r><t>Quotation</t></r></p><p/>"
                                     "<p><r><t>H200 at $2.50 per GPU-hour.</t></r></p></body></document>"});
    g_autoptr(Reading) reading = read_memory(zip->str, zip->len, "offer", NULL);
    expect_price(reading, 0, 1, 2.5, "offer, Text!A2");
}
