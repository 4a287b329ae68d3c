/* The heading of a table of items, and which of its columns each phrase of a line stands in. */
#pragma once

#include "ingest/tables/measure.h"
#include "ingest/tables/quotes/paper.h"

/* What a heading suggests. Which prices are really used is settled by arithmetic: see arithmetic.h. */
typedef enum {
    HOLDS_UNKNOWN,
    HOLDS_IGNORED,
    HOLDS_DESCRIPTION,
    HOLDS_PART,
    HOLDS_ACCELERATOR,
    HOLDS_SELLER,
    HOLDS_UNIT,
    HOLDS_CURRENCY,
    HOLDS_START,
    HOLDS_END,
    HOLDS_OF_SHEET, /* only a sheet with an offer to a row has it */
    HOLDS_QUANTITY, /* from here on they hold figures */
    HOLDS_GPUS,     /* in one of those, or in them all */
    HOLDS_TERM,
    HOLDS_HOURS,
    HOLDS_DISCOUNT,
    HOLDS_NET_PRICE,
    HOLDS_PRICE,
    HOLDS_LIST_PRICE,
    HOLDS_AMOUNT,
    HOLDS_LIST_AMOUNT,
} ItemRole;

typedef struct {
    ItemRole role;
    const char *text;
    double left, right;
    Measure measure;
    gboolean is_stated; /* by the briefing */
} ItemColumn;

typedef struct {
    ItemColumn at[MOST_PHRASES];
    guint count;
    guint first_line, end_line; /* of the heading */
    const Table *table;
    guint row;              /* of that */
    gboolean is_by_figures; /* its headings were not understood: see item_figures.h */
} ItemColumns;

/* Whether a heading of items starts at the line with this index. It may wrap on to the next. */
gboolean item_columns_read(Paper *paper, guint index, ItemColumns *columns);
/* The first with this role, or -1. */
int item_columns_find(const ItemColumns *columns, ItemRole role);
/* Whether one heading repeats the other, as on a later page. */
gboolean item_columns_are_alike(const ItemColumns *one, const ItemColumns *other);
/* Sets the column of each of the line's phrases, or -1 where it stands under no heading. */
void item_columns_place(const Paper *paper, const ItemColumns *columns, const PaperLine *line, int *placed);
