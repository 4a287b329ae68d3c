/* What a draft keeps of last quarter's accelerators, offers, fleet and orders. */
#pragma once

#include "records/saved_forecast.h"

/* A draft's plan starts this long after last quarter's. */
enum { DRAFT_MONTHS_ON = 3 };

/* Those that the catalog lacks, or gives otherwise. */
void draft_accelerators(GString *text, const SavedBriefing *previous);
/* Adds to a new quote what was estimated for the same offer last quarter. Returns that offer, or NULL. */
const Record *draft_estimates(GString *text, const Record *offer, const SavedBriefing *previous);
/* The offers that the folder has no new quote for. Returns how many. */
guint draft_old_offers(GString *text, const Briefing *briefing, const SavedBriefing *previous);
/* The holdings that have not run out, and each order that has come due as one to be confirmed. */
void draft_fleet(GString *text, const SavedBriefing *previous, const History *history);

/* Whether a holding or a project ends before the draft's plan starts. */
gboolean draft_has_ended(const Record *record, const SavedBriefing *previous);
/* Opens an entry of a list with its id, and writes its keys but the space-separated `left_out`. */
void draft_entry(GString *text, const char *indent, Section section, const Record *record, const char *left_out,
                 const char *comment);
