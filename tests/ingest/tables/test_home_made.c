/* Tables laid out as buyers, sellers and engineers lay them out. All prices and measurements are made up. */
#include "saved.h"

Test(home_made, a_price_for_each_term) {
    g_autoptr(Reading) reading =
        read_text("GPU,$/GPU/hr,1-year reserved ($/GPU/hr),$/GPU/hr (36 months),Cost (3 years)\n"
                  "H100 SXM,3,2.3,1.9,50000\n");
    cr_assert_eq(reading->records->len, 3);
    expect_text(reading, 0, "kind", "on-demand");
    expect_number(reading, 1, "term_months", 12);
    expect_number(reading, 2, "term_months", 36);
    expect_number(reading, 2, "price", 1.9);
    expect_lacks(messages_of(reading), "differ");
    g_autoptr(Reading) two = read_text("GPU,Price per GPU-hour,Reserved price per GPU-hour,Term\nL4,1,0.7,12\n");
    expect_text(two, 0, "kind", "on-demand");
    expect_absent(two, 0, "term_months");
    expect_number(two, 1, "price", 0.7);
}

Test(home_made, what_a_price_is_for) {
    const struct {
        const char *text;
        double per_gpu_hour;
    } cases[] = {
        {"GPU,GPUs,$/hr,$/GPU/hr\nH100 SXM,8,24,3\n", 3},
        {"GPU,GPU count,Hourly rate\nH100 SXM,8,$24\n", 3},
        {"GPU,GPUs,Hourly rate,Notes\nL4,8,6,per node\n", 0.75},
        {"Vendor,Configuration,Monthly price\nA,8x H100 SXM,€14600\n", 2.5},
        {"GPU,Price (cents/GPU/hr)\nL4,70\n", 0.7},
        {"GPU,List price per GPU-hour,Discount\nL4,2,25%\n", 1.5},
        {"GPU,List price per GPU-hour,Discount,Net price per GPU-hour\nL4,2,25%,1.5\n", 1.5},
        {"Fournisseur;GPU;Prix par GPU-heure (€ HT)\nNuage;L4;0,85\n", 0.85},
        {"<table><tr><th rowspan=2>GPU<th rowspan=2>GPUs<th colspan=2>Price per hour<tr><th>On-demand<th>Reserved"
         "<tr><td>H100 SXM<td>8<td>$48<td>$32</table>",
         6},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_text(cases[i].text);
        cr_expect_str_eq(messages_of(reading), "", "%s%s", cases[i].text, messages_of(reading));
        expect_number(reading, 0, "price_per_gpu_hour", cases[i].per_gpu_hour);
    }
}

Test(home_made, a_price_that_may_be_for_one_gpu_or_all_is_not_guessed) {
    g_autoptr(Reading) low = read_text("GPU,GPUs,Hourly rate\nL4,8,6\n");
    expect_contains(messages_of(low), "for one GPU or a whole unit");
    g_autoptr(Reading) uncounted = read_text("GPU,Price per node-hour\nH100 SXM,24\n");
    expect_absent(uncounted, 0, "price_per_gpu_hour");
}

Test(home_made, a_unit_price_and_bare_cost_lines_make_a_purchase) {
    g_autoptr(Reading) reading = read_text("Vendor,GPU,GPUs per server,Unit price (USD),Delivery\n"
                                           "A,H100 SXM,8,\"265,000\",6-10 weeks\n,H200 SXM,8,\"290,000\",in stock\n");
    expect_number(reading, 0, "capex", 265000);
    expect_number(reading, 0, "lead_months", 3);
    expect_text(reading, 1, "provider", "A");
    expect_number(reading, 1, "lead_months", 0);
    g_autoptr(Reading) lines = read_text("Item,A\nGPU,H100 SXM\nServer,€190k\nStorage,€15k\n");
    expect_number(lines, 0, "capex.storage", 15000);
    expect_text(lines, 0, "name", "A");
}

Test(home_made, every_way_to_give_the_batch) {
    const char *const texts[] = {
        "gpus,seq_len,batch size,grad accum,step time\n8,1000,4,2,2\n",
        "gpus,seq_len,MBS,GA,TP,step time\n8,1000,4,4,2,2\n",
        "gpus,seq_len,local batch size,it/s\n8,1000,8,0.5\n",
        "gpus,seq_len,Global batch (tokens),step time\n8,1000,64000,2.0 s ± 30 ms\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Reading) reading = read_text(texts[i]);
        expect_number(reading, 0, "global_batch", 64);
        expect_number(reading, 0, "tokens_per_s", 32000);
    }
}

Test(home_made, a_column_for_each_accelerator_under_a_title) {
    g_autoptr(Reading) reading = read_text("## Llama 3.1 8B in FP8\n\n| GPUs | H100 SXM (tokens/s) | Tokens/s, H200 |\n"
                                           "|-|-|-|\n| 8 | 800 ± 5 | 880 |\n");
    cr_assert_eq(reading->records->len, 2);
    expect_text(reading, 0, "device_name", "H100 SXM");
    expect_number(reading, 0, "tokens_per_s", 800);
    expect_number(reading, 1, "tokens_per_s", 880);
    expect_text(reading, 1, "model_name", "Llama 3.1 8B");
    cr_expect(record_fact(record_at(reading, 1), "precision")->inferred);
    g_autoptr(Reading) two = read_text("8x H100 and 8x H200\n| Run | Tokens/s |\n|-|-|\n| a | 800 |\n");
    expect_absent(two, 0, "device_name");
}

Test(home_made, a_serving_sweep_in_its_own_words) {
    g_autoptr(Reading) reading =
        read_text("TP,ISL/OSL,Batch size,ITL (ms),ITL (p99),Output tok/s\n4,8k/256,32,24,90,1300\n");
    expect_number(reading, 0, "gpus", 4);
    expect_number(reading, 0, "input_len", 8192);
    expect_number(reading, 0, "output_len", 256);
    expect_number(reading, 0, "concurrency", 32);
    expect_number(reading, 0, "tpot_p50_ms", 24);
    g_autoptr(Reading) each = read_text("Input tokens,Output tokens,TTFT (ms),Tokens/s\n1024,256,80,61\n");
    expect_number(each, 0, "input_len", 1024);
    expect_absent(each, 0, "output_tokens");
}

Test(home_made, units_in_a_column_after_the_figures) {
    g_autoptr(Reading) run =
        read_text("Metric,Value,Unit\nGPUs,8,\nStep time,1310,ms\nThroughput,10.2,k tokens/s/GPU\n");
    cr_assert_eq(run->records->len, 1);
    expect_number(run, 0, "step_time_s", 1.31);
    expect_number(run, 0, "tokens_per_s", 81600);
    g_autoptr(Reading) specs =
        read_text("Parameter,Q9,Q8,Unit\nMemory,160,96,GB\nBF16,1.3,0.8,PFLOPS\nTDP,0.75,0.4,kW\n");
    expect_number(specs, 1, "dense_bf16_tflops", 800);
    expect_number(specs, 1, "tdp_w", 400);
}

Test(home_made, nodes_and_parallelism) {
    g_autoptr(Reading) reading =
        read_text("GPU,Nodes,Parallelism,Quantization,QPS,Tokens/s\n8xH100,2,TP8 PP=2,AWQ,3,900\n");
    cr_expect_str_eq(record_at(reading, 0)->kind, "serving");
    expect_number(reading, 0, "gpus", 16);
    expect_number(reading, 0, "tp", 8);
    expect_number(reading, 0, "pp", 2);
    expect_number(reading, 0, "weight_bits", 4);
}

Test(home_made, rents_beside_specifications_are_offers_of_their_variant) {
    g_autoptr(Reading) reading =
        read_text("GPU,Form factor,VRAM,Bandwidth,TDP,$/GPUh\nA100,SXM4,40 GB,1.6 TB/s,400W,1.1\n");
    expect_text(reading, 0, "accelerator", "A100 SXM4 40GB");
    expect_number(reading, 0, "price_per_gpu_hour", 1.1);
}

Test(home_made, a_heading_in_another_sense_does_not_stop_the_build) {
    g_autoptr(Reading) reading = read_text("GPU,Type,$/GPU/hr,Term,Upfront,Availability,Valid until\n"
                                           "L4,Dedicated,1,6 mo min,$5000,March 2027,30 days\n"
                                           "L4,Cloud,1,Month-to-month,No,99%,\n");
    cr_expect_eq(reading->problems->len, 0, "%s", messages_of(reading));
    expect_number(reading, 0, "term_months", 6);
    cr_expect_eq(record_at(reading, 0)->findings->len, 3);
    expect_text(reading, 1, "kind", "on-demand");
    expect_number(reading, 1, "availability", 0.99);
}

Test(home_made, an_empty_first_cell_never_takes_another_groups_name) {
    g_autoptr(Reading) reading = read_text("Model,GPUs,Tokens/s\nsmall,1,90\n,2,170\nlarge,1,OOM\n,2,20\n");
    expect_text(reading, 1, "model_name", "small");
    cr_expect_str_neq(text_at(reading, 2, "model_name"), "small");
}

Test(home_made, long_runs) {
    g_autoptr(Reading) reading = read_text("Tokens (T),Wall time\n1.5,4h 20m\n1.5,260m\n");
    expect_number(reading, 0, "tokens", 1.5e12);
    expect_number(reading, 0, "duration_s", 15600);
    expect_number(reading, 1, "duration_s", 15600);
}

Test(home_made, padding_and_colours_move_no_cell) {
    static const char bytes[] = "gpu,gpus,tokens_per_s,concurrency\n\033[32mL4\033[0m\0,4,265,2\nL4,4,830,16\n";
    g_autoptr(Reading) reading = read_memory(bytes, sizeof bytes - 1, "sheet.csv", NULL);
    expect_text(reading, 0, "device_name", "L4");
    expect_number(reading, 0, "tokens_per_s", 265);
}

Test(home_made, a_comparison_of_devices) {
    g_autoptr(Reading) reading =
        read_text("| | Q1 | Q2 | Uplift |\n|-|-|-|-|\n| LPDDR5X size | 480GB | 480GB | |\n"
                  "| Memory bandwidth | 384GB/s | 384GB/s | |\n| HBM size | 96G | 144G | 1.5x |\n"
                  "| Memory bandwidth | 4TB/s | 5TB/s | 1.25x |\n"
                  "| FP8 | 2.6 PFLOPS | 5.2 | 2x |\n"
                  "| BF16 Tensor TFLOPS with FP32 Accumulate | 360 I 733* | 700 | 2x |\n");
    cr_assert_eq(reading->records->len, 2);
    expect_number(reading, 0, "memory_bw_gb_s", 4000);
    expect_number(reading, 0, "dense_bf16_tflops", 360);
    expect_number(reading, 1, "memory_gb", 144);
    expect_number(reading, 1, "dense_fp8_tflops", 5200);
}

Test(home_made, a_column_can_say_which_peaks_are_sparse) {
    g_autoptr(Reading) reading = read_text("GPU,BF16 TFLOPS,Sparsity\nQ9,2600,yes\nQ8,800,no\n");
    expect_number(reading, 0, "dense_bf16_tflops", 1300);
    expect_number(reading, 1, "dense_bf16_tflops", 800);
    expect_lacks(messages_of(reading), "not used");
}

Test(home_made, a_sentence_is_not_a_name) {
    g_autoptr(Reading) reading = read_text("# Q9\nThis table shows the figures for Q9.\n\n| Spec | Value |\n|-|-|\n"
                                           "| Memory | 16 GB |\n| TDP | 200 W |\n");
    expect_text(reading, 0, "name", "Q9");
}

Test(home_made, a_pdf_with_centred_cells_beside_prose_on_the_same_lines) {
    const Printed page[] = {{40, 700, 10, "a leap for all training"},
                            {40, 688, 10, "and for serving at scale"},
                            {40, 676, 10, "with more of the memory"},
                            {40, 664, 10, "that large models all need"},
                            {40, 652, 10, "in every rack they fill"},
                            {340, 700, 10, "Q9 OAM"},
                            {440, 700, 10, "Q9 PCIe"},
                            {220, 676, 10, "BFLOAT16"},
                            {340, 670, 10, "2,000 teraFLOPS"},
                            {440, 670, 10, "1,600 teraFLOPS"},
                            {220, 664, 10, "Tensor Core"},
                            {274.5, 669, 8, "2"},
                            {220, 646, 10, "GPU Memory"},
                            {340, 646, 10, "80GB"},
                            {440, 646, 10, "64GB"},
                            {220, 628, 10, "TDP"},
                            {340, 628, 10, "700W"},
                            {440, 628, 10, "400W"},
                            {220, 560, 10, "2. With sparsity."},
                            {0}};
    g_autoptr(Reading) reading = read_pdf(page);
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_text(reading, 1, "name", "Q9 PCIe");
    expect_number(reading, 1, "dense_bf16_tflops", 800);
    expect_number(reading, 1, "tdp_w", 400);
}

Test(home_made, a_pdf_of_a_spreadsheet_with_headings_at_the_left_and_numbers_at_the_right) {
    /* A digit is 5.56 wide, so the numbers end at 200, 300 and 400. */
    Printed page[] = {{40, 700, 10, "GPU"},
                      {104, 700, 10, "GPUs"},
                      {204, 700, 10, "Tokens/s"},
                      {304, 700, 10, "TPOT (ms)"},
                      {40, 685, 10, "L4"},
                      {194.44, 685, 10, "8"},
                      {277.76, 685, 10, "5200"},
                      {388.88, 685, 10, "22"},
                      {40, 670, 10, "L4"},
                      {188.88, 670, 10, "16"},
                      {272.2, 670, 10, "10100"},
                      {388.88, 670, 10, "31"},
                      {40, 655, 10, "L4"},
                      {188.88, 655, 10, "32"},
                      {272.2, 655, 10, "19000"},
                      {383.32, 655, 10, "140"},
                      {0}};
    for (guint rows = 3; rows >= 2; rows--) {
        page[4 * (gsize)(rows + 1)].text = NULL;
        g_autoptr(Reading) reading = read_pdf(page);
        cr_assert_eq(reading->records->len, rows, "%s", messages_of(reading));
        expect_number(reading, 1, "gpus", 16);
        expect_number(reading, 1, "tokens_per_s", 10100);
        expect_number(reading, 1, "tpot_p50_ms", 31);
    }
}

Test(home_made, a_systems_sheet_may_give_some_figures_for_one_gpu) {
    g_autoptr(Reading) platform =
        read_text("# Q9 platform\n| Spec | Description |\n|-|-|\n| GPUs | 8 |\n| Total memory | 2,048 GB |\n"
                  "| Memory bandwidth | 6 TB/s |\n| BF16 (w/o sparsity) | 10 PFLOPS |\n");
    expect_number(platform, 0, "memory_gb", 256);
    expect_number(platform, 0, "memory_bw_gb_s", 6000);
    expect_number(platform, 0, "dense_bf16_tflops", 1250);
    g_autoptr(Reading) pair =
        read_text("The numbers below are with sparsity.\n| | Q9 Duo |\n|-|-|\n| Form factor | 2x PCIe |\n"
                  "| Memory | 188GB |\n| BF16 | 4,000 TFLOPS |\n| TDP | 2x 350-400W |\n");
    expect_number(pair, 0, "memory_gb", 94);
    expect_number(pair, 0, "dense_bf16_tflops", 1000);
    expect_number(pair, 0, "tdp_w", 400);
}

Test(home_made, a_price_list_saved_as_a_workbook) {
    g_autoptr(Reading) reading = read_workbook(
        "<sheetData><row>" TEXT("InstanceType") TEXT("AcceleratorName") TEXT("AcceleratorCount") TEXT("Price")
            TEXT("GpuInfo") "</row><row>" TEXT("big")
                TEXT("A100-80GB") "<c><v>8</v></c><c><v>12.4</v></c>" TEXT("A100 PCIe") "</row></sheetData>",
        FALSE);
    cr_expect_str_eq(reading->format, "price-list");
    expect_text(reading, 0, "accelerator", "A100-80GB PCIe");
    expect_number(reading, 0, "price_per_gpu_hour", 1.55);
}

Test(home_made, a_price_that_one_gpu_could_have_is_not_shared_out) {
    g_autoptr(Reading) reading = read_text("GPU,GPU count,Hourly rate\nB200,8,$14.24\n");
    cr_expect_eq(reading->problems->len, 1);
}

Test(home_made, notes_scripts_and_settings_are_not_tables) {
    static const char *const texts[] = {
        "What matters: GPUs, step time, tokens per second, MFU\nAsk about 8 nodes, 2 racks, and the spares, if any.\n",
        "job: {gpus: 8, precision: bf16, steps: 50}\nnet: {name: a, precision: fp8, layers: 2}\n"
        "data: {workers: 4, batch: 128, seed: 12}\n",
        "keys = [\"gpus\", \"step_time_s\", \"mfu\", \"tokens_per_s\"]\nplot(1, 2, 3, 4)\n",
        "| Metric | Meaning |\n|-|-|\n| Step time | The time that one step takes |\n| MFU | The share of the peak |\n",
        "#!/bin/sh\n# logs step time, MFU, tokens/s\nDEVICES=0,1,2 python train.py\n"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Reading) reading = read_text(texts[i]);
        cr_expect_eq(reading->records->len + reading->problems->len, 0, "%s", texts[i]);
        cr_expect_not_null(reading->reason);
    }
    g_autoptr(Reading) titled = read_text("Runs from May, and one more\nGPUs, Step time (s), Note\n8, 16, and so on\n");
    expect_number(titled, 0, "step_time_s", 16);
}
