/* Streams the lines of a file as they are written, for text that has no quoting and no colour codes. */
#pragma once

#include "ingest/io/input.h"

typedef struct {
    char *text; /* NUL-terminated, with no line end. It may be altered, and is valid until the next is asked for */
    gsize length;
    guint number;
    gboolean cut; /* the file ends here with no line end */
} RawLine;

typedef struct RawLines RawLines;

RawLines *raw_lines_new(Input *input);
void raw_lines_free(RawLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RawLines, raw_lines_free)

/* A line that is past LIMIT_LINE_BYTES is the input's fault, and the end. */
gboolean raw_lines_next(RawLines *lines, RawLine *line);

/* Parts `text` in place at each `separator`. `cells` gets pointers into it. */
void raw_split(char *text, gsize length, const char *separator, GPtrArray *cells);
/* If `text` is a rule of dashes, as Slurm prints under a header, the offset just past each column. Else NULL. */
GArray *raw_column_ends(const char *text);
/* Parts `text` in place at those offsets, and trims each cell. */
void raw_split_fixed(char *text, gsize length, const GArray *ends, GPtrArray *cells);
