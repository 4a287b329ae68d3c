/* A briefing: everything that the model needs, as records whose keys are those of records/schema.h. */
#pragma once

#include "base/problems.h"
#include "records/history.h"
#include "records/schema.h"

#define BRIEFING_VERSION 1

typedef struct {
    const char *path; /* these are interned */
    const char *format;
    const char *sha256;
    const char *reason; /* of a skipped file */
} BriefingFile;

/* Once loaded, it stands alone: no file or catalog is needed to work out its figures.
 *  - Each record of a list has an `id`, unique in its section whatever the letter case, and every reference to one
 *    is to a record that is here. Figure ids (in claims, limits, scenarios and notes) are left for the model to check.
 *  - Runs hold the facts of their `file` and `power` under run keys, with their traces, and none that is worked_out.
 *    Keys with a default are absent unless given, so `precision` and `mode` are present only if known.
 *  - Accelerators and models are those in use or given, with the catalog's facts filled in. A model has
 *    `matrix_weights` with `layers`, `heads`, `qk_dim` and `v_dim`; or a dense shape; or only sizes.
 *  - Offers have a `kind`, an `accelerator`, and either `capex` or `price` with `per`. One from a cloud's price list
 *    has `listed: yes`. A fact that is worked_out is fed by the offer's parts: see records/quotation.h.
 *  - `region` is turned into the assumptions that it stands for.
 *  - `findings` has those of the records too, under their subjects. */
typedef struct {
    GPtrArray *records[SECTION_COUNT]; /* Record *; at most one where the section is not a list */
    GArray *files;                     /* BriefingFile, the briefing file first */
    GArray *skipped;                   /* BriefingFile */
    GPtrArray *exports;                /* Record *: the facts of each usage export and bill, by itself */
    History *history;                  /* what they come to together, each job and row counted once; or NULL */
    Findings *findings;
    char *folder; /* on disk: what the paths in `settings` are relative to */
    char *text;   /* of the briefing file, for excerpts; NULL with no set-up */
} Briefing;

Briefing *briefing_new(void);
Briefing *briefing_copy(const Briefing *briefing);
void briefing_free(Briefing *briefing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Briefing, briefing_free)

/* The record of a section that is not a list, or NULL. */
Record *briefing_single(const Briefing *briefing, Section section);
/* The same, made if it is not there. */
Record *briefing_ensure(Briefing *briefing, Section section);
