/* Sorts a document's priced lines into orders, by tying them to its printed sums. A document has several orders where
 * it prices alternatives, each with a total of its own. */
#pragma once

#include "ingest/tables/quotes/rows.h"

/* All Row * are borrowed. */
typedef struct {
    GPtrArray *rows;    /* items and charges, each once, in order */
    GPtrArray *options; /* priced, but no part of the total */
    GArray *sections;   /* guint: for each of `rows`, how many subtotals stand above it */
    const Row *total;   /* or NULL */
    guint counted;      /* how many of `rows` the total is of; tax and freight may follow it */
    gboolean ties;
    double rounding; /* how far the rows may be from the total through rounding alone */
} Order;

typedef struct {
    GPtrArray *orders;    /* Order * */
    GPtrArray *tied_sums; /* Row *: subtotals and totals that the lines above them make */
    GPtrArray *loose;     /* Row *: priced lines and sums that belong to no order and tie to nothing */
    guint repeats;        /* lines that only restate others, as details do a summary */
} Orders;

/* A line that breaks down or repeats another is added to that one's parts. */
Orders *orders_find(Paper *paper, const Rows *rows);
void orders_free(Orders *orders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Orders, orders_free)

/* What the rows that its total is of come to. */
double order_sum(const Order *order);
/* How many things in them do not tie. */
guint orders_count_faults(const Orders *orders);
/* Adds the rows of `other` to `order`, whose total stays that of its own rows. */
void order_absorb(Order *order, Order *other);
