/* The two sizing questions, as a user asks them: one answer, on page 1 and on the console. */
#include "support/support.h"

static char *first_page(const Scratch *scratch) {
    const char *page = scratch_path(scratch, "page.pdf");
    output_of(RUN("qpdf", "--empty", "--pages", scratch_path(scratch, "out/briefing.pdf"), "1", "--", page));
    return pdf_text(page);
}

static char *build(const Scratch *scratch, const char *path) {
    GString *console = g_string_new(output_of(GPUBRIEF("build", path, "-o", scratch_path(scratch, "out"))));
    g_string_replace(console, "\u00a0", " ", 0);
    return g_string_free(console, FALSE);
}

static void expect_one_answer(const char *example, const char *answer) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *console = build(scratch, example);
    g_autofree char *page = first_page(scratch);
    expect_contains(console, answer);
    expect_contains(page, answer);
    expect_lacks(page, "pgrad");
}

/* At 60 ms a replica of two H200s gives 1,400 tokens a second, so a peak of 15,000 takes 11 and a spare. */
Test(sizing, a_service) {
    expect_one_answer("inputs/examples/size-a-service", "on 24 × H200 SXM from Harbour Compute, for $62.9k a month");
}

Test(sizing, a_training_run) {
    expect_one_answer("inputs/examples/size-a-training-run", "costs an estimated $250k on 104 × Instinct MI355X");
}

static char *ask_of_prices(const char *rows, const char *keys) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *table = g_strconcat("Provider,Model,Input $/1M tokens,Output $/1M tokens\n", rows, NULL);
    g_autofree char *briefing = g_strdup_printf(
        "inputs: [apis.csv]\nworkloads: [{id: chat, model: llama3-70b, requests_per_minute: 100, input_len: 1000, "
        "output_len: 1000%s}]\n",
        keys);
    scratch_write(scratch, "apis.csv", table);
    scratch_write(scratch, "briefing.yaml", briefing);
    return build(scratch, scratch->path);
}

Test(sizing, of_a_price_table_only_the_same_model_is_taken_unless_others_are_named) {
    const char *rows = "Acme,Llama 3.1 8B,0.1,0.1\nAcme,Otter,0.2,0.2\nAcme,meta-llama/Llama-3.3-70B-Instruct,1,1\n";
    g_autofree char *same = ask_of_prices(rows, "");
    expect_contains(same, "70B-Instruct costs $8,760 a month");
    expect_lacks(same, "Otter");
    g_autofree char *named = ask_of_prices(rows, ", apis: [acme-otter]");
    expect_contains(named, "Acme Otter costs $1,750 a month");
    expect_lacks(named, "other-model");
    g_autofree char *unknown = ask_of_prices("Acme,Llama 3.1 8B,0.1,0.1\nAcme,Otter,0.2,0.2\n", "");
    expect_contains(unknown, "Acme Otter costs");
    expect_contains(unknown, "other-model");
}

#define TWO_GPUS                                                                                                       \
    "runs:\n- {id: old, accelerator: a100-sxm-80, gpus: 1, tokens_per_s: 1000}\n"                                      \
    "- {id: new, accelerator: h100-sxm, gpus: 1, tokens_per_s: 2000}\n"                                                \
    "offers:\n- {id: a, accelerator: a100-sxm-80, price: 2, per: gpu-hour}\n"                                          \
    "- {id: h, accelerator: h100-sxm, price: 3, per: gpu-hour}\nworkloads: [{id: w, tokens: 1B}]\n"

Test(sizing, gpus_that_cannot_carry_a_month_are_shown_as_ruled_out) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) text = g_string_new(TWO_GPUS);
    g_string_replace(text, "tokens: 1B", "tokens: 4B, months: 1", 1);
    scratch_write(scratch, "briefing.yaml", text->str);
    g_autofree char *console = build(scratch, scratch->path);
    g_autofree char *page = first_page(scratch);
    expect_contains(console, "H100 SXM costs least");
    expect_contains(page, "1 × A100 SXM4 80GB cannot carry the load");
}

Test(sizing, upgrade_is_said_only_to_a_fleet_and_a_typed_speed_is_called_so) {
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "briefing.yaml", TWO_GPUS);
    g_free(build(scratch, scratch->path));
    g_autofree char *whole = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    g_autofree char *page = first_page(scratch);
    expect_lacks(whole, "pgrad");
    expect_contains(page, "with no log behind it");
    scratch_write(scratch, "briefing.yaml",
                  TWO_GPUS "fleet: [{id: ours, kind: buy, accelerator: a100-sxm-80, units: 8}]\n");
    g_autofree char *console = build(scratch, scratch->path);
    expect_contains(console, "Upgrading pays");
}
