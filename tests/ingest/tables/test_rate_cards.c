/* Rate cards and pricing pages. All prices and sellers are made up. */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/recognise.h"
#include "ingest/tables/prices/gpu_name.h"
#include "ingest/tables/prices/tier.h"
#include "saved.h"

#define expect_rate(reading, index, want) expect_number(reading, index, "price_per_gpu_hour", want)

static guint count_doubts(const Reading *reading) {
    guint count = 0;
    for (guint i = 0; i < reading->records->len; i++)
        count += record_is_doubtful(reading->records->pdata[i]);
    return count;
}

static Reading *read_sound(const char *text, guint records) {
    Reading *reading = read_text(text);
    cr_assert_eq(reading->records->len, records, "%u records from %s%s", reading->records->len, text,
                 messages_of(reading));
    cr_expect_eq(count_doubts(reading) + reading->problems->len, 0, "%s", messages_of(reading));
    return reading;
}

/* `key` is "columns.HEADING" or "defaults.KEY". */
static Reading *read_stated(const char *text, const char *key, const char *value) {
    g_autoptr(Record) entry = record_new("input", place_line("briefing.yaml", 1), BASIS_STATED);
    record_set_text(entry, key, value, entry->place);
    Reading *reading = read_memory(text, strlen(text), "sheet.txt", &(ReadOptions){.warmup_steps = -1, .entry = entry});
    reading->options.entry = NULL;
    return reading;
}

static const char *evidence_of(const Reading *reading, EvidenceKind kind) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < reading->evidence->len; i++)
        if (g_array_index(reading->evidence, Evidence, i).kind == kind)
            g_string_append(all, g_array_index(reading->evidence, Evidence, i).text);
    return intern(all->str);
}

Test(rate_cards, tiers_are_told_by_their_words) {
    const struct {
        const char *text, *kind;
        double months;
    } cases[] = {{"12mo", "reserved", 12},
                 {"Three-year commitment", "reserved", 36},
                 {"on_demand", "on-demand", 0},
                 {"Pay as you go", "on-demand", 0},
                 {"No commitment", "on-demand", 0},
                 {"Low priority", "spot", 0},
                 {"Non-preemptible", "on-demand", 0},
                 {"1 yr savings plan", "reserved", 12},
                 {"Price per 1 month", NULL, 0},
                 {"1M tokens", NULL, 0}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        Tier tier = tier_of(cases[i].text);
        cr_expect(text_is(tier_name(tier), cases[i].kind) && tier.term_months == cases[i].months, "%s", cases[i].text);
    }
}

Test(rate_cards, gpus_are_named_and_counted_as_clouds_write_them) {
    const struct {
        const char *text, *name;
        guint count;
    } cases[] = {{"8x NVIDIA H100 SXM", "H100 SXM", 8},
                 {"gpu_4x_a6000", "a6000", 4},
                 {"A100:80GB:2", "A100 80GB", 2},
                 {"30xCPU, 120GB, 2xH100 (80GB)", "H100 (80GB)", 2},
                 {"BM.GPU.H100.8", "H100", 8},
                 {"H100x8", "H100", 8},
                 {"MI300X 192GB", "MI300X 192GB", 0},
                 {"L40S PCIe x16", "L40S PCIe", 0},
                 {"RTX 4090 x 2", "RTX 4090", 2},
                 {"t4g.small", NULL, 0},
                 {"2080 GB", NULL, 0}};
    g_autoptr(GpuNames) names = gpu_names_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        GpuName gpu = gpu_names_find(names, cases[i].text);
        cr_expect(text_is(gpu.name, cases[i].name) && gpu.count == cases[i].count, "%s gives %u of %s", cases[i].text,
                  gpu.count, gpu.name);
    }
}

Test(rate_cards, a_column_of_tiers_is_found_under_any_heading) {
    g_autoptr(Reading) reading =
        read_sound("gpu,sort,usd_per_gpu_hour\nH200,on_demand,4\nH200,36mo,2.5\nH200,preemptible,1.5\n", 3);
    expect_text(reading, 0, "kind", "on-demand");
    expect_text(reading, 1, "kind", "reserved");
    expect_number(reading, 1, "term_months", 36);
    expect_text(reading, 2, "kind", "spot");
}

Test(rate_cards, a_spot_price_never_becomes_on_demand) {
    const char *const cases[] = {"GPU,Spot price per hour\nH200,$1.50\n",
                                 "GPU,Interruptible,Price per hour\nH200,true,$1.50\n",
                                 "GPU,Price per hour\nH200 (spot),$1.50\n",
                                 "GPU,Commitment,Price per hour\nH200,Spot,$1.50\n",
                                 "GPU,Price per hour,Notes\nH200,$1.50,Spot\n",
                                 "GPU,Price per hour\nH200,$1.50 (spot)\n",
                                 "GPU,Price per hour\nSpot instances,\nH200,$1.50\n",
                                 ",Spot\nGPU,Price per hour\nH200,$1.50\n",
                                 "## Spot prices\n\n| GPU | Price per hour |\n|--|--|\n| H200 | $1.50 |\n"};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_sound(cases[i], 1);
        cr_expect_str_eq(text_at(reading, 0, "kind"), "spot", "%s", cases[i]);
    }
}

Test(rate_cards, each_kind_of_contract_across_gives_an_offer) {
    g_autoptr(Reading) reading = read_sound("GPU,On-demand,6 months,1 year,Spot,Linux reserved cost,Windows on-demand\n"
                                            "B200,$6.00,$5.00,$4.50,$2.00,$4.00,$7.00\n",
                                            4);
    expect_rate(reading, 0, 6);
    expect_number(reading, 1, "term_months", 6);
    expect_rate(reading, 2, 4.5);
    expect_text(reading, 3, "kind", "spot");
    expect_contains(evidence_of(reading, EVIDENCE_LEFT_OVER), "names no term");
}

Test(rate_cards, gpus_by_providers_in_either_direction) {
    g_autoptr(Reading) down = read_sound("GPU,North Cloud,CoreHill\nH200,$3.10/hr,-\nB200,$5.50/hr,$4.80/hr\n", 3);
    expect_text(down, 2, "provider", "CoreHill");
    expect_rate(down, 2, 4.8);
    g_autoptr(Reading) across = read_sound("Seller,H200,8x B200,Storage price\nNorth Cloud,$3.10,$44.00,$0.10\n", 2);
    expect_text(across, 1, "provider", "North Cloud");
    expect_text(across, 1, "accelerator", "B200");
    expect_rate(across, 1, 5.5);
}

Test(rate_cards, the_basis_is_decided_once_for_the_column) {
    g_autoptr(Reading) machines = read_sound("Hardware,Hourly price\n1x L4,$0.80\n4x L4,$3.60\n2x H200,$8.00\n", 3);
    expect_rate(machines, 1, 0.9);
    expect_rate(machines, 2, 4);
    g_autoptr(Reading) each = read_sound("Hardware,vCPUs,Hourly price\n1x H200,26,$3.60\n8x H200,208,$3.20\n", 2);
    expect_rate(each, 1, 3.2);
    cr_expect(record_fact(record_at(each, 1), "price")->inferred);
    g_autoptr(Reading) twins = read_sound("GPU,GPUs,On-demand,Per-GPU\nL4,4,3.60,0.90\n", 1);
    expect_rate(twins, 0, 0.9);
    expect_contains(evidence_of(twins, EVIDENCE_TIES), "'Per-GPU' ties with 'On-demand' in 1 of 1 rows");
}

Test(rate_cards, a_gpus_price_is_not_divided_among_a_machines_gpus) {
    g_autoptr(Reading) headed = read_sound("GPUs,CPU cores,GPU price per hour\n8x H100,112,$10.00\n", 1);
    expect_rate(headed, 0, 10);
    g_autoptr(Reading) unsure = read_text("GPU,GPUs,vCPUs,Price per hour\nH100,2,48,$6.00\n");
    cr_expect_eq(count_doubts(unsure), 1);
}

Test(rate_cards, a_count_is_found_under_any_heading_or_doubted) {
    g_autoptr(Reading) marked =
        read_sound("ID,N,Model,vCPUs,$/hr\n71,1x,RTX_4090,16,0.35\n72,4x,RTX_4090,64,1.20\n", 2);
    expect_rate(marked, 1, 0.3);
    const char *bare = "N,GPU,$/hr\n1,RTX 4090,0.35\n4,RTX 4090,1.20\n";
    g_autoptr(Reading) doubted = read_text(bare);
    expect_contains(messages_of(doubted), "columns: {\"N\": gpus}");
    g_autoptr(Reading) settled = read_stated(bare, "columns.N", "gpus");
    expect_rate(settled, 1, 0.3);
}

Test(rate_cards, a_pages_decoration_is_no_part_of_its_prices) {
    g_autoptr(Reading) reading = read_sound(
        "| GPU | On-demand | 1 year |\n|-|-|-|\n| B200<sup>New</sup> | ~~$7.00~~ $6.00/hr | $5.00/hr ~17% savings |\n",
        2);
    expect_text(reading, 0, "accelerator", "B200 (New)");
    expect_rate(reading, 0, 6);
    expect_rate(reading, 1, 5);
}

Test(rate_cards, dates_may_be_day_numbers_and_are_doubted_if_ambiguous) {
    g_autoptr(Reading) serial = read_sound("date,gpu,usd_hr\n46100,H200,2.0\n46110,H200,3.0\n", 1);
    expect_rate(serial, 0, 3);
    g_autoptr(Reading) unsure = read_text("date,gpu,usd_hr\n01/02/2026,H200,2.0\n02/01/2026,H200,3.0\n");
    cr_expect_eq(count_doubts(unsure), 2);
}

Test(rate_cards, rows_that_are_no_whole_gpu_give_no_offer) {
    g_autoptr(Reading) reading = read_sound("Hardware,vCPUs,OS,Hourly price\nCPU large,16,Linux,$0.30\n"
                                            "1/4 A100,4,Linux,$0.50\nL4,8,Windows,$1.20\nL4,8,Linux,$0.80\n"
                                            "B200,8,Linux,Contact us\nPublic IP,,,$0.01\n",
                                            1);
    expect_rate(reading, 0, 0.8);
    expect_contains(messages_of(reading), "Rows that name no GPU are left out: 2");
}

Test(rate_cards, an_export_of_instances_is_no_spec_sheet) {
    g_autoptr(Reading) reading = read_sound("Name,Instance Memory,GPUs,Linux On Demand cost,GPU memory(per gpu)\n"
                                            "Big,1800 GiB,8x H200,$40.0000 hourly,141GB\n",
                                            1);
    cr_expect_str_eq(record_at(reading, 0)->kind, "offer");
    expect_rate(reading, 0, 5);
}

Test(rate_cards, a_known_instance_type_names_and_counts_its_gpus) {
    g_autoptr(Reading) reading = read_sound("instance,price_usd\nml.p5.48xlarge,48.00\nm5.large,0.10\n", 1);
    expect_text(reading, 0, "accelerator", "h100-sxm");
    expect_rate(reading, 0, 6);
}

Test(rate_cards, the_memory_of_all_a_rows_gpus_is_not_taken_for_one) {
    g_autoptr(Reading) reading =
        read_sound("GPU,GPUs,GPU RAM,Price per hour\nA100,1,40,1.5\nA100,2,80,3\nA100,8,320,12\n", 3);
    expect_text(reading, 1, "accelerator", "A100 40GB");
    expect_text(reading, 2, "accelerator", "A100 40GB");
    expect_text(reading, 2, "printed_name", "A100");
}

Test(rate_cards, the_buyers_price_beats_the_list_price) {
    const char *const cases[] = {"GPU,List price per GPU-hour,Your price\nH200,$4.00,$3.00\n",
                                 "GPU,Your Price ($/hr),List Price ($/hr)\nH200,3,4\n",
                                 "GPU,MSRP per hour,Net price per hour\nH200,4,3\n"};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_sound(cases[i], 1);
        expect_rate(reading, 0, 3);
    }
}

Test(rate_cards, of_a_record_of_days_only_current_prices_stand) {
    g_autoptr(Reading) reading = read_sound("day,gpu,stock,usd_hr\n2026-01-01,L4,some,0.5\n2026-01-01,H200,few,2.0\n"
                                            "2026-02-01,H200,many,2.5\n2026-03-01,H200,none,2.7\n"
                                            "2026-04-01,H200,few,3.5\n2026-03-15,H200,few,2.2\n",
                                            1);
    expect_rate(reading, 0, 3.5);
}

Test(rate_cards, what_does_not_prove_out_is_doubtful_and_names_its_entry) {
    const char *const cases[][4] = {
        {"GPU,Band,Price per GPU-hour\nH200,gold,4\nH200,bronze,2\n", "columns: {\"Band\": ignore}", "columns.Band",
         "ignore"},
        {"GPU,GPUs,On-demand,Per-GPU\nL4,4,3.60,0.90\nL4,1,0.9,0.9\nL4,2,1.80,0.70\n", "columns: {\"Per-GPU\": ignore}",
         "columns.Per-GPU", "ignore"},
        {"GPU,Price per hour,Partner price per hour\nH200,$4,$3\n", "columns: {\"Partner price per hour\": ignore}",
         "columns.Partner price per hour", "ignore"},
        {"GPU,Median hourly price\nH200,$4.00\n", "columns: {\"Median hourly price\": price}",
         "columns.Median hourly price", "price"},
        {"Resources,Fee\n2x L4,$1.80/hr\n", "defaults: {per: unit-hour}", "defaults.per", "unit-hour"},
        {"GPU,Tier,Price per GPU-hour\nH200,on-demand,4\nH200,flex,2\n", "columns: {\"Tier\": ignore}", "columns.Tier",
         "ignore"},
        {"GPU,Price per hour\nH100 SXM,$32.00\n", "gpus_per_unit: COUNT", "defaults.gpus_per_unit", "8"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_text(cases[i][0]);
        cr_expect_gt(count_doubts(reading), 0, "%s", cases[i][0]);
        expect_contains(messages_of(reading), cases[i][1]);
        g_autoptr(Reading) settled = read_stated(cases[i][0], cases[i][2], cases[i][3]);
        cr_expect(settled->records->len && !count_doubts(settled), "%s%s", cases[i][0], messages_of(settled));
    }
}

Test(rate_cards, a_price_in_yen_is_within_reach) {
    g_autoptr(Reading) reading = read_sound("GPU,Price per GPU-hour (JPY)\nH200,600\n", 1);
    g_autoptr(Reading) bare = read_sound("GPU,Price per GPU-hour\nH200,600\n", 1);
}

Test(rate_cards, the_briefing_may_say_what_any_column_holds) {
    g_autoptr(Reading) prices = read_stated("GPU,Ask\nH200,3\n", "columns.Ask", "1-year reserved price per gpu-hour");
    expect_number(prices, 0, "term_months", 12);
    expect_rate(prices, 0, 3);
    g_autoptr(Reading) runs = read_stated("GPUs,Pace (ms)\n8,350\n", "columns.Pace (ms)", "step_time_s");
    expect_number(runs, 0, "step_time_s", 0.35);
    g_autoptr(Reading) dollars = read_stated("GPU,Price per GPU-hour\nH200,$3\n", "defaults.currency", "CAD");
    expect_text(dollars, 0, "currency", "CAD");
}

Test(rate_cards, prices_for_tokens_are_never_offers) {
    const char *const cases[] = {
        "Provider,Model,Input $/1M tokens,Output $/1M tokens\nShop,Big 70B,0.5,2\n",
        "provider,model,prompt price per 1K tokens,completion price per 1K tokens\nShop,Big 70B,$0.0005,$0.002\n",
        "Prices are per million tokens.\n\n| Vendor | Model | GPU | Input | Cached input | Output |\n"
        "|-|-|-|-|-|-|\n| Shop | Big 70B | H100 | $0.50 | $0.10 | $2.00 |\n"};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_sound(cases[i], 1);
        cr_expect_str_eq(record_at(reading, 0)->kind, "api");
        expect_text(reading, 0, "name", "Big 70B");
        expect_text(reading, 0, "provider", "Shop");
        expect_text(reading, 0, "currency", "$");
        expect_number(reading, 0, "input_per_mtok", 0.5);
        expect_number(reading, 0, "output_per_mtok", 2);
    }
    g_autoptr(Reading) blended = read_sound("Provider,Model,Price,Unit\nShop,Big 70B,0.9,1M tokens\n", 1);
    expect_number(blended, 0, "output_per_mtok", 0.9);
}

Test(rate_cards, a_card_past_the_limit_is_refused) {
    g_autoptr(GString) headings = g_string_new("GPU"), row = g_string_new("H200");
    for (guint i = 0; i <= LIMIT_CARD_COLUMNS; i++) {
        g_string_append_printf(headings, ",Seller%u", i);
        g_string_append(row, ",$3.00/hr");
    }
    g_autoptr(Reading) reading = read_text(text_intern("%s\n%s\n", headings->str, row->str));
    expect_contains(messages_of(reading), "more than the limit of 200 columns of prices");
}

Test(rate_cards, a_shops_prices_and_a_jobs_costs_are_no_rents) {
    const char *const cases[] = {
        "Card,Shop price\nRTX 4090,$1799.00\nRTX 3090,$999.00\n",
        "Accelerator,GBps,Failure rate\nB200,900.0,1.5\nH200,450.0,2.5\n",
        "Job,Machine,Elapsed,Spend\nsweep,4x H100,30 min,$4.00\n",
        "Test,Duration,Machine,New cost\nsmall,10 min,1x H100,$1.35\nfull,2 hours,8x H100,$32.00\n"};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_text(cases[i]);
        for (guint k = 0; k < reading->records->len; k++)
            expect_absent(reading, k, "price_per_gpu_hour");
    }
}

Test(rate_cards, a_larger_host_does_not_hide_that_prices_are_for_machines) {
    g_autoptr(Reading) reading = read_text("| Size | vCPUs | Cards | Ref price ($/hr) | 30% off |\n|-|-|-|-|-|\n"
                                           "| s | 4 | 1x T4 | 0.70 | 0.49 |\n| m | 32 | 1x T4 | 3.00 | 2.10 |\n"
                                           "| l | 48 | 4x T4 | 5.20 | 3.64 |\n| xl | 64 | 1x T4 | 6.00 | 4.20 |\n"
                                           "| max | 96 | 8x T4 | 10.40 | 7.28 |\n");
    cr_assert_eq(reading->records->len, 5, "%s", messages_of(reading));
    expect_number(reading, 2, "price_per_gpu_hour", 1.3);
}

Test(rate_cards, cells_that_say_what_they_are_for_outrank_the_heading) {
    g_autoptr(Reading) reading =
        read_text("Chip,Spot pricing,Assured uptime pricing\nH100,$2.00/gpu/hr,$3.00/gpu/hr\n");
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_number(reading, 1, "price", 3);
}

Test(rate_cards, a_table_takes_no_currency_from_another) {
    g_autoptr(Reading) reading = read_text("All prices in USD\n\n| GPU | Price per hour |\n|-|-|\n| T4 | 0.50 |\n\n"
                                           "Beijing, RMB\n\n| GPU | Price per hour |\n|-|-|\n| T4 | 4.50 |\n\n"
                                           "Elsewhere\n\n| GPU | Price per hour |\n|-|-|\n| T4 | 3.50 |\n");
    cr_assert_eq(reading->records->len, 3, "%s", messages_of(reading));
    expect_text(reading, 0, "currency", "USD");
    expect_text(reading, 1, "currency", "CNY");
    cr_expect(!record_is_doubtful(record_at(reading, 1)) && record_is_doubtful(record_at(reading, 2)));
}
