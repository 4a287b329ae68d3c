/* Price lists and databases in JSON, however they are nested. All prices and sellers are made up. */
#include "base/limits.h"
#include "seller.h"

#define expect_pointer(reading, index, key, want)                                                                      \
    cr_expect_str_eq(record_place(record_at(reading, index), key).pointer, want)

Test(json_tables, rows_take_the_values_of_their_groups) {
    g_autoptr(Reading) reading = read_text(
        "{\"providers\": {\"north\": {\"region\": \"eu\", \"skus\": [{\"gpu\": \"H100 SXM\", \"usd_per_hour\": 2.5}]},"
        " \"south\": {\"region\": \"us\", \"skus\": [{\"gpu\": \"L40S\", \"usd_per_hour\": 0.9}]}}}");
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_text(reading, 1, "provider", "south");
    expect_text(reading, 1, "region", "us");
    expect_number(reading, 1, "price_per_gpu_hour", 0.9);
    expect_pointer(reading, 1, "price", "/providers/south/skus/0/usd_per_hour");
    expect_pointer(reading, 1, "region", "/providers/south/region");
}

Test(json_tables, of_lists_by_day_the_latest_stands) {
    g_autoptr(Reading) reading =
        read_text("{\"2027-01-01\": [{\"provider\": \"North\", \"gpu\": \"H200\", \"usd_per_hour\": 2.0}],"
                  " \"2027-01-02\": [{\"provider\": \"North\", \"gpu\": \"H200\", \"usd_per_hour\": 3.0}]}");
    expect_offers(reading, 1);
    expect_number(reading, 0, "price", 3);
}

Test(json_tables, an_object_of_prices_gives_a_column_each) {
    g_autoptr(Reading) reading =
        read_text("[{\"gpu\": \"B200\", \"usd_per_hour\": {\"on_demand\": 5.5, \"spot\": 2.5}}]");
    expect_offers(reading, 2);
    expect_text(reading, 1, "kind", "spot");
    expect_number(reading, 1, "price_per_gpu_hour", 2.5);
    expect_pointer(reading, 1, "price", "/0/usd_per_hour/spot");
}

Test(json_tables, a_map_of_devices_is_a_database) {
    g_autoptr(Reading) reading = read_text(
        "{\"q7\": {\"name\": \"Quill Q7\", \"vram_gb\": 96, \"bandwidth_gbs\": 3000, \"interconnect\": \"NVLink 4.0\"},"
        " \"q9\": {\"name\": \"Quill Q9\", \"vram_gb\": 144, \"bandwidth_gbs\": 5000, \"interconnect\": \"900 "
        "GB/s\"}}");
    expect_offers(reading, 2);
    expect_number(reading, 0, "memory_bw_gb_s", 3000);
    expect_absent(reading, 0, "link_gb_s");
    expect_number(reading, 1, "link_gb_s", 900);
}

Test(json_tables, billing_and_availability_are_no_terms_of_a_list) {
    g_autoptr(Reading) reading =
        read_text("[{\"gpu\": \"H100 SXM\", \"price_usd_per_hour\": 2.95, \"price_usd\": 28000,"
                  " \"billing\": \"per-second\", \"availability\": \"spot\"}]");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.95);
    expect_text(reading, 0, "kind", "spot");
}

Test(json_tables, prices_of_other_things_are_no_offers) {
    g_autoptr(Reading) reading = read_text("[{\"label\": \"Speech\", \"provider\": \"North\", \"usd_per_min\": 0.01, "
                                           "\"source\": \"x\", \"note\": \"y\"}]");
    expect_offers(reading, 0);
}

Test(json_tables, a_long_array_is_streamed_and_keeps_its_printed_prices) {
    g_autoptr(GString) text = g_string_new("[");
    for (guint i = 0; i <= LIMIT_TABLE_ENTRIES; i++)
        g_string_append_printf(text, "%s{\"gpu\": \"H200\", \"region\": \"r%u\", \"usd_per_second\": %s}", i ? "," : "",
                               i, i == 12345 ? "0.0005" : "0.001");
    g_autoptr(Reading) reading = read_text(g_string_append(text, "]")->str);
    expect_offers(reading, 10);
    expect_number(reading, 0, "price_per_gpu_hour", 1.8);
    expect_pointer(reading, 0, "price", "/12345");
    cr_assert_eq(record_at(reading, 0)->parts->len, 1);
    cr_expect_eq(record_number(record_at(reading, 0)->parts->pdata[0], "printed", 0), 0.0005);
}

Test(json_tables, neither_part_of_a_split_amount_is_a_price) {
    g_autoptr(Reading) reading =
        read_text("{\"skus\": [{\"description\": \"A100 GPU\", \"rates\": [{\"start\": 0.0, \"unitPrice\": "
                  "{\"currencyCode\": \"USD\", \"units\": \"2\", \"nanos\": 500000000}}]}]}");
    expect_offers(reading, 0);
}

Test(json_tables, nested_measurements_are_no_runs) {
    g_autoptr(Reading) reading = read_text(
        "{\"8b\": {\"gpu\": \"H200\", \"tokens_per_s\": 900}, \"70b\": {\"gpu\": \"H200\", \"tokens_per_s\": 90}}");
    expect_offers(reading, 0);
}

Test(json_tables, an_unsure_basis_is_a_doubt_only_where_there_are_several_gpus) {
    g_autoptr(Reading) reading =
        read_text("[{\"gpu\": \"2x B200\", \"usd_per_hour\": 12}, {\"gpu\": \"L4\", \"usd_per_hour\": 0.5}]");
    expect_offers(reading, 2);
    expect_doubt(reading, 0, "one GPU or for all");
    cr_expect_not(record_is_doubtful(record_at(reading, 1)));
}
