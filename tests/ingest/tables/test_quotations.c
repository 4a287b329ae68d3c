/* Quotations and bills of materials in the layouts that sellers use. Every seller and price is made up. */
#include "seller.h"

Test(quotations, a_quotation_of_items_is_one_purchase) {
    g_autoptr(Reading) reading = read_text("Vendor: Rack Works,,,,\nItem,Description,Qty,Unit price,Total\n"
                                           "1,\"HGX H100 server, 8x NVIDIA H100 SXM\",4,\"$245,000\",\"$980,000\"\n"
                                           "2,Switch,2,\"$28,000\",\"$56,000\"\n3,Installation,1,$900,$900\n"
                                           "4,Discount,1,-$500,-$500\n,,,Subtotal,\"$1,036,400\"\n");
    cr_assert_eq(reading->records->len, 1, "%s", messages_of(reading));
    expect_text(reading, 0, "provider", "Rack Works");
    expect_text(reading, 0, "accelerator", "H100 SXM");
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 245000 - 500 / 4.0);
    expect_number(reading, 0, "capex.switch", 14000);
    expect_number(reading, 0, "setup.installation", 900);
    expect_sound(reading);
}

Test(quotations, a_quotation_has_one_currency_wherever_it_is_named) {
    const char *const named[][2] = {
        {"Description,Qty,Unit price,Currency\n8x H100 SXM,4,245000,EUR\nSwitch,2,28000,EUR\n", "EUR"},
        {"All prices in EUR\nDescription,Qty,Unit price\n8x H100 SXM,4,245000\n", "EUR"},
        {"Description,Qty,Unit price\n8x H100 SXM,4,245000\nSwitch,2,€28000\n", "EUR"},
        {"Currency: €\nDescription,Qty,Unit price\n8x H100 SXM,4,€245000\n", "EUR"},
        {"Currency: CNY\nDescription,Qty,Unit price\n8x H100 SXM,4,¥1900000\n", "CNY"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(named); i++) {
        g_autoptr(Reading) reading = read_text(named[i][0]);
        cr_expect_str_eq(messages_of(reading), "", "%s%s", named[i][0], messages_of(reading));
        expect_text(reading, 0, "currency", named[i][1]);
    }
    g_autoptr(Reading) mixed = read_text("Description,Qty,Unit price\n8x H100 SXM,4,€245000\nSwitch,2,£28000\n");
    cr_expect_eq(mixed->problems->len, 1);
    expect_contains(messages_of(mixed), "both EUR and GBP");
}

Test(quotations, a_quotations_column_of_discounts_comes_off_list_prices) {
    g_autoptr(Reading) list =
        read_text("Description,Qty,List price,Discount\n8x H100 SXM,4,245000,20%\nSwitch,2,28000,10%\n");
    expect_number(list, 0, "capex.server", 196000);
    expect_number(list, 0, "capex.switch", 12600);
    g_autoptr(Reading) unsaid = read_text("Description,Qty,Unit price,Discount\n8x H100 SXM,4,245000,20%\n");
    expect_number(unsaid, 0, "capex.server", 245000);
    expect_contains(messages_of(unsaid), "columns: {\"Unit price\": list_price}");
}

Test(quotations, a_summary_then_shipping_groups_with_parts_for_all_the_units) {
    const char *text = "Your quote is ready.\n"
                       "Quote No.      3000170000001.2        Sales Rep    Pat Example\n"
                       "Total          $1,183,490.00          Phone        (800) 555-0100\n"
                       "Quoted On      Jan. 5, 2027\n"
                       "Expires by     Feb. 4, 2027\n"
                       "Product                          Unit Price     Quantity         Subtotal\n"
                       "RackLine X9680                  $265,000.00            4    $1,060,000.00\n"
                       "RackSwitch Z9                    $34,000.00            1       $34,000.00\n"
                       "                                                Subtotal:   $1,094,000.00\n"
                       "                                                Shipping:       $1,970.00\n"
                       "                                      Non-Taxable Amount:       $1,970.00\n"
                       "                                          Taxable Amount:   $1,094,000.00\n"
                       "                                           Estimated Tax:      $87,520.00\n"
                       "                                                   Total:   $1,183,490.00\n"
                       "Shipping Group Details\n"
                       "Description                              SKU         Unit Price   Quantity        Subtotal\n"
                       "RackLine X9680                                      $265,000.00          4   $1,060,000.00\n"
                       "Estimated delivery if purchased today: Mar. 20, 2027\n"
                       "X9680 6U chassis                         321-AAAA             -          4               -\n"
                       "NVIDIA HGX H200 8-GPU SXM 141GB 700W     490-BBBB             -          4               -\n"
                       "H200 GPU power cable kit                 470-CCCC             -         32               -\n"
                       "64GB RDIMM                               370-DDDD             -        128               -\n"
                       "RackSwitch Z9                                        $34,000.00          1      $34,000.00\n"
                       "64-port chassis                          210-EEEE             -          1               -\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "accelerator", "H200 SXM");
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 265000);
    expect_number(reading, 0, "capex.rackswitch-z9", 8500);
    expect_number(reading, 0, "setup.shipping", 1970);
    expect_number(reading, 0, "sales_tax", 0.08);
    expect_text(reading, 0, "quote", "3000170000001.2");
    expect_text(reading, 0, "valid_until", "2027-02-04");
    expect_number(reading, 0, "lead_months", 3);
}

Test(quotations, priced_components_make_a_system_with_their_chassis) {
    const char *text =
        "Line,Product #,Product Description,Qty,Unit List Price,Disc %,Unit Net Price,Extended List Price,Extended Net "
        "Price\n"
        "100,P100-B21,ProLine DL380a 4 Double Wide Configure-to-order Server,3,10000,40,6000,30000,18000\n"
        "101,P200-B21,48-core 350W Processor for ProLine,6,8000,40,4800,48000,28800\n"
        "102,P200-B21 0D1,Factory Integrated,6,0,0,0,0,0\n"
        "103,R300C,NVIDIA H100 NVL 94GB PCIe Accelerator,12,60000,50,30000,720000,360000\n"
        "104,P400-B21,H100 NVLink Bridge Kit,18,1000,40,600,18000,10800\n"
        ",,Grand Total,,,,,816000,417600\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 4);
    expect_number(reading, 0, "capex.server", 126000);
    expect_number(reading, 0, "capex.48-core-350w-processor-for-proline", 9600);
    expect_number(reading, 0, "capex.h100-nvlink-bridge-kit", 3600);
}

Test(quotations, labels_may_stand_over_their_values) {
    const char *text = "QUOTE CONFIRMATION\n"
                       "QUOTE #      QUOTE DATE     QUOTE REFERENCE     CUSTOMER #     GRAND TOTAL\n"
                       "PQRS123      1/14/2027      AI SERVERS          0012345        $545,400.00\n"
                       "QUOTE DETAILS\n"
                       "ITEM                                     QTY     STOCK#      UNIT PRICE     EXT. PRICE\n"
                       "Larkspur GPU SuperServer 821               2     7712345    $252,000.00    $504,000.00\n"
                       "Mfg. Part#: SYS-821-OTO-17\n"
                       "Includes (8) NVIDIA H100 SXM5 80GB\n"
                       "                                                            SUBTOTAL       $504,000.00\n"
                       "                                                            SHIPPING         $1,080.00\n"
                       "                                                            SALES TAX       $40,320.00\n"
                       "                                                            GRAND TOTAL    $545,400.00\n"
                       "This quote is valid for thirty (30) days.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 252000);
    expect_text(reading, 0, "quote", "PQRS123");
    expect_text(reading, 0, "valid_until", "2027-02-13");
    expect_number(reading, 0, "setup.shipping", 1080);
}

Test(quotations, a_wrapped_heading_and_a_discount_below_the_subtotal) {
    const char *text = "                                                  Unit         Extended\n"
                       "Description                             Qty       Price           Price\n"
                       "Hyperplane 8, dual 64-core                2   $ 281,000.00   $ 562,000.00\n"
                       "  GPUs: 8x H200 SXM5 141GB\n"
                       "  Supports up to 4 TB of memory\n"
                       "                                              Subtotal       $ 562,000.00\n"
                       "                                Academic discount (5%)        $ 28,100.00\n"
                       "                                                 Total       $ 533,900.00\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 266950);
}

Test(quotations, a_discount_that_the_prices_already_allow_for_is_not_taken_twice) {
    const char *text = "Description,Qty,List price,Your price,Amount\n"
                       "\"Server, 8x H100 SXM\",2,\"$300,000\",\"$240,000\",\"$480,000\"\n"
                       "Total discount,,,,\"$120,000\"\n"
                       "Total,,,,\"$480,000\"\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 240000);
}

Test(quotations, the_total_settles_what_the_headings_leave_open) {
    const char *text = "Description,Qty,Unit price,Discount\n"
                       "\"Server, 8x H100 SXM\",4,250000,20%\n"
                       "Total,,\"$800,000\",\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 200000);
    g_autoptr(Reading) whole =
        read_text("Item,Qty,Price\n8x H100 SXM server,4,1000000\nSwitch,2,60000\nTotal,,1060000\n");
    expect_sound(whole);
    expect_number(whole, 0, "capex.server", 250000);
}

Test(quotations, a_bundle_is_not_counted_with_its_priced_components) {
    const char *text = "Part,Description,Qty,Unit price,Amount\n"
                       "B-1,AI node bundle,2,130000,260000\n"
                       "C-1,4U chassis,2,10000,20000\n"
                       "G-1,NVIDIA H100 PCIe 80GB,8,30000,240000\n"
                       "S-1,Switch,1,20000,20000\n"
                       ",Total,,,280000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 4);
    expect_number(reading, 0, "capex.server", 130000);
    expect_number(reading, 0, "capex.switch", 10000);
}

Test(quotations, alternatives_each_tie_to_their_own_total) {
    const char *text = "Option A\n"
                       "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x H100 SXM\",4,240000,960000\n"
                       "Switch,1,32000,32000\n"
                       "Total for option A,,,992000\n"
                       "Option B\n"
                       "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x B200\",2,400000,800000\n"
                       "Switch,1,32000,32000\n"
                       "Total for option B,,,832000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 0, "capex.switch", 8000);
    expect_number(reading, 1, "capex.server", 400000);
    expect_number(reading, 1, "capex.switch", 16000);
}

Test(quotations, several_systems_keep_their_own_lines_and_share_the_rest) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Training server, 8x H200 SXM\",3,300000,900000\n"
                       "Three-year on-site cover,3,9000,27000\n"
                       "\"Inference server, 4x L40S\",2,50000,100000\n"
                       "Three-year on-site cover,2,2000,4000\n"
                       "InfiniBand switch,1,30000,30000\n"
                       "Cluster manager,2,1500,3000\n"
                       "Freight,,,5000\n"
                       "Total,,,1069000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 2);
    expect_sound(reading);
    expect_number(reading, 0, "capex.three-year-on-site-cover", 9000);
    expect_number(reading, 0, "capex.infiniband-switch", 9000);
    expect_number(reading, 0, "setup.freight", 4500);
    expect_number(reading, 1, "gpus_per_unit", 4);
    expect_number(reading, 1, "capex.three-year-on-site-cover", 2000);
    expect_number(reading, 1, "capex.infiniband-switch", 1500);
    expect_number(reading, 1, "setup.freight", 500);
    expect_number(reading, 1, "capex.cluster-manager", 150);
}

Test(quotations, options_after_the_total_are_not_added) {
    const char *text = "Qty   Description                                  Unit Price   Extended Price\n"
                       "1     Deep learning appliance with H200 SXM          $289,000         $289,000\n"
                       "      Eight H200 SXM 141GB GPU accelerators\n"
                       "      Total                                                           $289,000\n"
                       "      The following items are not included in the total:\n"
                       "1     Upgrade to 8x B200                              $90,000          $90,000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 289000);
    expect_absent(reading, 0, "capex.upgrade-to-8x-b200");
}

Test(quotations, a_priced_line_after_the_total_is_a_doubt) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x H100 SXM\",1,240000,240000\n"
                       "Total,,,240000\n"
                       "Rack cabinet,1,4000,4000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_doubt(reading, 0, "'Rack cabinet', for 4,000, ties to nothing");
}

Test(quotations, a_total_that_does_not_tie_is_a_doubt_that_the_briefing_can_settle) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x H100 SXM\",2,240000,480000\n"
                       "Total,,,512000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "The lines come to 480,000, but the total is printed as 512,000");
    expect_contains(messages_of(reading), "{path: \"sheet.txt\", defaults: {doubtful: no}}");
    g_autoptr(Reading) checked = read_with(text, "defaults.doubtful", value_text("no"));
    expect_offers(checked, 1);
    expect_sound(checked);
}

Test(quotations, a_line_that_does_not_tie_is_a_doubt_that_the_briefing_can_settle) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x H100 SXM\",2,240000,440000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "columns: {\"Unit price\": ignore}");
    g_autoptr(Reading) settled = read_with(text, "columns.Unit price", value_text("ignore"));
    expect_sound(settled);
    expect_number(settled, 0, "capex.server", 220000);
}

Test(quotations, a_server_whose_gpus_are_not_counted_is_a_doubt) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "HGX H100 server,2,240000,480000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "defaults: {gpus_per_unit: COUNT}");
    g_autoptr(Reading) settled = read_with(text, "defaults.gpus_per_unit", value_number(8));
    expect_sound(settled);
    expect_number(settled, 0, "gpus_per_unit", 8);
}

Test(quotations, a_price_out_of_reach_is_a_doubt) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Server, 1x H100 SXM\",2,\"$240,000\",\"$480,000\"\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "out of reach");
    g_autoptr(Reading) odd = read_text("Description,Qty,Unit price\nServer with 9x H100 SXM,1,240000\n");
    expect_doubt(odd, 0, "no such system is made");
}

Test(quotations, mixed_gpus_in_one_system_are_a_doubt) {
    const char *text = "Qty   Description                      Price Each      Amount\n"
                       "1     R380 server                        60000.00    60000.00\n"
                       "      GPU 1: NVIDIA A100 PCIe 80GB\n"
                       "      GPU 2: NVIDIA L40S\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "names both A100 PCIe 80GB and L40S");
}

Test(quotations, value_added_tax_is_no_part_of_the_cost) {
    const char *text = "Pos.;Bezeichnung;Menge;Einzelpreis;Gesamtpreis\n"
                       "1;GPU-Server mit 8x NVIDIA H200 SXM;2 Stk.;229.500,00 €;459.000,00 €\n"
                       "2;Versand;1;1.200,00 €;1.200,00 €\n"
                       ";Summe netto;;;460.200,00 €\n"
                       ";zzgl. 19 % MwSt.;;;87.438,00 €\n"
                       ";Gesamtbetrag;;;547.638,00 €\n"
                       "Gültig bis: 15.02.2027;;;;\n"
                       "Lieferzeit: 6-8 Wochen;;;;\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 229500);
    expect_number(reading, 0, "setup.versand", 1200);
    expect_text(reading, 0, "currency", "EUR");
    expect_absent(reading, 0, "sales_tax");
    expect_text(reading, 0, "valid_until", "2027-02-15");
    expect_number(reading, 0, "lead_months", 2);
    expect_contains(messages_of(reading), "taken to be recoverable");
}

Test(quotations, a_monthly_line_is_a_running_cost_and_one_for_a_term_is_left_out) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "\"Server, 8x H100 SXM\",2,240000,480000\n"
                       "Remote hands (per month),1,900,900\n"
                       "On-site cover,2 for 12 mo(s),9800,19600\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "opex_per_month.remote-hands-per-month", 450);
    expect_absent(reading, 0, "capex.on-site-cover");
    expect_contains(messages_of(reading), "it recurs");
}

Test(quotations, a_bill_with_no_quantities_is_read_if_it_has_a_total) {
    const char *text = "| Component | Cost |\n"
                       "|---|---|\n"
                       "| Server with 4x L40S | $52,000 |\n"
                       "| Rails | $200 |\n"
                       "| **Total** | **$52,200** |\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 4);
    expect_number(reading, 0, "capex.server", 52000);
    expect_number(reading, 0, "capex.rails", 200);
}

Test(quotations, other_goods_are_no_offer) {
    const char *text = "Description,Qty,Unit price,Amount\n"
                       "UCS B200 M5 blade server,2,9000,18000\n"
                       "Support for DGX H100,1,30000,30000\n"
                       "Server for up to 8x H100,1,14000,14000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 0);
    expect_contains(messages_of(reading), "none of those in its total is a GPU");
}

Test(quotations, a_stray_separator_is_a_problem) {
    const char *text = "Description,Qty,Unit price\n"
                       "8x H100 SXM,4,245000\n"
                       "Switch,2,28,000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_contains(messages_of(reading), "probably holds the separator");
}

Test(quotations, a_count_in_any_wording) {
    const struct {
        const char *text;
        double count;
    } lines[] = {
        {"Server with eight NVIDIA H100 SXM", 8},
        {"(4) NVIDIA H100 SXM5 server", 4},
        {"H100 SXM x8 server", 8},
        {"8 x NVIDIA® H200 node", 8},
        {"Quad H100 NVL server", 4},
        {"HGX H100 4-GPU server", 4},
        {"NVIDIA DGX B200 system with 3 years of support", 8},
        {"8*H100 server", 8},
        {"Server with 2 NVIDIA H200 NVL", 2},
        {"4U server (4x RTX 6000 Ada)", 4},
        {"8x Gaudi 3 server", 8},
        {"GB200 NVL72 rack", 72},
        {"2x EPYC 9654 + 8x MI300X server", 8},
        {"Dual Xeon 8480 server + 8x H100 PCIe x16", 8},
    };
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text =
            g_strdup_printf("Description,Qty,Unit price\n%s,1,%.0f\n", lines[i].text, 35000 * lines[i].count);
        g_autoptr(Reading) reading = read_text(text);
        expect_offers(reading, 1);
        cr_expect_eq(record_number(record_at(reading, 0), "gpus_per_unit", 0), lines[i].count, "%s", lines[i].text);
    }
}

Test(quotations, a_term_in_any_wording) {
    const char *const terms[][3] = {
        {"Valid until: 8 February 2027", "valid_until", "2027-02-08"},
        {"Expiration Date: 02/28/2027", "valid_until", "2027-02-28"},
        {"This quotation expires on March 1, 2027.", "valid_until", "2027-03-01"},
        {"Prices are good for 2 weeks.", "valid_until", "2027-01-23"},
        {"Validity: 45 days", "valid_until", "2027-02-23"},
        {"Lead time: 16 weeks", "lead_months", "4"},
        {"Delivery: 8 to 10 weeks ARO", "lead_months", "3"},
        {"Ships in 20 business days.", "lead_months", "1"},
        {"Payment terms: 50% deposit with order", "deposit", "0.5"},
        {"30% due upon signing and the rest on delivery.", "deposit", "0.3"},
        {"A deposit of 25% is required.", "deposit", "0.25"},
        {"All prices are in Canadian dollars.", "currency", "CAD"},
        {"Quotation No: Q-2027/14", "quote", "Q-2027/14"},
    };
    for (guint i = 0; i < 2 * G_N_ELEMENTS(terms); i++) {
        const char *const *term = terms[i / 2];
        g_autofree char *text = g_strdup_printf("Date: 9 January 2027\n%s\nDescription            Qty   Unit "
                                                "price\nServer, 8x H100 SXM      2     $240,000\n%s\n",
                                                i % 2 ? "" : term[0], i % 2 ? term[0] : "");
        g_autoptr(Reading) reading = read_text(text);
        const Fact *fact = record_fact(record_at(reading, 0), term[1]);
        cr_expect(fact && (fact->value.text ? g_str_equal(fact->value.text, term[2])
                                            : fact->value.number == g_ascii_strtod(term[2], NULL)),
                  "%s", term[0]);
        expect_sound(reading);
    }
}

Test(quotations, a_term_that_cannot_be_read_is_a_doubt) {
    const char *text = "Valid until: 03/04/2027\n"
                       "Deposit: $50,000\n"
                       "Description            Qty   Unit price\n"
                       "Server, 8x H100 SXM      2     $240,000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "defaults: {valid_until: YYYY-MM-DD}");
    expect_contains(messages_of(reading), "defaults: {deposit: PERCENT}");
    expect_absent(reading, 0, "valid_until");
}

Test(quotations, a_pdf_whose_cells_are_centred_and_whose_figures_are_far_from_their_headings) {
    g_autoptr(Reading) reading = read_pdf((Printed[]){{40, 760, 12, "Larkspur Systems"},
                                                      {400, 760, 12, "QUOTATION"},
                                                      {40, 700, 9, "Description"},
                                                      {250, 700, 9, "Qty"},
                                                      {310, 700, 9, "Price"},
                                                      {420, 700, 9, "Amount"},
                                                      {40, 670, 9, "Storage shelf"},
                                                      {295, 670, 9, "2"},
                                                      {365, 670, 9, "$20,000.00"},
                                                      {490, 670, 9, "$40,000.00"},
                                                      {40, 640, 9, "GPU server with 8x H100 SXM,"},
                                                      {295, 634, 9, "4"},
                                                      {360, 634, 9, "$240,000.00"},
                                                      {485, 634, 9, "$960,000.00"},
                                                      {40, 628, 9, "2 TB of memory"},
                                                      {360, 590, 9, "Total"},
                                                      {478, 590, 9, "$1,000,000.00"},
                                                      {0}});
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "provider", "Larkspur Systems");
    expect_number(reading, 0, "capex.server", 240000);
    expect_number(reading, 0, "capex.storage-shelf", 10000);
}

Test(quotations, small_print_gives_no_terms) {
    g_autoptr(Reading) reading =
        read_text("Customer Name: Example Univ                     Bid Request No. BRPNS0012\n"
                  "Created On: 12-Jan-2027                         Price Valid Until: 11-Feb-2027\n"
                  "Currency: USD\n"
                  "Part Number     Description                                   Qty     Unit Price     Total\n"
                  "7DHACTO1WW      Server : RackLine SR680a V3 - 3yr Warranty   2     268,400.00     536,800.00\n"
                  "C1EL            RackLine SR680a V3 for H200 GPUs Base        2\n"
                  "C1HM            RackLine NVIDIA HGX H200 141GB 700W 8-GPU Board   2\n"
                  "BNFC            RackLine 96GB RDIMM                          64\n"
                  "5WS7C00001      Premier 3Yr NBD Resp SR680a V3                  2       9,100.00      18,200.00\n"
                  "                                                        Grand Total   USD 555,000.00\n"
                  "A 20% restocking fee applies on order cancellation.\n"
                  "Warranty is valid for 10 days after delivery for DOA.\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_absent(reading, 0, "deposit");
    expect_text(reading, 0, "valid_until", "2027-02-11");
    expect_number(reading, 0, "gpus_per_unit", 8);
}

Test(quotations, of_two_quantities_that_of_the_whole_order_is_priced) {
    g_autoptr(Reading) reading = read_text(
        "Line   Item                 Description                                 Qty Per   Total Qty    Unit Price     "
        "Ext. Price\n"
        "1      SYS-821GE-TNHR-OTO   8U GPU SuperServer                                1           4   $238,500.00    "
        "$954,000.00\n"
        "       SYS-821GE-TNHR       X13DEG-OAD, CSE-GP801TS                           1           4\n"
        "       GPU-NVHGX-H100-881   HGX GPU Baseboard, 8 H100 80GB SXM5               1           4\n"
        "       MEM-DR564L           64GB DDR5-4800                                   32         128\n"
        "                                                                                  Total:     $954,000.00\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "capex.server", 238500);
}

Test(quotations, a_rebate_in_brackets_is_netted) {
    g_autoptr(Reading) reading =
        read_text("Quote 184512       Date 01/15/2027\n"
                  " #   Description                                     Qty     Price/Unit     Line Total\n"
                  " 1   Larkspur 4U Server                                2     $98,200.00    $196,400.00\n"
                  "     2x AMD EPYC 9554 64-core\n"
                  "     8x NVIDIA RTX PRO 6000 Blackwell Server Edition 96GB\n"
                  "     2x 1.92TB NVMe\n"
                  " 2   NVIDIA Educational Rebate                        16       ($500.00)    ($8,000.00)\n"
                  "     Subtotal    $188,400.00\n"
                  "     Est. Freight     TBD\n"
                  "     TOTAL (USD)      $188,400.00\n"
                  "Payment Terms: 50% upon PO, 50% Net 30\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 94200);
    expect_number(reading, 0, "deposit", 0.5);
    expect_number(reading, 0, "gpus_per_unit", 8);
}

Test(quotations, tax_in_columns_of_its_own_is_no_part_of_the_price) {
    g_autoptr(Reading) reading =
        read_text("Sl No,Description of Goods,HSN,Qty,Rate,Taxable Value,GST %,GST Amount,Total\n"
                  "1,GPU Server with 4 x NVIDIA L40S 48GB,8471,2 "
                  "Nos,\"₹42,00,000.00\",\"₹84,00,000.00\",18%,\"₹15,12,000.00\",\"₹99,12,000.00\"\n"
                  "2,Rack 42U,8473,1 Nos,\"₹90,000.00\",\"₹90,000.00\",18%,\"₹16,200.00\",\"₹1,06,200.00\"\n"
                  ",Total,,,,\"₹84,90,000.00\",,\"₹15,28,200.00\",\"₹1,00,18,200.00\"\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "capex.server", 4200000);
    expect_text(reading, 0, "currency", "INR");
}
