/* A folder with a small briefing, in which shell commands are run as a user would type them. */
#pragma once

#include "support/support.h"

/* Made-up prices and measurements. */
#define SMALL_RUN                                                                                                      \
    "runs: [{id: a, accelerator: h100-sxm, model: gpt3-175b, gpus: 128, global_batch: 256, seq_len: 2048,"             \
    " step_time_s: 9.5}]\n"
#define SMALL_OFFER "offers: [{id: rent, kind: on-demand, accelerator: h100-sxm, price: 2.35, per: gpu-hour}]\n"
#define SMALL_SETTINGS "date: 2027-01-11\ntemplate: small.xml\ncharts: definitions\n"

/* Holds briefing.yaml, and a template of one paragraph and one chart: cost-low, or cost-high past $3 an hour. */
Scratch *shell_folder_new(void);

/* Runs a command of sh in the folder, with gpubrief on the PATH. */
Outcome *shell_folder_run(const Scratch *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs a command and checks its exit status, and that it printed `part` on either stream. */
#define expect_command(folder, want, part, ...)                                                                        \
    do {                                                                                                               \
        g_autoptr(Outcome) outcome_ = shell_folder_run(folder, __VA_ARGS__);                                           \
        cr_expect(outcome_->status == (want) && (contains(outcome_->out, part) || contains(outcome_->err, part)),      \
                  "want status %d and \"%s\", got %d from %s:\n%.1500s%.3000s", want, part, outcome_->status,          \
                  #__VA_ARGS__, outcome_->out, outcome_->err);                                                         \
    } while (0)
#define expect_success(folder, ...) expect_command(folder, 0, "", __VA_ARGS__)
