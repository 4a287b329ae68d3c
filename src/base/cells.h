/* One row of CSV or its relatives, split into cells. This is the only parser of them: base/csv.h streams a file through
 * it, and a reader of logs gives it single lines. */
#pragma once

#include <glib.h>

typedef struct {
    GString *store;    /* each cell starts at the offset that it has in the row's text */
    GPtrArray *items;  /* char *, within `store`: valid until the next row */
    guint breaks;      /* line ends within quoted cells */
    gboolean unclosed; /* the text ended inside the last cell's quotation marks */
} Cells;

Cells *cells_new(void);
void cells_free(Cells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cells, cells_free)

/* Whichever of comma, semicolon, tab and bar the first line of `text` has most of. */
char cells_separator(const char *text);

/* Parses the row that starts `text`, which has a NUL at `length`, and returns the line end or NUL that ends the row.
 * Cells are trimmed. A quotation mark counts only at the start of a cell, so that 19" rack is plain text. A quoted cell
 * may hold separators, line ends and doubled marks, and may be written ="0012", as spreadsheets do. */
const char *cells_parse(Cells *cells, const char *text, gsize length, char separator);

/* The same for one line, with no-break spaces made plain and empty cells at the end dropped. A `separator` of ' ' means
 * any run of spaces, tabs and commas. Returns how many cells there were before any were dropped. */
guint cells_split(Cells *cells, const char *line, char separator);

/* "" past the last. */
static inline const char *cells_at(const Cells *cells, guint index) {
    return index < cells->items->len ? cells->items->pdata[index] : "";
}
