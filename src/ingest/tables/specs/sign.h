/* Whether a table shows any sign of being a spec sheet. Notes, system reports and results use the same words. */
#pragma once

#include "ingest/tables/headings/grid.h"

#define SPEC_SIZES "memory_gb memory_bw_gb_s tdp_w"

/* Goes by the headings and the caption, so the grid needs no entries yet. */
gboolean spec_sign_is_in(const Grid *grid);
