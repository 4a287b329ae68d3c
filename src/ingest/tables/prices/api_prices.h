/* Tables of what model APIs charge for tokens. Each row is a record of kind "api", with the facts `name`, `provider`,
 * `input_per_mtok`, `output_per_mtok` and `currency`. */
#pragma once

#include "ingest/tables/headings/grid.h"

typedef enum { API_PRICES_NONE, API_PRICES_BLENDED, API_PRICES_BY_DIRECTION } ApiPrices;

/* Whether the grid prices a model's tokens, and whether input and output apart. */
ApiPrices api_prices_in(const Grid *grid);
void api_prices_read(const Grid *grid, Reading *reading);
