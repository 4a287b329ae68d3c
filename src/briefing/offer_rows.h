/* How a row of a table, or an offer in a seller's document, becomes an offer of the briefing. */
#pragma once

#include "briefing/loader.h"

/* Adds each of `rows` (Origin), or completes the typed offer that has its id. */
void offer_rows_add(Loader *loader, const GArray *rows);
