/* What a team keeps from one quarter's briefing to the next, apart from its fleet, offers and plan. */
#pragma once

#include "records/saved_briefing.h"

/* The title, the organisation and the look. */
void draft_heading(GString *text, const SavedBriefing *previous);
/* The request and the scenarios; and, as comments, the notes and workloads. */
void draft_standing(GString *text, const SavedBriefing *previous);
