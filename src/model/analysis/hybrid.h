/* A hybrid: last quarter's briefing with some parts as they are today. The change in its cost, as each part is taken
 * in turn, is the change that is due to that driver. */
#pragma once

#include "model/state.h"

typedef struct {
    const char *name;
    const char *label;
    double amount; /* NaN where the hybrid has no cost, so that the next driver takes its effect */
} Driver;

/* Makes each of `keys` (space-separated), with its list items or named lines, what it is in `from`. */
void hybrid_take_keys(Record *record, const Record *from, const char *keys);

void hybrid_take_catalog(Briefing *hybrid, const Briefing *today);
void hybrid_take_assumptions(Briefing *hybrid, const Briefing *today);
/* Those of runs, and those that a need or a plan states. */
void hybrid_take_speeds(Briefing *hybrid, const Briefing *today);
void hybrid_take_prices(Briefing *hybrid, const Briefing *today);
