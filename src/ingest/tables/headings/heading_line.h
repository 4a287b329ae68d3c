/* Reads one line of a table as headings, for those that search tables for grids. */
#pragma once

#include "ingest/tables/headings/grid.h"

typedef struct {
    guint filled, numbers, units;
} LineCensus;

/* Here and in a `frame`, only the grid's table, direction and positions need be set. */
LineCensus heading_line_census(const Grid *grid, guint line, gboolean count_units);
/* The grid, with no entries yet, whose headings for `topic` start on `line` and may take the next too. */
Grid *heading_line_read(const Grid *frame, Topic topic, guint line);
/* NULL if the headings are enough for their topic; else what is missing, which is "" where it is not worth saying. */
const char *heading_line_lack(const Grid *grid);
/* Whether a line under the headings is an entry, and not a total or a comment. */
gboolean heading_line_is_entry(const Grid *grid, guint line);
