/* What the model's files work on. Each *_add makes figures, and each *_check makes findings once all figures stand. */
#pragma once

#include "base/text.h"
#include "ledger/derive.h"
#include "ledger/trial.h"
#include "records/saved_briefing.h"

#include <math.h>

typedef struct {
    const Briefing *briefing;
    Ledger *ledger;
    Problems *problems;
    /* The ledger before any --set, or NULL. Which runs and offers go together is taken from it, so that setting an
     * input gives the same figures as typing it into the workbook. */
    const Ledger *as_stated;
    GHashTable *records; /* Entity * to its Record * */
    GHashTable *offers;  /* an accelerator's Entity * to what offers_for gives */
    Trial *trial;        /* on the ledger, once it has all its figures; whoever uses it resets it */
    gboolean is_longer;  /* it only tests a plan against a longer horizon, which may pass the limit on size */
} Model;

#define LATENCY_KEYS "ttft_p50_ms", "ttft_p99_ms", "tpot_p50_ms", "tpot_p99_ms"
