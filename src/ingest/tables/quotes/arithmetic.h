/* Settles which columns hold the price that is paid and the line's amount: those for which quantity times price, less
 * any discount, is the amount, down the whole table. */
#pragma once

#include "ingest/tables/quotes/rows.h"

/* What a table with no column of amounts leaves open. Only its total can tell. */
typedef enum {
    GUESS_AS_HEADED,
    GUESS_DISCOUNT_COMES_OFF, /* though the price is not called a list price */
    GUESS_PRICE_IS_AMOUNT,    /* "Price" is that of the whole line */
    GUESS_COUNT
} Guess;

/* Sets each item's figures. `term_months` is the document's, or NaN. */
void arithmetic_settle(Paper *paper, Rows *rows, double term_months, Guess guess);

/* How far its value may be from its amount through rounding alone. */
double arithmetic_rounding(const Row *row);
