/* Sharing the page's width among a table's columns. */
#pragma once

#include "render/pdf/layout/strips.h"

/* Between the table's edges and its text. */
#define TABLE_INSET 5.0

typedef struct {
    guint index; /* in the block */
    Align align;
    TextWidths heading, cells; /* in ems */
    double x, width;           /* in points, once placed */
} MeasuredColumn;

/* How many of the columns, from the first, can stand side by side in type of this size. */
guint columns_that_fit(const MeasuredColumn *columns, guint count, double size);

/* Sets `x` and `width`. */
void columns_place(MeasuredColumn *columns, guint count, double size);
