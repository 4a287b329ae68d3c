/* The ledger as members of briefing.json. docs/figures.md has the format. */
#pragma once

#include "base/json.h"
#include "render/xlsx/cell_map.h"

/* Each figure names its cell in the workbook, unless `cells` is NULL. */
void ledger_json_write(JsonWriter *json, const Ledger *ledger, const CellMap *cells);
