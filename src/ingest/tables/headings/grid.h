/* A grid: a stretch of a table with headings that are understood, and entries (offers, runs or devices) under them.
 * Where the headings run down a column, rows and columns change places. */
#pragma once

#include "ingest/reader.h"
#include "ingest/tables/headings/heading.h"
#include "ingest/tables/table_file.h"

/* The keys that make a table one of results. */
#define GRID_SPEEDS                                                                                                    \
    "step_time_s step_time_mean_s tokens_per_s tokens_per_s_per_gpu total_tokens_per_s samples_per_s mfu duration_s "  \
    "time_to_train_s steps_per_s"

#define GRID_PEAKS "dense_tf32_tflops dense_fp16_tflops dense_bf16_tflops dense_fp8_tflops dense_fp4_tflops"

typedef struct {
    Heading heading;
    const char *text; /* interned, as typed */
    guint position;
    Spelling spelling;   /* as its own cells show it, else as the file's do */
    const char *stated;  /* interned: what the briefing says the column holds; or NULL */
    gboolean is_settled; /* it has no key, but is not unknown either: it is read another way, or is to be ignored */
    const char *group;   /* interned: the heading above, where only this one is understood; or NULL */
    gboolean has_large_numbers; /* a cell of it is a bare number of 100 or more */
} Field;

typedef struct {
    const TableFile *file;
    const Table *table;
    const ReadOptions *options; /* or NULL */
    Topic topic;
    gboolean transposed;
    guint heading_line;
    guint first_position, end_position;
    GArray *fields;         /* Field, in order, with those that were not understood */
    GArray *entries;        /* guint: the line of each, with no blank lines, titles or totals */
    guint score;            /* how many headings were understood */
    gboolean is_by_content; /* its headings were not enough, but its cells show that it holds prices */
    gboolean prices_tokens; /* those are an API's, and not for GPUs */
} Grid;

void grid_free(void *grid);

/* The Grid * of all the file's tables. Where there is none but a table came close, `near_miss` says what it lacks. */
GPtrArray *grids_find(const TableFile *file, const ReadOptions *options, const char **near_miss);
/* Whether the grids of a text are only code, prose or a glossary. */
gboolean grids_are_running_text(const GPtrArray *grids);

const Cell *grid_cell(const Grid *grid, guint line, guint position);
/* The first of the line that holds text, else its last. */
const Cell *grid_first_cell(const Grid *grid, guint line);
/* The first field with this key, or NULL. */
const Field *grid_field(const Grid *grid, const char *key);
/* How many fields have one of the space-separated `keys`. */
guint grid_count_fields(const Grid *grid, const char *keys);
/* Whether it has the columns of a seller's quotation: items, their quantities and unit prices. */
gboolean grid_is_itemised(const Grid *grid);
/* The line before the table, or the sheet's own title row; or NULL. */
const char *grid_title(const Grid *grid);
/* The cell that names an entry where no heading does: the first of its line, as over a column of figures. Or NULL. */
const Cell *grid_entry_label(const Grid *grid, guint line);

/* Whether a cell is empty, or holds only a stand-in such as "-", "n/a" or "?". */
gboolean cell_is_blank(const Cell *cell);
/* `text` past "about", "up to" and the like. */
const char *cell_skip_hedge(const char *text);
gboolean cell_starts_with_number(const Cell *cell);
