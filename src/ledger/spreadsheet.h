/* A figure's formula as a spreadsheet writes it. It gives the same value as the ledger for all valid inputs, and the
 * text SPREADSHEET_NONE, never an error, where the ledger gives none. */
#pragma once

#include "ledger/analyse.h"

#define SPREADSHEET_NONE "n/a"

/* Where things are, as seen from the cell being written. Each appends a reference to `out`. */
typedef struct {
    void (*figure)(GString *out, const Figure *figure, void *data);
    /* Returns FALSE, appending nothing, unless the figures are neighbours in one row or column. That must hold for a
     * monthly row, and for one column of neighbouring entities; it need not for an offer's named lines. */
    gboolean (*range)(GString *out, Figure *const *figures, guint count, void *data);
    /* The cells that hold, as text, the ids of `count` neighbouring entities of one kind. */
    void (*ids)(GString *out, const Entity *first, guint count, void *data);
    void *data;
} CellNames;

/* Appends it, without the leading "=". IFERROR appears only where no test can tell beforehand: a rate of return, a
 * power of what may be negative, and a figure that is too large for a number. */
void spreadsheet_formula(GString *out, const Figure *figure, Analysis *analysis, const CellNames *names);
