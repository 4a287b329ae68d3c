/* What is and is not a spec sheet, and when its reading is doubtful. Devices that the catalog lacks are made up. */
#include "saved.h"

#include "base/text.h"
#include "ingest/proof/proof.h"

Test(spec_proof, what_does_not_tie_is_doubtful_and_says_why) {
    static const char *const cases[][2] = {
        {"GPU,Memory (GB),BF16 TFLOPS\nH100 SXM,80,134\n", "the catalog has 989"},
        {"GPU,Memory (GB),BF16 TFLOPS\nQ7,80,900000\n", "several times"},
        {"GPU,BF16 TFLOPS,FP8 TFLOPS\nQ7,500,2000\n", "no accelerator has"},
        {"GPU,Memory (GB),TDP (W)\nQ7 40GB,80,400\n", "its name contradicts"},
        {"GPU,Memory (GB),FP16 TFLOPS\nQ7,24,30\nL4,24,31\n", "for other devices"},
        {"| | Q7 |\n|-|-|\n| BF16³ | 900 TFLOPS |\n| Memory | 80 GB |\n", "footnote that was not found"},
        {"| | Q7 |\n|-|-|\n| BF16 burst | 900 TFLOPS |\n| Memory | 80 GB |\n| TDP | 500 W |\n", "not understood"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading = read_text(cases[i][0]);
        cr_expect(record_is_doubtful(record_at(reading, 0)), "%s", cases[i][0]);
        expect_contains(messages_of(reading), cases[i][1]);
        expect_contains(messages_of(reading), "{path: \"sheet.txt\", columns: {");
    }
}

Test(spec_proof, a_sound_sheet_ties_with_the_catalog) {
    g_autoptr(Reading) reading = read_text("GPU,Memory (GB),BF16 TFLOPS,FP8 TFLOPS\nH100 SXM,80,989.4,1979\n");
    cr_expect_str_empty(messages_of(reading));
    cr_assert_eq(reading->evidence->len, 2);
    expect_contains(g_array_index(reading->evidence, Evidence, 0).text, "'BF16 TFLOPS' as its BF16 peak");
    expect_contains(g_array_index(reading->evidence, Evidence, 1).text, "in its memory, BF16 peak and FP8 peak");
}

Test(spec_proof, notes_reports_and_results_describe_no_device) {
    static const char *const texts[] = {
        "| Metric | A | B |\n|-|-|-|\n| dtype | bfloat16 | bfloat16 |\n| Warm-up 1 | 47 | 80 |\n",
        "Measured in the lab\n\n| GPU | BF16 TFLOPS |\n|-|-|\n| Q7 | 650 |\n",
        "| GPU | Power (W) | Memory (GB) |\n|-|-|-|\n| 0 | 173 | 60 |\n| 1 | 179 | 61 |\n",
        "| Model | FP16 | FP8 |\n|-|-|-|\n| Llama 2 7B | 5.1 | 5.2 |\n",
        "| Part | Node 1 |\n|-|-|\n| Memory | 16 x 32 GB RDIMM |\n| Memory | 512 GB |\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Reading) reading = read_text(texts[i]);
        cr_expect_eq(reading->records->len, 0, "%s", texts[i]);
    }
}

Test(spec_proof, a_database_gives_tensor_rates_and_leaves_out_other_chips) {
    g_autoptr(GString) text =
        g_string_new("Hardware name,FP16 performance (FLOP/s),Tensor-FP16/BF16 performance (FLOP/s),"
                     "Memory size per board (Byte),TDP (W)\nOld 9000,,,,95\n");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(text, "Q%d,1.3e14,9.8e14,80000000000,700\n", i);
    g_autoptr(Reading) reading = read_text(text->str);
    cr_assert_eq(reading->records->len, 12);
    expect_number(reading, 0, "dense_fp16_tflops", 980);
    expect_number(reading, 0, "dense_bf16_tflops", 980);
    expect_number(reading, 0, "memory_gb", 80);
    cr_expect_str_empty(messages_of(reading));
}

Test(spec_proof, the_peak_is_picked_from_among_other_rates) {
    static const struct {
        const char *rows, *key;
        double peak;
    } cases[] = {
        {"| FP16 with FP16 accumulate | 330 |\n| FP16 with FP32 accumulate | 165 |\n", "dense_fp16_tflops", 165},
        {"| FP32 | 60 TFLOPS |\n| FP16 | 120 TFLOPS |\n", "dense_fp16_tflops", 0},
        {"| BF16 / FP8 TFLOPS | 500 / 1000 |\n", "dense_fp8_tflops", 1000},
        {"| Tensor performance | 1400 TFLOPS⁴ |\n\nI 4 Effective FP8 rate with\nsparsity.\n", "dense_fp8_tflops", 700},
        {"| Total FP8 Tensor Core | 16 PFLOPS |\n| FP8 Tensor Core | 2 PFLOPS |\n", "dense_fp8_tflops", 2000},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Reading) reading =
            read_text(text_intern("| | Q7 |\n|-|-|\n| Memory | 80 GB |\n| TDP | 500 W |\n%s", cases[i].rows));
        cr_expect_eq(record_number(record_at(reading, 0), cases[i].key, 0), cases[i].peak, "%s", cases[i].rows);
        expect_absent(reading, 0, "doubtful");
    }
}

Test(spec_proof, a_list_table_with_rates_per_clock) {
    g_autoptr(Reading) reading = read_text("# Quill Q7\n\n```{list-table} Rates\n:header-rows: 1\n\n"
                                           "*\n  - Data type\n  - FLOPS/CLOCK/CU\n  - Peak TFLOPS\n"
                                           "* - Matrix\n    BF16\n  - 2048\n  - 1200\n```\n");
    cr_assert_eq(reading->records->len, 1, "%s", messages_of(reading));
    expect_text(reading, 0, "name", "Quill Q7");
    expect_number(reading, 0, "dense_bf16_tflops", 1200);
    cr_expect_eq(record_place(record_at(reading, 0), "dense_bf16_tflops").line, 13);
}

Test(spec_proof, a_small_system_is_divided_and_its_power_left_out) {
    g_autoptr(Reading) reading = read_text("| | Q7 Desk |\n|-|-|\n| GPUs | 4x Q7 |\n| TFLOPS (GPU FP16) | 500 |\n"
                                           "| GPU Memory | 64 GB total system |\n| Maximum Power | 1,500 W |\n");
    expect_number(reading, 0, "dense_fp16_tflops", 125);
    expect_number(reading, 0, "memory_gb", 16);
    expect_absent(reading, 0, "tdp_w");
}
