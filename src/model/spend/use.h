/* The tracks of a history that spend is set against. */
#pragma once

#include "model/state.h"

/* NULL if the history has none. */
const Track *use_track(const History *history, HistoryQuantity quantity, const char *accelerator);
/* The hours for which spend is known, as a track: those of the bills, or with no bill those of the usage. */
Track *use_time_covered(History *into, const History *history);
