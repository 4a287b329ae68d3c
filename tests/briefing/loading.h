/* Loading a briefing from texts, and looking into the result. All prices and measurements in these tests are made up.
 */
#pragma once

#include "briefing/load.h"
#include "support/support.h"

typedef struct {
    Briefing *briefing; /* NULL if there were problems */
    Problems *problems;
    char *errors; /* the problems as a terminal shows them */
} Loaded;

Loaded *load_path(const char *path);
/* Names and texts in turn, ended by NULL, written to a folder that is then loaded. */
Loaded *load_files(const char *const *names_and_texts);
void loaded_free(Loaded *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loaded, loaded_free)

#define LOAD_FILES(...) load_files((const char *const[]){__VA_ARGS__, NULL})
#define LOAD(text) LOAD_FILES("briefing.yaml", text)

/* `subject` is "run.x" or "need". These end the test if the briefing did not load or lacks the record. */
const Record *entry(const Loaded *loaded, const char *subject);
guint count_of(const Loaded *loaded, Section section);
/* NaN, or "", where there is no such fact. */
double number_of(const Loaded *loaded, const char *subject, const char *key);
const char *text_of(const Loaded *loaded, const char *subject, const char *key);
/* The messages of all findings with this code and subject, or "". */
const char *findings_of(const Loaded *loaded, const char *code, const char *subject);

/* A Megatron-LM log of 8 GPUs, a batch of 128 and 8,192 tokens a sample, in steps of 16 s, with Llama 3 8B's shape but
 * for its `layers`. */
const char *megatron_log(int layers);
/* Two H100s whose power has a mean of 600 W, a peak of 650 W and a limit of 700 W, holding 40,000 MiB at most. */
extern const char TELEMETRY_CSV[];
/* Llama 3 8B's. */
extern const char CONFIG_JSON[];
/* Three vLLM results of 100 s at concurrencies 1, 8 and 64, with 100, 800 and 6,400 output tokens a second. */
const char *serving_sweep(void);
