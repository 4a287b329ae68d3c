/* The terms of a quotation, wherever in the document they stand: beside or under a label, or in a sentence. */
#pragma once

#include "ingest/tables/quotes/paper.h"

typedef struct {
    /* provider, quote, currency, valid_until, lead_months, term_months and terms, as an offer has them; and `upfront`,
     * the share paid at signing. */
    Record *found;
    gboolean seller_is_labelled; /* as "Vendor:", and not known from the letterhead or a sender's address */
    GArray *doubts;
    GArray *of_lines; /* the lead times and dates that single items have */
} Terms;

/* With `beside_sheet`, the document's tables have an offer to a row, so only labels outside them speak for all. */
Terms *terms_find(Paper *paper, gboolean beside_sheet);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)

/* Gives an offer, whose kind is set, each term that suits it and that it lacks, and then the briefing's defaults. */
void terms_apply(const Paper *paper, const Terms *terms, Reading *reading, Record *offer);

/* Before that, gives an offer the terms of one of its lines, so that it does not get those of another offer's. */
void terms_apply_line(const Terms *terms, guint line, Record *offer);
/* Says in the offer's terms that its hardware is used, if `text` says so. */
void terms_note_condition(Paper *paper, const char *text, Place place, Record *offer);

/* The share that a sentence says is paid at signing; or NaN. */
double terms_upfront(Paper *paper, const char *text);
/* The lead time that a sentence names, in whole months; or NaN. */
double terms_lead_months(Paper *paper, const char *text);
/* The months of a commitment that a sentence names; or NaN. */
double terms_commitment(Paper *paper, const char *text);
