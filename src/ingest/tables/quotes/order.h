/* The lines that one printed total is of. */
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

void order_free(void *data);
void order_add_row(Order *order, Row *row, guint section);
/* What the rows that its total is of come to. */
double order_sum(const Order *order);
/* Adds the rows of `other` to `order`, whose total stays that of its own rows. */
void order_absorb(Order *order, Order *other);

/* How far the row's amount may be from the true one. */
double row_rounding(const Row *row);
/* `row`, and the lines under it, go under `whole`. */
void row_add_as_parts(Row *whole, const Row *row, gboolean with_quantity);
gboolean is_same_money(double one, double other);
