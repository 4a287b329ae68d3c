/* The priced lines of a document: items under a heading, and the sums and charges around them. */
#pragma once

#include "ingest/tables/quotes/item_columns.h"

typedef enum { ROW_ITEM, ROW_DISCOUNT, ROW_FREIGHT, ROW_TAX, ROW_SUM } RowKind;

/* A line with no price, under an item. */
typedef struct {
    const char *text;
    double quantity; /* in the column of quantities; else NaN */
    Place place;
    guint line;
} Part;

typedef struct {
    RowKind kind;
    guint line; /* in the document */
    Place place;
    const char *description;
    const char *text;           /* with its part number and other words */
    const ItemColumns *columns; /* the first heading like its own; NULL for a sum or a charge beside a label */
    const Passage *cells[MOST_PHRASES];
    GArray *parts;        /* Part */
    gboolean is_too_long; /* a separator inside a value has moved its figures along */
    gboolean is_optional; /* it says so, or a line above it does */

    /* These are set by arithmetic_settle, but for a labelled amount. */
    Numeral quantity, price, amount;
    Numeral discount;        /* a share of the price */
    Numeral discount_amount; /* off the whole line */
    double periods;          /* the hours or months by which quantity times price is multiplied; else 1 */
    double period_s;         /* what the price is for; 0 if it is paid once */
    Scope scope;
    double term_months;   /* NaN if unsaid */
    double start, end;    /* in days; NaN if unsaid */
    const char *currency; /* or NULL */
    gboolean ties;        /* its amount follows from its quantity and price */
    const char *fault;    /* a sentence that says what does not tie; or NULL */
    const char *remedy;   /* the keys of an entry of `inputs` that settle it */
} Row;

typedef struct {
    GPtrArray *headings; /* ItemColumns *, no two alike */
    GPtrArray *rows;     /* Row *, in order */
} Rows;

Rows *rows_find(Paper *paper);
void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)

/* Its cell in the first column of that role, or NULL. */
const Passage *row_cell(const Row *row, ItemRole role);
/* The figure that it would add to a total: its amount as printed, else its price. */
Numeral row_sum_cell(const Paper *paper, const Row *row);
/* 1 where none is printed. */
double row_quantity(const Row *row);
/* What its quantity, price and discount come to; with no price, its amount. */
double row_value(const Row *row);
/* Its printed amount, else its value. */
double row_amount(const Row *row);
