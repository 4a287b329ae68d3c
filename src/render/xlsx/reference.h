/* Each figure's formula in terms of cells. */
#pragma once

#include "render/xlsx/cell_map.h"

/* What the figure's cell among the workings holds: its formula, or a link to the input. Without the "=". */
char *reference_formula(const CellMap *map, const Figure *figure);
