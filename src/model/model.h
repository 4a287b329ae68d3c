/* The model: a briefing's records become a ledger. docs/method.md has the arithmetic, docs/figures.md the names. */
#pragma once

#include "ledger/ledger.h"
#include "records/saved_briefing.h"

typedef struct {
    int date;                      /* days from 1970-01-01 */
    const char *const *sets;       /* "FIGURE=VALUE", NULL-terminated; or NULL */
    const SavedBriefing *previous; /* last quarter's; or NULL */
    /* Told, from any thread, of each search for a plan as it ends; or NULL. */
    void (*progress)(const char *stage, guint done, guint count);
} ModelOptions;

/* Leaves in `briefing` the values that were set, and any default workload. Returns NULL if there are problems. */
Ledger *model_build(Briefing *briefing, const ModelOptions *options, Problems *problems);

/* Lists a file among the inputs, whose `kind` is "file", or among the "skipped". */
void model_list_file(Ledger *ledger, const char *kind, BriefingFile file);
