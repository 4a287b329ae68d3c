/* Clouds' price lists, with made-up prices. In each, the rows that are not offers are the cheaper ones. */
#include "base/date.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/prices/book.h"
#include "records/catalog.h"
#include "saved.h"

Test(price_lists, skypilot) {
    g_autoptr(Reading) reading = read_fixture("price-list/vms.csv");
    cr_assert_eq(reading->records->len, 2);
    expect_text(reading, 0, "accelerator", "H100 SXM");
    expect_text(reading, 0, "listed", "yes");
    expect_number(reading, 0, "price_per_gpu_hour", 3.1);
    expect_number(reading, 0, "spot_price_per_gpu_hour", 1.1);
    cr_expect_eq(record_place(record_at(reading, 0), "price").line, 4);
    expect_text(reading, 1, "accelerator", "H100 PCIe");
    expect_text(reading, 1, "region", "NA");
    expect_contains(messages_of(reading), "without the machine");
}

Test(price_lists, skypilot_saved_again_by_a_spreadsheet) {
    const char *text = "Instance Type;Accelerator Name;Accelerator Count;Price;Region\r\nbig;B200;8,0;39,920;west\r\n";
    g_autoptr(Reading) reading = read_memory(text, strlen(text), "lambda/vms.csv", NULL);
    expect_text(reading, 0, "provider", "Lambda");
    expect_number(reading, 0, "price_per_gpu_hour", 4.99);
}

Test(price_lists, aws_as_csv) {
    g_autoptr(Reading) reading = read_fixture("price-list/aws.csv");
    cr_assert_eq(reading->records->len, 2);
    expect_text(reading, 0, "accelerator", "h100-sxm");
    expect_number(reading, 0, "price_per_gpu_hour", 6.5);
    expect_number(reading, 1, "price_per_gpu_hour", 2.5);
    expect_contains(messages_of(reading), "p9.48xlarge");
}

Test(price_lists, aws_as_json) {
    g_autoptr(Reading) reading = read_fixture("price-list/aws.json");
    cr_assert_eq(reading->records->len, 1);
    expect_text(reading, 0, "accelerator", "a100-sxm-80");
    expect_number(reading, 0, "price_per_gpu_hour", 3.5);
}

Test(price_lists, azure) {
    g_autoptr(Reading) reading = read_fixture("price-list/azure.json");
    cr_assert_eq(reading->records->len, 1);
    expect_text(reading, 0, "accelerator", "h100-nvl");
    expect_text(reading, 0, "currency", "EUR");
    expect_number(reading, 0, "price_per_gpu_hour", 7.5);
    cr_expect_str_eq(record_place(record_at(reading, 0), "price").pointer, "/Items/5");
}

Test(price_lists, a_list_cut_in_the_middle_of_a_price_is_a_problem) {
    g_autoptr(Reading) reading = read_text("InstanceType,AcceleratorName,AcceleratorCount,Price,Region\nbig,B200,8,3");
    expect_contains(messages_of(reading), "Download the list again");
}

Test(price_lists, every_instance_type_has_a_known_accelerator_and_a_source) {
    g_autoptr(Catalog) catalog = catalog_new();
    g_autoptr(GPtrArray) instances = catalog_table("instances", "instance");
    cr_assert_gt(instances->len, 0);
    for (guint i = 0; i < instances->len; i++) {
        const Record *instance = instances->pdata[i];
        const char *name = record_text(instance, "accelerator");
        cr_expect_not_null(records_find(catalog->accelerators, name), "%s", instance->id);
        cr_expect_not_null(record_place(instance, "gpus").citation, "%s", instance->id);
    }
}

#define SKYPILOT "InstanceType,AcceleratorName,AcceleratorCount,Price,Region,AvailabilityZone\n"

Test(price_lists, a_folder_names_a_cloud_that_is_not_known) {
    const char *text = SKYPILOT "big,H200,1,3,west,\n";
    g_autoptr(Reading) reading = read_memory(text, strlen(text), "lists/fernhill/vms.csv", NULL);
    expect_text(reading, 0, "provider", "Fernhill");
    g_autoptr(Reading) plain = read_memory(text, strlen(text), "prices/vms.csv", NULL);
    expect_text(plain, 0, "provider", "SkyPilot catalog");
}

Test(price_lists, the_catalogs_count_of_gpus_outranks_the_lists) {
    g_autoptr(Reading) reading = read_text(SKYPILOT "p5.48xlarge,H100,12,48,west,\n");
    expect_number(reading, 0, "price_per_gpu_hour", 6);
    expect_contains(messages_of(reading), "gives p5.48xlarge 12 GPUs, but the catalog gives it 8");
}

Test(price_lists, googles_machines_are_paired_with_their_gpus_and_not_added) {
    g_autoptr(Reading) reading = read_text(SKYPILOT "a3-highgpu-8g,,,10,west,west-a\n,H100,8,70,west,west-a\n"
                                                    ",H100,8,30,east,east-a\na2-highgpu-1g,,,1,west,west-a\n");
    cr_assert_eq(reading->records->len, 1);
    expect_text(reading, 0, "accelerator", "h100-sxm");
    expect_number(reading, 0, "price", 70);
    expect_number(reading, 0, "host_price", 10);
    expect_number(reading, 0, "price_per_gpu_hour", 10);
    cr_expect_eq(record_place(record_at(reading, 0), "host_price").line, 2);
    expect_contains(messages_of(reading), "a machine without its GPUs are left out: 1");
    g_autoptr(Reading) alone = read_text(SKYPILOT ",H100,8,70,west,west-a\n");
    cr_expect_eq(alone->records->len, 0);
}

Test(price_lists, one_page_of_many_is_a_warning) {
    const char *item = "{\"armSkuName\": \"Standard_NC6s_v3\", \"retailPrice\": 3}";
    g_autoptr(Reading) page = read_text(text_intern("{\"Items\": [%s], \"NextPageLink\": \"next\"}", item));
    cr_expect_not_null(findings_find(page->findings, "partial-list", NULL));
    g_autoptr(Reading) last = read_text(text_intern("{\"Items\": [%s], \"NextPageLink\": null}", item));
    cr_expect_str_eq(messages_of(last), "");
}

static double cheapest_recalled(const Reading *reading, const char *region, const char *date) {
    g_autoptr(Record) steering = record_new("price_lists", (Place){0}, BASIS_STATED);
    record_set_text(steering, "regions", region, (Place){0});
    g_autoptr(GPtrArray) regions = record_list(steering, "regions"), instances = g_ptr_array_new();
    PriceQuery query = {regions, instances, 1};
    cr_assert_eq(date_parse(date, DATE_ORDER_UNKNOWN, &query.day), DATE_OK);
    cr_assert_not_null(reading->book);
    g_autoptr(GPtrArray) records = price_book_recall(reading->book, &query);
    double least = INFINITY;
    for (guint i = 0; i < records->len; i++)
        if (text_is(record_text(records->pdata[i], "region"), region) &&
            text_is(record_text(records->pdata[i], "kind"), "on-demand"))
            least = fmin(least, record_number(records->pdata[i], "price_per_gpu_hour", NAN));
    return least;
}

Test(price_lists, the_price_in_effect_is_taken_and_not_the_cheapest) {
    g_autoptr(Reading) reading = read_text("armSkuName,retailPrice,armRegionName,effectiveStartDate\n"
                                           "Standard_NC6s_v3,3,west,2026-01-01T00:00:00Z\n"
                                           "Standard_NC6s_v3,4,west,2027-06-01T00:00:00Z\n"
                                           "Standard_NC6s_v3,2,west,2025-01-01T00:00:00Z\n");
    cr_assert_eq(reading->records->len, 1);
    expect_number(reading, 0, "price", 4);
    expect_near(cheapest_recalled(reading, "west", "2027-01-11"), 3, 1e-12);
    expect_near(cheapest_recalled(reading, "west", "2027-06-01"), 4, 1e-12);
    expect_near(cheapest_recalled(reading, "west", "2020-01-01"), 2, 1e-12);
}

Test(price_lists, a_long_list_shows_its_cheapest_rows_and_keeps_the_rest) {
    const char *const headings[] = {SKYPILOT, "sku,gpu,gpus,hourly_usd,region,tier\n"};
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++) {
        g_autoptr(GString) text = g_string_new(headings[i]);
        for (guint row = 0; row < LIMIT_TABLE_ENTRIES + 10; row++) {
            /* Only the first rows show that a price is for the whole machine. */
            guint gpus = row < 100 ? 1 + row % 2 : 2;
            g_string_append_printf(text, "type-%u,H200,%u,%u,west,on-demand\n", row, gpus,
                                   gpus * (row == 15000 ? 2 : 3));
        }
        g_string_append(text, "far,H200,2,10,east,on-demand\n");
        g_autoptr(Reading) reading = read_text(text->str);
        cr_assert_eq(reading->records->len, 10, "%s", messages_of(reading));
        expect_text(reading, 0, "instance", "type-15000");
        expect_number(reading, 0, "price_per_gpu_hour", 2);
        cr_expect_eq(record_place(record_at(reading, 0), "price").line, 15002);
        expect_near(cheapest_recalled(reading, "east", "2027-01-11"), 5, 1e-12);
    }
}
