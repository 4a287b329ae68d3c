/* The layouts of configurators, parts lists, order forms and product pages. All figures and sellers are made up. */
#include "seller.h"

Test(layouts, a_configurator_explains_its_headings) {
    g_autoptr(Reading) reading = read_text(
        "Part,Product Description,Qty,Price (per unit) US Dollar,Total Part Price (quantity x unit price) US Dollar\n"
        "7X1,Server : Tern T80 - 3yr Warranty,3,300000.00,900000.00\nC1,Tern T80 H100 GPU Base,3,,\n"
        "C2,NVIDIA HGX H200 8-GPU Board,3,,\n,,,Total,900000.00\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "accelerator", "H200 SXM");
    expect_text(reading, 0, "currency", "USD");
    expect_number(reading, 0, "capex.server", 300000);
}

Test(layouts, a_column_counts_the_gpus_of_each_unit) {
    g_autoptr(Reading) reading = read_text("Model,GPU Count,Qty,Price/Node,Extended Price,Lead Time\n"
                                           "H100 SXM,8,16,220000,3520000,4 weeks\nH200,8,2,300000,600000,12 weeks\n");
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 1, "gpus_per_unit", 8);
    expect_number(reading, 1, "lead_months", 3);
}

Test(layouts, a_parts_list_may_round) {
    g_autoptr(Reading) reading =
        read_text("| Component | Spec | Price |\n|-|-|-|\n| Board | Tern B1 | ~$700 |\n"
                  "| GPUs | 2x RTX PRO 6000 Workstation | 2 x 8,000 = ~$16,000 |\n| Total | | ~$16,700 |\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "accelerator", "RTX PRO 6000 Workstation");
    expect_number(reading, 0, "capex.server", 16000);
}

Test(layouts, a_plain_price_with_no_total_may_be_the_whole_lines) {
    const char *text = "Component,Qty,Price\nBoard,1,$900\nRTX 4090,4,$7200\n";
    g_autoptr(Reading) reading = read_text(text), settled = read_with(text, "columns.Price", value_text("amount"));
    expect_doubt(reading, 0, "for one of a line or for all");
    expect_sound(settled);
    expect_number(settled, 0, "capex.server", 1800);
}

Test(layouts, the_tables_of_an_order_form_are_one_order) {
    g_autoptr(Reading) reading =
        read_text("# Order Form\n\nIt expires if not signed by 15 December 2026.\n\n"
                  "| GPU | Nodes | Total GPUs | Rate per GPU/hr | Term (months) | Monthly Fee |\n|-|-|-|-|-|-|\n"
                  "| B200 | 16 | 128 | $3.60 | 36 | $336,384.00 |\n\n"
                  "| Other Services | Quantity | Unit Price | Monthly Fee |\n|-|-|-|-|\n| Storage | 500 | $60.00 | "
                  "$30,000.00 |\n\n"
                  "Customer shall prepay 15% of the commitment.\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 3.6);
    expect_number(reading, 0, "fixed_per_month.storage", 30000);
    expect_number(reading, 0, "prepay", 0.15);
    expect_text(reading, 0, "valid_until", "2026-12-15");
}

Test(layouts, a_contracts_value_is_held_against_its_price) {
    g_autoptr(Reading) reading =
        read_text("GPU,GPUs,Price per GPU-hour,Term,Prepayment,Total contract value\n"
                  "H200,256,$2.35,24,20% of total contract value,$10540032\nB200,64,$3.00,12,0%,$2500000\n");
    expect_offers(reading, 2);
    expect_number(reading, 0, "prepay", 0.2);
    cr_expect_not(record_is_doubtful(record_at(reading, 0)));
    expect_doubt(reading, 1, "1,681,920");
}

Test(layouts, only_the_column_of_kinds_names_a_lease) {
    g_autoptr(Reading) typed =
        read_text("Vendor,Kind,GPU,GPUs per node,Price,Per,Term\nTern,Lease,H200,8,9000,unit-month,36\n");
    g_autoptr(Reading) listed = read_text("GPU,On-demand ($/hr),1-year lease ($/hr)\nH200,3.50,2.50\n");
    expect_text(typed, 0, "kind", "lease");
    expect_number(typed, 0, "term_months", 36);
    expect_text(listed, 1, "kind", "reserved");
}

Test(layouts, billing_is_a_basis_unless_it_says_when) {
    g_autoptr(Reading) basis = read_text("Vendor,GPU,Price,Billing\nTern,H200,2200,gpu-month\n");
    g_autoptr(Reading) when = read_text("Vendor,GPU,Price per GPU-hour,Term,Billing\nTern,H200,2.5,12,advance\n");
    expect_sound(basis);
    expect_text(basis, 0, "per", "gpu-month");
    expect_text(when, 0, "billing", "advance");
}

Test(layouts, titles_and_headings_name_sellers) {
    g_autoptr(Reading) titled = read_text(
        "## Nebius\n\n| GPU | $/hr |\n|-|-|\n| H200 | 3.5 |\n\n## Other\n\n| GPU | $/hr |\n|-|-|\n| H200 | 3 |\n");
    g_autoptr(Reading) headed = read_text("gpu,tern_on_demand,tern_12mo,aws_on_demand\nH200,$3.50,$2.50,$7.00\n");
    expect_text(titled, 0, "provider", "Nebius");
    expect_absent(titled, 1, "provider");
    expect_text(headed, 1, "provider", "tern");
    expect_text(headed, 1, "kind", "reserved");
}

Test(layouts, a_product_page_lists_definitions) {
    g_autoptr(Reading) reading = read_text(
        "<!DOCTYPE html><h1>Quill Q7</h1><dl><dt>GPU Name</dt><dd>QX103</dd></dl>"
        "<dl><dt>Memory Size</dt><dd>96 GB</dd><dt>Bandwidth</dt><dd>3 TB/s</dd><dt>TDP</dt><dd>600 W</dd></dl>");
    expect_offers(reading, 1);
    expect_text(reading, 0, "name", "Quill Q7");
    expect_number(reading, 0, "memory_bw_gb_s", 3000);
}

Test(layouts, a_platform_counts_its_gpus_in_its_text) {
    g_autoptr(Reading) reading = read_text("# Quill Q7 Platform\n\nAn 8-GPU board.\n\n| Specification | |\n|-|-|\n"
                                           "| Lithography | 5nm FinFET |\n| BF16 | 8 PFLOPS |\n| Memory capacity | 1.6 "
                                           "TB |\n| Aggregate ring rate | 896 GB/s |\n");
    expect_offers(reading, 1);
    expect_text(reading, 0, "name", "Quill Q7 Platform");
    expect_number(reading, 0, "memory_gb", 200);
    expect_number(reading, 0, "dense_bf16_tflops", 1000);
}

Test(layouts, a_databases_units_are_decided_by_the_column) {
    g_autoptr(Reading) reading =
        read_text("name,memory_size,memory_bandwidth,memory_size_gb,tdp_w\n"
                  "Quill Q1,2048,25.6,2,40\nQuill Q7,98304,3000,96,600\nQuill Q9,,9600,512,5600\n");
    expect_offers(reading, 3);
    expect_number(reading, 0, "memory_bw_gb_s", 25.6);
    expect_number(reading, 1, "memory_gb", 96);
    expect_doubt(reading, 2, "whole system");
}

Test(layouts, a_range_is_no_price) {
    g_autoptr(Reading) summed = read_text("Component,Qty,Unit price,Total\nRTX 3090,4,$650-900,$3000\n");
    g_autoptr(Reading) open = read_text("Component,Qty,Unit price\nRTX 3090,4,$750\nBoard,1,$400-700\n");
    expect_sound(summed);
    expect_number(summed, 0, "capex.server", 750);
    expect_doubt(open, 0, "no one price");
}

Test(layouts, a_seller_may_go_by_its_id) {
    g_autoptr(Reading) reading =
        read_text("[{\"provider_id\": \"tern\", \"gpu_model\": \"H200\", \"price_usd_hour\": 3.5}]");
    expect_text(reading, 0, "provider", "tern");
}

Test(layouts, the_briefing_may_say_that_prices_are_of_purchase) {
    g_autoptr(Reading) reading =
        read_with("GPU,Price\nH100 PCIe,$28000\nT4,$900\n", "defaults.kind", value_text("buy"));
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 1, "capex", 900);
}
