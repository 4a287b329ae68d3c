/* A figure's formula, with the addresses of the cells that it reads. */
#pragma once

#include "ledger/analyse.h"
#include "render/xlsx/cell_map.h"

/* Appends what its cell among the workings holds: for an input, a link to Inputs. */
void reference_formula(GString *out, const CellMap *map, Analysis *analysis, const Figure *figure);
