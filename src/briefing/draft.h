/* Writes the briefing.yaml that a folder's files amount to, for a person to edit. */
#pragma once

#include "records/saved_briefing.h"

typedef struct {
    const SavedBriefing *previous; /* last quarter's, to be carried into the next; or NULL */
    const char *previous_path;     /* as the draft is to name it */
    gboolean has_use;              /* the files say how many GPUs were used */
    double trend;                  /* of that use, each month; NaN where there is too little */
    int trend_weeks;
} DraftOptions;

/* `briefing` was loaded from a folder with no set-up. Without `previous`, the text gives the same figures. Comments
 * show what was inferred, and mark the gaps. */
char *briefing_draft(const Briefing *briefing, const DraftOptions *options);
