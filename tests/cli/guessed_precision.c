/* What a log leaves unsaid about precision and the size of its weights. Every figure is made up. */
#include "support/support.h"

#define STEPS "GPUs: 1\nglobal batch: 1\nseq len: 1000\nstep 1 time=2s\nstep 2 time=2s\nstep 3 time=2s\n"

static Outcome *build(const Scratch *scratch, const char *log) {
    scratch_write(scratch, "a.log", log);
    scratch_write(scratch, "briefing.yaml", "runs: [{id: r, file: a.log, accelerator: h100-sxm, model: llama3-70b}]");
    return GPUBRIEF("build", scratch->path, "-o", scratch_path(scratch, "out"), "--only", "pdf");
}

Test(guessed_precision, is_said_beside_the_mfu) {
    g_autoptr(Scratch) scratch = scratch_new();
    expect_contains(output_of(build(scratch, STEPS)), "%, if BF16");
    g_autofree char *page = pdf_text(scratch_path(scratch, "out/briefing.pdf"));
    expect_contains(page, "if BF16");
    expect_lacks(output_of(build(scratch, "Precision: bf16\n" STEPS)), "if BF16");
}

Test(guessed_precision, frozen_weights_may_be_quantised) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Outcome) lora = build(scratch, "Precision: bf16\nMode: lora\n" STEPS);
    expect_contains(lora->out, "warning: does-not-fit");
    g_autoptr(Outcome) full = build(scratch, "Precision: bf16\n" STEPS);
    expect_contains(full->out, "error: does-not-fit");
}
