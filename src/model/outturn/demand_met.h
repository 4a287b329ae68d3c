/* The demand that came in one month, against last quarter's forecast of it. */
#pragma once

#include "model/state.h"

/* The `used_month` that starts on this day, if it has the use of all that was paid for; else NULL. */
Entity *demand_met_month(const Ledger *ledger, int month);
/* Gives an `outturn_month`, which is month `number` of the forecast, its demand. */
void demand_met_add(Model *model, const SavedBriefing *previous, Entity *month, int number);
