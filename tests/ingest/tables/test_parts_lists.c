/* Dealers' lists, budgets and quotations in other languages. All sellers and prices are made up. */
#include "seller.h"

Test(parts_lists, each_system_has_the_terms_of_its_own_row) {
    g_autoptr(Reading) reading = read_text("Card,Config,Quantity,State,Unit $,Total $,ETA,Valid Until,Supplier\n"
                                           "H100,8x,2,new,$210000,$420000,2 weeks,2027-03-01,Larkspur\n"
                                           "A100 80GB,8 GPUs,3,used,$80000,$240000,10 weeks,2027-02-01,Larkspur\n");
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 210000);
    expect_text(reading, 0, "valid_until", "2027-03-01");
    expect_number(reading, 0, "lead_months", 1);
    expect_absent(reading, 0, "terms");
    expect_text(reading, 1, "valid_until", "2027-02-01");
    expect_number(reading, 1, "lead_months", 3);
    expect_contains(text_at(reading, 1, "terms"), "not new");
}

Test(parts_lists, a_shared_line_delays_every_system) {
    g_autoptr(Reading) reading = read_text("Description,Qty,Unit price,Amount,Lead time\n"
                                           "Server 8x H100 SXM,1,$240000,$240000,2 weeks\n"
                                           "Server 4x L40S,1,$50000,$50000,20 weeks\n"
                                           "Switch,1,$9000,$9000,8 weeks\nTotal,,,$299000,\n");
    expect_offers(reading, 2);
    expect_number(reading, 0, "lead_months", 2);
    expect_number(reading, 1, "lead_months", 5);
}

Test(parts_lists, figures_name_the_columns_in_any_language) {
    g_autoptr(Reading) reading =
        read_text("序号,名称,规格,数量,单价（元）,总价（元）\n1,服务器,8×H20,4,1100000,4400000\n"
                  "2,交换机,400G,2,100000,200000\n,合计,,,,4600000\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "currency", "CNY");
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 1100000);
    expect_number(reading, 0, "capex.400g", 50000);
    g_autoptr(Reading) taxed = read_text("品名,数量,単価,金額\nH100 x8,2,40000000円,80000000円\n消費税,,,8000000円\n"
                                         "合計,,,88000000円\n");
    expect_doubt(taxed, 0, "may be a tax");
    g_autoptr(Reading) summed = read_text("Osa;Hinta\nRTX 4090;1900 €\nEmolevy;400 €\nMuisti;300 €\nKotelo;150 €\n"
                                          "Yhteensä;2750 €\n");
    expect_offers(summed, 1);
    expect_sound(summed);
    expect_absent(summed, 0, "capex.yhteensa");
    expect_number(summed, 0, "capex.muisti", 300);
}

Test(parts_lists, figures_alone_make_no_purchase_of_rents_or_results) {
    const char *texts[] = {"名称,数量,单价（元/月）,总价（元）\n8×H20,4,60000,240000\n",
                           "Laite,Erä,Pituus,Merkit\nH100,8,4096,32768\nA100,4,4096,16384\n"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Reading) reading = read_text(texts[i]);
        expect_offers(reading, 0);
    }
}

Test(parts_lists, a_description_may_count_the_machines) {
    const struct {
        const char *item;
        double server, gpus;
    } cases[] = {{"2x NVIDIA DGX H100", 300000, 8},
                 {"3 GPU servers (8x H100 each)", 200000, 8},
                 {"8 GPU server with B200", 600000, 8},
                 {"8x B200 nodes", 600000, 8}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("Item,Cost\n%s,$600000\nSwitch,$6000\nTotal,$606000\n", cases[i].item);
        g_autoptr(Reading) reading = read_text(text);
        expect_offers(reading, 1);
        expect_number(reading, 0, "capex.server", cases[i].server);
        expect_number(reading, 0, "gpus_per_unit", cases[i].gpus);
    }
}

Test(parts_lists, a_list_of_nodes_for_sale_gives_an_offer_for_each) {
    g_autoptr(Reading) reading =
        read_text("Name,Host,Cards fitted,Approximate cost\nSmall,64 cores; 256GB RAM,,$15000\n"
                  "Medium,64 cores; 512GB RAM,4x L40S,$55000\n"
                  "Large,96 cores; 2TB RAM,8x H200 SXM,$330000\n");
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 55000);
    expect_absent(reading, 0, "capex.small");
    expect_number(reading, 1, "gpus_per_unit", 8);
}

Test(parts_lists, what_would_misstate_the_cost_is_reported) {
    g_autoptr(Reading) budget = read_text("Item,Year 1,Year 2,Total\nServer 4x A100,$70000,$70000,$140000\n"
                                          "Total,$70000,$70000,$140000\n");
    expect_doubt(budget, 0, "several years");
    g_autoptr(Reading) gross = read_text("Description,Qty,Unit price,Amount\nServer 4x L40S,2,£60000,£120000\n"
                                         "Total (incl. 20% VAT),,,£120000\n");
    expect_doubt(gross, 0, "hold VAT");
    g_autoptr(Reading) licensed = read_text("Description,Qty,Unit price,Amount\nServer 4x L40S,2,$60000,$120000\n"
                                            "Scheduler licence 1 year,2,$900,$1800\n");
    expect_contains(messages_of(licensed), "it recurs");
}

Test(parts_lists, a_shop_after_a_price_is_no_multiplier) {
    g_autoptr(Reading) reading = read_text("Item,Price\nRTX 4090,$1800.00 B&H\nDrive,$100.00 M.2\nTotal,$1900.00\n");
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 1800);
}

Test(parts_lists, a_sheet_of_purchases_is_held_against_its_totals) {
    g_autoptr(Reading) reading = read_text("Vendor,GPU,GPUs/Node,Nodes,Condition,Unit Price (USD),Total (USD)\n"
                                           "Larkspur,H100 SXM,8,4,Refurbished,200000,800000\n"
                                           "Rack Works,H100 SXM,8,4,New,220000,895000\n");
    expect_offers(reading, 2);
    cr_expect_not(record_is_doubtful(record_at(reading, 0)));
    expect_contains(text_at(reading, 0, "terms"), "not new");
    expect_absent(reading, 1, "terms");
    expect_doubt(reading, 1, "come to 880,000");
}

Test(parts_lists, a_plain_total_under_each_table_parts_the_alternatives) {
    g_autoptr(Reading) reading = read_text("Item | Price\n-|-\nRTX 4090 | 1900\nBoard | 500\n\nTotal: 2400\n\n"
                                           "Item | Price\n-|-\nRTX 5090 | 2500\nBoard | 700\n\nTotal: 3200\n");
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 1, "capex.board", 700);
}

Test(parts_lists, a_spare_is_a_cost_and_a_total_is_in_its_columns_thousands) {
    g_autoptr(Reading) reading = read_text("Description,Qty,Unit price ($K),Total ($K)\nServer 8x H200,4,280,1120\n"
                                           "Spare H200 module,1,32,32\nTotal,,,1152\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.spare-h200-module", 8000);
}

Test(parts_lists, a_count_may_follow_the_name_in_brackets) {
    g_autoptr(Reading) reading = read_text("Item,Cost\nA100 80GB PCIe (4),$58000\nChassis,$14000\nTotal,$72000\n");
    expect_number(reading, 0, "gpus_per_unit", 4);
}

Test(parts_lists, a_dealer_is_the_seller_and_leaves_the_id_to_the_file) {
    g_autoptr(Reading) reading =
        read_text("Dealer: Larkspur\n\nModel,Qty,Unit price,Amount\n8x H200,2,$280000,$560000\n");
    expect_text(reading, 0, "provider", "Larkspur");
    expect_text(reading, 0, "named_after", "file");
}

Test(parts_lists, the_order_of_the_columns_does_not_matter) {
    g_autoptr(Reading) reading = read_text("总价（元）,单价（元）,数量,规格\n4400000,1100000,4,8×H20\n");
    expect_number(reading, 0, "capex.server", 1100000);
    g_autoptr(Reading) dealer = read_text("Total $,Unit $,Quantity,Config,Card\n$160000,$80000,2,8 GPUs,a100-40g\n");
    expect_number(dealer, 0, "gpus_per_unit", 8);
}
