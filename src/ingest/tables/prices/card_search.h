/* Finds the tables of prices whose headings alone do not show what they are. */
#pragma once

#include "ingest/tables/headings/grid.h"

/* `grids` holds the Grid * that headings found in the table of `frame`. Adds those that its cells show to be rate
 * cards or API prices, and removes the readings that they disprove. */
void card_search(const Grid *frame, GPtrArray *grids);
