/* Datasheets as PDFs, laid out as vendors lay them out. The devices are made up. */
#include "saved.h"

#include "base/text.h"

#define SIZE 8
#define ROW_PITCH 18
#define LINE_PITCH 9.5
#define DIGIT_WIDTH (0.556 * SIZE)

static GArray *pages_new(void) {
    return g_array_new(TRUE, TRUE, sizeof(Printed));
}

static void print(GArray *pages, double x, double y, double size, const char *text) {
    g_array_append_vals(pages, &(Printed){x, y, size, intern(text)}, 1);
}

/* Rows end in newlines, cells in semicolons, and the lines of a wrapped cell in tildes. Cells start at `lefts`. */
static void print_table(GArray *pages, const double *lefts, double y, const char *text) {
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, ";", -1);
        guint tallest = 1;
        for (guint column = 0; cells[column]; column++) {
            g_auto(GStrv) lines = g_strsplit(cells[column], "~", -1);
            for (guint line = 0; lines[line]; line++)
                print(pages, lefts[column], y - LINE_PITCH * line, SIZE, lines[line]);
            tallest = MAX(tallest, g_strv_length(lines));
        }
        y -= ROW_PITCH + LINE_PITCH * (tallest - 1);
    }
}

static Reading *read_pages(const GArray *pages, const char *wanted) {
    return read_pdf_with(&g_array_index(pages, Printed, 0), &(ReadOptions){-1, .pages = wanted});
}

Test(spec_pages, a_chart_beside_the_table_is_no_part_of_it) {
    g_autoptr(GArray) pages = pages_new();
    print_table(pages, (double[]){40, 170, 270}, 760,
                ";Q7 SXM;Q7 NVL\nFP32;70 teraFLOPS;60 teraFLOPS\nBF16 Tensor Core*;2,500 teraFLOPS;1,600 teraFLOPS\n"
                "GPU Memory;144GB;96GB\nGPU Memory Bandwidth;4.25TB/s;3TB/s\n"
                "Max Thermal Design~Power;Up to 900W~[configurable];350-400W\n* With sparsity");
    print(pages, 400, 745, 11, "Faster than the Q5");
    for (int tick = 0; tick < 8; tick++)
        print(pages, 400, 724 - 9 * tick, 6, text_intern("%dX", 8 - tick));
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_number(reading, 0, "dense_bf16_tflops", 1250);
    expect_number(reading, 0, "tdp_w", 900);
    expect_text(reading, 1, "name", "Q7 NVL");
    expect_number(reading, 1, "memory_gb", 96);
    expect_number(reading, 1, "memory_bw_gb_s", 3000);
    expect_number(reading, 1, "tdp_w", 400);
    expect_absent(reading, 1, "doubtful");
}

Test(spec_pages, two_tables_side_by_side_make_one_device) {
    g_autoptr(GArray) pages = pages_new();
    print(pages, 40, 810, 9, "Data sheet");
    print(pages, 40, 780, 20, "Quill Q7 Accelerator");
    print_table(pages, (double[]){40, 150, 210}, 600,
                ";;with sparsity\nBF16 TFLOPs;1250.5;2501\nFP8 TFLOPs;2501;5002\nFP32 vector;150");
    print_table(
        pages, (double[]){310, 440}, 618,
        "Form factor;OAM module\nMemory capacity;Up to 144 GB HBM3\nMemory bandwidth;4.25 TB/s\nMaximum TBP;750W");
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 1, "%s", messages_of(reading));
    expect_text(reading, 0, "name", "Quill Q7");
    expect_number(reading, 0, "dense_fp8_tflops", 2501);
    expect_number(reading, 0, "memory_gb", 144);
    expect_number(reading, 0, "tdp_w", 750);
}

Test(spec_pages, a_cell_in_the_middle_is_for_all_the_variants_around_it) {
    g_autoptr(GArray) pages = pages_new();
    print_table(pages, (double[]){40, 200, 280, 360, 440}, 760,
                ";Q7~40GB PCIe;Q7~80GB PCIe;Q7~40GB SXM;Q7~80GB SXM\nBFLOAT16~Tensor Core\n"
                "GPU Memory;40GB HBM2;80GB HBM2;40GB HBM2;80GB HBM2\n"
                "GPU Memory~Bandwidth;1,500GB/s;1,900GB/s;1,500GB/s;2,000GB/s\nTDP");
    print(pages, 341 - 12 * DIGIT_WIDTH, 732.5, SIZE, "300 TFLOPS | 600 TFLOPS*");
    print(pages, 261 - 2 * DIGIT_WIDTH, 659.5, SIZE, "250W");
    print(pages, 421 - 2 * DIGIT_WIDTH, 659.5, SIZE, "400W");
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 4, "%s", messages_of(reading));
    for (guint i = 0; i < 4; i++) {
        expect_number(reading, i, "dense_bf16_tflops", 300);
        expect_number(reading, i, "memory_gb", i % 2 ? 80 : 40);
        expect_number(reading, i, "tdp_w", i < 2 ? 250 : 400);
    }
    expect_text(reading, 2, "name", "Q7 40GB SXM");
}

static GArray *whitepaper_new(void) {
    GArray *pages = pages_new();
    const double lefts[] = {40, 220, 330};
    print_table(pages, lefts, 100, "Features;Quill Q5;Quill Q7\nUnits;40;58");
    print(pages, 0, 0, 0, "\f");
    print(pages, 400, 810, SIZE, "Annex 2: Quill Q7");
    print_table(pages, lefts, 760, "Memory Size;16 GB;24 GB\nPeak FP16 Tensor TFLOPS;65;120\nTDP;70 Watts;72 Watts");
    return pages;
}

Test(spec_pages, names_are_carried_over_a_page_break) {
    g_autoptr(GArray) pages = whitepaper_new();
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_text(reading, 0, "name", "Quill Q5");
    expect_number(reading, 0, "memory_gb", 16);
    expect_number(reading, 1, "dense_fp16_tflops", 120);
    cr_expect_eq(record_place(record_at(reading, 1), "tdp_w").page, 2);
}

Test(spec_pages, only_the_pages_asked_for_are_read_and_a_running_head_names_no_two_devices) {
    g_autoptr(GArray) pages = whitepaper_new();
    g_autoptr(Reading) both = read_pages(pages, "1-2, 7");
    cr_expect_eq(both->records->len, 2);
    g_autoptr(Reading) second = read_pages(pages, "2");
    cr_expect_eq(second->records->len, 0);
    expect_contains(second->reason, "does not name the device");
    g_autoptr(Reading) none = read_pages(pages, "3-4");
    expect_contains(none->reason, "last page is 2");
}

Test(spec_pages, a_brief_spreads_one_card_over_several_tables) {
    g_autoptr(GArray) pages = pages_new();
    print_table(pages, (double[]){40, 200}, 780,
                "Table 1. Card Specifications\nSpecification;Quill Q7\n"
                "Total board power;600 W mode:~350 W default~350 W maximum~200 W minimum\nWeight;Card: 900 grams~Clip: "
                "30 grams\n"
                "Table 2. Memory Specifications\nSpecification;Description\nMemory size;80 GB\nPeak memory "
                "bandwidth;2,000 GB/s");
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 1, "%s", messages_of(reading));
    expect_text(reading, 0, "name", "Quill Q7");
    expect_number(reading, 0, "tdp_w", 350);
    expect_number(reading, 0, "memory_bw_gb_s", 2000);
}

Test(spec_pages, names_are_carried_past_the_head_of_a_page_and_past_a_subheading) {
    g_autoptr(GArray) pages = pages_new();
    const double lefts[] = {40, 220, 340};
    print_table(pages, lefts, 200, "Card;Quill Q5;Quill Q7\nCores;40;80\nMemory size;24 GB;48 GB");
    print(pages, 0, 0, SIZE, "\f");
    print(pages, 225, 798, SIZE, "Appendix B - Quill Q7 Full Specifications");
    print_table(pages, lefts, 780, "Peak FP8 Tensor TFLOPS;N/A;400\nPeak BF16 Tensor TFLOPS;100;200");
    print(pages, 40, 700, 14, "BOARD");
    print_table(pages, lefts, 680, "Memory bandwidth;600 GB/s;900 GB/s\nTDP;150 W;300 W");
    g_autoptr(Reading) reading = read_pages(pages, NULL);
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_text(reading, 0, "name", "Quill Q5");
    expect_number(reading, 0, "dense_bf16_tflops", 100);
    expect_number(reading, 1, "dense_fp8_tflops", 400);
    expect_number(reading, 1, "tdp_w", 300);
}

Test(spec_pages, a_sheet_turned_into_markdown_keeps_its_notes) {
    g_autoptr(Reading) card =
        read_text("Specifications of the **NVIDIA Quill Q7**.\n\n## Details\n\n| Feature | Value |\n|-|-|\n"
                  "| GPU memory | 48 GB |\n| Power | 300 W |\n"
                  "| Tensor performance | 800 TFLOPS\\(^4\\) |\n\n"
                  "4. *Effective FP8 teraFLOPS using sparsity.*\n");
    expect_text(card, 0, "name", "NVIDIA Quill Q7");
    expect_number(card, 0, "dense_fp8_tflops", 400);
    g_autoptr(Reading) board =
        read_text("| Feature | Quill Q7 Board |\n|-|-|\n| **Quill GPUs \\| CPUs** | 8 \\| 2 |\n"
                  "| Total FP8 Tensor Core | 16 PFLOPS |\n| Total memory bandwidth | 24 TB/s |\n\n"
                  "*Notes: Clocks may vary between the boards of one batch, and decoders are counted "
                  "for each GPU. All Tensor Core specs are sparse. Cooling is by air.*\n");
    expect_number(board, 0, "dense_fp8_tflops", 1000);
    expect_number(board, 0, "memory_bw_gb_s", 3000);
}

Test(spec_pages, stray_bars_and_glued_marks_move_no_figure) {
    g_autoptr(Reading) reading = read_text("| | Quill Q5 | Quill Q7 |\n|-|-|-|\n| Memory | 40 GB | 80 GB |\n"
                                           "| BF16 Tensor TFLOPS | `100 | 200*` | **300 | 600*** |\n"
                                           "| Memory bandwidth | 1.6 TB/sec | 3.2TB/sec2 |\n\n\\* With sparsity\n");
    cr_assert_eq(reading->records->len, 2, "%s", messages_of(reading));
    expect_number(reading, 0, "dense_bf16_tflops", 100);
    expect_number(reading, 1, "dense_bf16_tflops", 300);
    expect_number(reading, 1, "memory_bw_gb_s", 3200);
}

Test(spec_pages, an_fp16_peak_is_held_against_the_tf32_peak) {
    g_autoptr(Reading) reading =
        read_text("Name,Memory (GB),TF32 Tensor TFLOPS,FP16 Tensor TFLOPS\nQuill Q7,24,250,1000\n");
    cr_expect(record_is_doubtful(record_at(reading, 0)));
}

Test(spec_pages, ai_tops_are_a_peak_where_a_note_gives_their_precision) {
    g_autoptr(Reading) reading = read_text("# Quill Q7\n\n| Feature | Value |\n|-|-|\n| AI TOPS | 3000 AI TOPS¹,² |\n"
                                           "| GPU memory | 96 GB |\n| Power | 600 W |\n\n1. At the boost clock.\n"
                                           "2. Effective FP4 TOPS with sparsity.\n");
    expect_number(reading, 0, "dense_fp4_tflops", 1500);
}

Test(spec_pages, a_page_that_adds_only_the_power_is_read) {
    const char *cases[][2] = {
        {"Features;Quill Q5;Quill Q7\nMemory Size;16 GB;24 GB\nPeak FP16 Tensor TFLOPS;65;120",
         "TDP;70 W;72 W\nTransistors;13 billion;35 billion"},
        {"Features;Quill Q5;Quill Q7\nMemory Size;16 GB;24 GB\nPeak FP16 Tensor TFLOPS;65;120", "TDP;70 W;72 W"},
        {"Features;Quill Q7\nMemory Size;24 GB\nPeak FP16 Tensor TFLOPS;120", "Max power;72 W\nCooling;Passive"},
    };
    const double lefts[] = {40, 220, 330};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) pages = pages_new();
        print_table(pages, lefts, 120, cases[i][0]);
        print(pages, 0, 0, 0, "\f");
        print_table(pages, lefts, 760, cases[i][1]);
        g_autoptr(Reading) reading = read_pages(pages, NULL);
        cr_assert_eq(reading->records->len, i < 2 ? 2 : 1, "%u: %s", i, messages_of(reading));
        expect_number(reading, reading->records->len - 1, "memory_gb", 24);
        expect_number(reading, reading->records->len - 1, "tdp_w", 72);
    }
}
