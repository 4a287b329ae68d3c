/* What the columns of a table of jobs, or of times, hold. Slurm's names and people's own are read alike. */
#pragma once

#include "base/number.h"
#include "ingest/usage/tally.h"

typedef enum {
    HOLDS_ID,
    HOLDS_RAW_ID,
    HOLDS_MEMBER, /* a node, pod or task, where a job has a row for each */
    HOLDS_CLUSTER,
    HOLDS_ACCOUNT,
    HOLDS_USER,
    HOLDS_PARTITION,
    HOLDS_STATE,
    HOLDS_SUBMITTED,
    HOLDS_ELIGIBLE,
    HOLDS_START,
    HOLDS_END,
    HOLDS_ELAPSED,
    HOLDS_LIMIT,
    HOLDS_TRES,
    HOLDS_OLD_GRES,
    HOLDS_ACCELERATOR,
    HOLDS_NODES,
    HOLDS_GPUS_PER_NODE,
    HOLDS_TIME,
    HOLDS_GPUS,
    HOLDS_GPU_HOURS,
    HOLDS_CAPACITY,
    HOLDS_WAITING,
    HOLDS_FREE_TEXT,  /* which may hold the separator */
    HOLDS_OTHER_KIND, /* a price or a speed: the mark of a table that is not about usage */
    HOLDS_UNKNOWN,
} Holds;

typedef struct {
    Holds holds;
    int rank;                /* of several columns that hold the same, the lowest is read */
    double unit_s;           /* of a length of time that is a bare number; 0 if the heading does not say */
    const char *accelerator; /* interned: the one that a column of GPUs is for; or NULL */
} UsageHeading;

/* "GPU" alone may head a count, a type or an index; and "H100" alone a count or a price. */
enum { NO_COLUMN = -1, RANK_OF_TOTAL = 5, RANK_OF_BARE_GPU = 10, RANK_OF_TYPED = 20, RANK_OF_BARE_TYPE = 30 };

typedef struct {
    GArray *headings;          /* UsageHeading, for each column */
    int column[HOLDS_UNKNOWN]; /* the one that is read for each; or NO_COLUMN */
    gboolean is_slurm;
    gboolean is_fixed_width;
} UsageLayout;

/* `entry` is the file's entry of `inputs`, whose `columns` have the last word; or NULL. */
UsageLayout *usage_layout_new(char *const *cells, guint count, const Record *entry);
void usage_layout_free(UsageLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UsageLayout, usage_layout_free)

static inline gboolean usage_layout_has(const UsageLayout *layout, Holds holds) {
    return layout->column[holds] != NO_COLUMN;
}

/* "" where there is no such column, or the row is short of it. */
static inline const char *usage_cell(const UsageLayout *layout, char *const *cells, guint count, Holds holds) {
    return (guint)layout->column[holds] < count ? cells[layout->column[holds]] : "";
}

/* Whether a cell says that there is nothing: "", "Unknown", "N/A". */
gboolean usage_is_blank(const char *cell);
/* Whether it is a row that someone has added under the rest, such as a total. */
gboolean usage_is_summary(char *const *cells, guint count);
/* NaN unless the cell is a number and no more. */
double usage_number(const char *cell, DecimalMark mark);
/* In lower case, with one space between words: "numGPUs (avg)" gives "num gpus avg". */
char *usage_words(const char *text);
