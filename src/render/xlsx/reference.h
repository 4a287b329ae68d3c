/* Cell references, and each figure's formula in terms of them. */
#pragma once

#include "render/xlsx/cell_map.h"

typedef enum { ANCHOR_NONE = 0, ANCHOR_ROW = 1, ANCHOR_COLUMN = 2, ANCHOR_BOTH = 3 } Anchor;

/* Appends "C5", or "'Cash flow'!$C$5" where the cell is on another sheet than `from` (which may be NULL). */
void reference_append(GString *out, Cell cell, const char *from, Anchor anchor);

/* Room for any reference or range, so that one can be passed to a printf with nothing to free. */
typedef struct {
    char text[160];
} Reference;

Reference reference_to(Cell cell, const char *from, Anchor anchor);
/* Anchored at both ends. */
Reference reference_span(Cell first, Cell last, const char *from);

/* What the figure's cell among the workings holds: its formula, or a link to the input. Without the "=". */
char *reference_formula(const WorkbookPlan *plan, const Figure *figure);
