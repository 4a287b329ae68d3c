/* The fleet and the plan of a draft. */
#pragma once

#include "briefing/draft.h"

/* Last quarter's plan or need, a quarter on. With neither, and only if the files have usage, a plan as a comment. */
void draft_plan(GString *text, const Briefing *briefing, const DraftOptions *options);

/* The id of the first on-demand offer that is not from a price list, or NULL. */
const char *draft_first_on_demand(const GPtrArray *offers);
