/* Reading last quarter's forecast out of its briefing.json. */
#pragma once

#include "records/saved_briefing.h"

/* NaN where it has no such figure. */
double saved_briefing_number(const SavedBriefing *saved, const char *id, ...) G_GNUC_PRINTF(2, 3);
/* "plan", "need", or NULL where it decided nothing. */
const char *saved_briefing_owner(const SavedBriefing *saved);
/* The first day of one of the months of its plan or need. Month 0 is signing. */
int saved_briefing_month(const SavedBriefing *saved, int month);
/* The offer that its need recommended, or NULL. */
const Record *saved_briefing_recommended(const SavedBriefing *saved);
/* What it called an offer or a holding. */
const char *saved_briefing_name(const SavedBriefing *saved, const Record *record);
/* Whether it used or weighed an accelerator. `id` gets that of its speed, or NULL where it needed none. */
gboolean saved_briefing_speed(const SavedBriefing *saved, const char *accelerator, const char **id);
/* That speed: 1 where it needed none, and NaN where it did not have the accelerator. */
double saved_briefing_speed_of(const SavedBriefing *saved, const char *accelerator);
