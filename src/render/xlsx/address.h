/* A cell's address, and how a formula spells it. Rows and columns count from 0. */
#pragma once

#include <glib.h>

typedef struct {
    const char *sheet; /* its name, interned, of up to 31 characters; NULL where there is no such cell */
    guint row, column;
} CellAddress;

CellAddress cell_at(const char *sheet, guint row, guint column);

typedef enum { ANCHOR_NONE = 0, ANCHOR_ROW = 1, ANCHOR_COLUMN = 2, ANCHOR_BOTH = 3 } Anchor;

/* Appends "C5", or "'Cash flow'!$C$5" where the cell is on another sheet than `from` (which may be NULL). */
void reference_append(GString *out, CellAddress cell, const char *from, Anchor anchor);
void reference_append_span(GString *out, CellAddress first, CellAddress last, const char *from, Anchor anchor);

/* Room for any reference or range, so that one can be passed to a printf with nothing to free. */
typedef struct {
    char text[160];
} Reference;

Reference reference_to(CellAddress cell, const char *from, Anchor anchor);
/* Anchored at both ends. */
Reference reference_span(CellAddress first, CellAddress last, const char *from);
