/* Splits one line of a streamed table into cells. (A table that people keep is read whole, by ingest/tables.) */
#pragma once

#include <glib.h>

typedef struct {
    GString *store;
    GPtrArray *items; /* char *, within `store`: valid until the next split */
} Cells;

Cells *cells_new(void);
void cells_free(Cells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cells, cells_free)

/* Whichever of comma, semicolon, tab and bar the line has most of. */
char cells_separator(const char *line);

/* Cells are trimmed and may be quoted; empty ones at the end are dropped. A `separator` of ' ' means any run of spaces,
 * tabs and commas. Returns how many cells there were before any were dropped. */
guint cells_split(Cells *cells, const char *line, char separator);

/* "" past the last. */
const char *cells_at(const Cells *cells, guint index);
