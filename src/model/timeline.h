/* The months from signing to the horizon. Month 1 is the start, and month 0, signing, is the calendar month before. */
#pragma once

#include "model/state.h"

/* `owner` is the need or the plan. It gets the inputs `start_year`, `start_month` and `fiscal_year_starts`, and the
 * timeline links to it as `owner`. The horizon stays live: it may be shortened, but the rows end where it was built. */
Entity *timeline_add(Model *model, Entity *owner);

/* The last day of a month, in days from 1970-01-01. */
int timeline_month_end(const Ledger *ledger, int month);
