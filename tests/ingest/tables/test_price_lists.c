/* Clouds' price lists, with made-up prices. In each, the rows that are not offers are the cheaper ones. */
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
