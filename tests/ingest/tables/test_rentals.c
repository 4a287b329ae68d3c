/* Order forms and letters. Every seller and price is made up. */
#include "seller.h"

Test(rentals, only_the_amount_says_that_it_is_monthly) {
    const char *text = "Description,Qty,Unit price,Monthly total\n"
                       "\"Dedicated node, 8x H100 SXM\",16,\"$12,848.00\",\"$205,568.00\"\n"
                       "Shared storage 100 TB,1,\"$6,000.00\",\"$6,000.00\"\n"
                       "Onboarding (one-time),1,\"$5,000.00\",\"$5,000.00\"\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.2);
    expect_text(reading, 0, "per", "unit-month");
    expect_text(reading, 0, "kind", "on-demand");
    expect_absent(reading, 0, "capex.server");
    expect_number(reading, 0, "fixed_per_month.shared-storage-100-tb", 6000);
    expect_number(reading, 0, "setup.onboarding-one-time", 5000);
}

Test(rentals, arithmetic_shows_that_a_price_is_hourly) {
    const char *text = "Fernhill Cloud - Order Form\n"
                       "Initial Term: Thirty-six (36) months\n"
                       "Prepayment: 15%\n"
                       "Service                       Quantity      Rate      Monthly Fee\n"
                       "NVIDIA H200 SXM reserved           256     $2.40      $448,512.00\n"
                       "Total monthly fees                                    $448,512.00\n"
                       "Total contract value                               $16,146,432.00\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.4);
    expect_text(reading, 0, "per", "gpu-hour");
    expect_text(reading, 0, "kind", "reserved");
    expect_number(reading, 0, "term_months", 36);
    expect_number(reading, 0, "prepay", 0.15);
    expect_text(reading, 0, "provider", "Fernhill Cloud");
}

Test(rentals, an_amount_for_the_whole_term_less_a_discount) {
    const char *text = "Product,Nodes,Price per node-hour,Term (months),Total\n"
                       "8x B200 instance,4,$32.00,12,\"$1,121,280.00\"\n"
                       "Discount,,,,\"-$112,128.00\"\n"
                       "Total,,,,\"$1,009,152.00\"\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 3.6);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "term_months", 12);
}

Test(rentals, a_ramp_is_one_offer_at_its_mean_price) {
    const char *text = "Order Form\n"
                       "Term: 12 months\n"
                       "GPU type    GPUs   Start        End          Price per GPU-hour   Monthly fee\n"
                       "H100 SXM     100   2027-02-01   2027-04-30                $2.40      $175,200\n"
                       "H100 SXM     300   2027-05-01   2028-01-31                $2.00      $438,000\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", (100 * 3 * 2.4 + 300 * 9 * 2) / (100 * 3 + 300 * 9));
    expect_number(reading, 0, "term_months", 12);
    expect_contains(text_at(reading, 0, "terms"), "100 from 2027-02-01 and 300 from 2027-05-01");
}

Test(rentals, a_reservation_with_no_term_is_a_doubt) {
    const char *text = "Description,Qty,Unit price,Monthly total\n"
                       "\"Reserved node, 8x H100 SXM\",2,\"$12,848.00\",\"$25,696.00\"\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_doubt(reading, 0, "defaults: {term_months: MONTHS}");
    g_autoptr(Reading) settled = read_with(text, "defaults.term_months", value_number(12));
    expect_sound(settled);
    expect_text(settled, 0, "kind", "reserved");
}

Test(rentals, terms_above_a_sheet_hold_for_its_rows) {
    const char *text = "Term: 24 months,\n"
                       "Valid until: 2027-03-01,\n"
                       "GPU,Price per GPU-hour\n"
                       "H100 SXM,2.05\n"
                       "H200 SXM,2.60\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 2);
    expect_text(reading, 1, "kind", "reserved");
    expect_number(reading, 1, "term_months", 24);
    expect_text(reading, 1, "valid_until", "2027-03-01");
}

Test(rentals, an_offer_on_each_bullet) {
    const char *text = "From: Nimbus sales <sales@nimbusgpu.example>\n"
                       "Subject: Pricing\n"
                       "Date: Tue, 12 Jan 2027 09:14:02 -0800\n"
                       "\n"
                       "Pricing for 128x H100 SXM (16 nodes), us-east:\n"
                       "- 1-year reserved: $2.10/GPU/hr, 20% prepaid\n"
                       "- 3-year reserved: $1.65/GPU/hr\n"
                       "- On-demand: $2.99/GPU/hr\n"
                       "- Spot: $1.35/GPU/hr\n"
                       "Storage is $0.07/GB-month. Pricing valid through Feb 15, 2027.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 3);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.1);
    expect_number(reading, 0, "term_months", 12);
    expect_number(reading, 0, "prepay", 0.2);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_text(reading, 0, "provider", "Nimbus");
    expect_number(reading, 1, "price_per_gpu_hour", 1.65);
    expect_number(reading, 1, "term_months", 36);
    expect_absent(reading, 1, "prepay");
    expect_text(reading, 1, "valid_until", "2027-02-15");
    expect_text(reading, 2, "kind", "on-demand");
}

Test(rentals, offers_in_wrapped_sentences_above_an_earlier_mail) {
    const char *text = "From: Nimbus sales <sales@nimbusgpu.example>\n"
                       "Subject: Pricing\n"
                       "Date: Tue, 12 Jan 2027 09:14:02 -0800\n"
                       "\n"
                       "I spoke to finance, and for the H200 cluster we can now do $2.45 per\n"
                       "GPU-hour on a 12-month term, or $2.20 per GPU-hour for 24 months with\n"
                       "25% upfront. B200 nodes (8 GPUs each) are $30.40 per node-hour ($3.80/GPU/hr)\n"
                       "on a 2-year commit. The offer is good for 10 days.\n"
                       "\n"
                       "On Mon, 4 Jan 2027, Nimbus sales wrote:\n"
                       "> H200 is $2.80/GPU/hr for 12 months.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 3);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.45);
    expect_number(reading, 0, "term_months", 12);
    expect_absent(reading, 0, "prepay");
    expect_number(reading, 1, "price_per_gpu_hour", 2.2);
    expect_number(reading, 1, "term_months", 24);
    expect_number(reading, 1, "prepay", 0.25);
    expect_text(reading, 2, "accelerator", "B200");
    expect_number(reading, 2, "price_per_gpu_hour", 3.8);
    expect_number(reading, 2, "term_months", 24);
    expect_text(reading, 2, "valid_until", "2027-01-22");
}

Test(rentals, a_purchase_in_a_letter) {
    const char *text = "From: Nimbus sales <sales@nimbusgpu.example>\n"
                       "Subject: Pricing\n"
                       "Date: Tue, 12 Jan 2027 09:14:02 -0800\n"
                       "\n"
                       "We can supply the 8x H200 SXM server at $268,000 per server, down from $290,000 each.\n"
                       "Lead time is 10 weeks.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "kind", "buy");
    expect_number(reading, 0, "capex.server", 268000);
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "lead_months", 3);
}

Test(rentals, a_fee_in_a_letter_that_no_offer_takes_in_is_a_doubt) {
    const char *text = "From: Nimbus sales <sales@nimbusgpu.example>\n"
                       "Subject: Pricing\n"
                       "Date: Tue, 12 Jan 2027 09:14:02 -0800\n"
                       "\n"
                       "H100 SXM is $2.10/GPU/hr on a 1-year term.\n"
                       "There is a one-time setup fee of $15,000.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_doubt(reading, 0, "defaults: {setup: AMOUNT}");
    g_autoptr(Reading) settled = read_with(text, "defaults.setup", value_number(15000));
    expect_sound(settled);
    expect_number(settled, 0, "setup", 15000);
}

Test(rentals, an_order_form_of_labels) {
    const char *text = "Fernhill Cloud Order Form\n"
                       "Hardware: NVIDIA H100 SXM, 8 GPUs per node\n"
                       "Committed term: 18 months\n"
                       "Rate: EUR 10,200 per node per month\n"
                       "Upfront payment: 10%\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price", 10200);
    expect_text(reading, 0, "per", "unit-month");
    expect_number(reading, 0, "gpus_per_unit", 8);
    expect_number(reading, 0, "term_months", 18);
    expect_number(reading, 0, "prepay", 0.1);
    expect_text(reading, 0, "currency", "EUR");
}

Test(rentals, prices_in_other_prose_are_not_offers) {
    const char *text = "Notes on the market\n"
                       "An H100 was about $2.10/GPU/hr last year, and people say that it is now $1.90/GPU/hr.\n";
    g_autoptr(Reading) reading = read_text(text);
    expect_offers(reading, 0);
}

Test(rentals, a_column_of_units_gives_each_line_its_period) {
    g_autoptr(Reading) reading =
        read_text("Order form,,,,\n"
                  "Service,Qty,Unit,Unit price,Amount\n"
                  "\"H200 SXM 8-GPU node, 12-month reservation\",8,node-month,\"$15,000\",\"$120,000\"\n"
                  "Object storage,200,TB-month,$20,\"$4,000\"\n"
                  "Total per month,,,,\"$124,000\"\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_text(reading, 0, "per", "unit-month");
    expect_number(reading, 0, "fixed_per_month.object-storage", 4000);
}

Test(rentals, a_row_with_a_monthly_fee_and_a_contract_value) {
    g_autoptr(Reading) reading = read_text(
        "ORDER FORM\n"
        "Provider: Fernhill Cloud, Inc.\n"
        "Commitment Term: 2 years\n"
        "Reserved Instances\n"
        "SKU                         Quantity (GPUs)    Hourly Rate per GPU    Monthly Fees    Total Contract Value\n"
        "NVIDIA HGX H100 (80GB)                  512                  $2.05     $766,208.00          $18,388,992.00\n"
        "Customer shall pay a prepayment equal to 15% of the Total Contract Value.\n");
    expect_offers(reading, 1);
    expect_sound(reading);
    expect_number(reading, 0, "price_per_gpu_hour", 2.05);
    expect_number(reading, 0, "prepay", 0.15);
}
