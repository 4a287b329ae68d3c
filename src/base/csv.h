/* Streams the rows of CSV or its relatives, in memory bounded by LIMIT_LINE_BYTES. base/cells.h has the syntax. */
#pragma once

#include "base/cells.h"

typedef struct {
    const Cells *cells; /* an empty line has one empty cell */
    const char *text;   /* the row as written, which is not NUL-terminated */
    guint line;         /* on which it starts */
    gboolean cut;       /* the file ends here with no line end, so the last cell may be incomplete */
    const char *fault;  /* why its last cell, and all after it, cannot be read, and what to do; or NULL */
} CsvRow;

/* Gives up to `room` bytes of text, and 0 at the end. */
typedef gsize (*CsvRead)(void *source, char *buffer, gsize room);

typedef struct Csv Csv;

/* A `separator` of 0 is taken from the first line. `free_source` may be NULL. NULs, which pad some exports, are
 * dropped. */
Csv *csv_new(CsvRead read, void *source, GDestroyNotify free_source, char separator);
/* Borrows `text`. */
Csv *csv_new_for_text(const char *text, char separator);
void csv_free(Csv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Csv, csv_free)

/* The row is valid until the next is asked for. One with a fault is the last. */
gboolean csv_next(Csv *csv, CsvRow *row);
