/* The amounts in a cell of a spec sheet, which is often a phrase: "Up to 700W", "312 | 624 TFLOPS*", "8x 80GB HBM3". */
#pragma once

#include "ingest/tables/headings/grid.h"

#define MOST_AMOUNTS 8

typedef struct {
    double value; /* in the unit asked for */
    double last_digit;
    Scope scope;
    gboolean total;
    gboolean ends_range; /* the 400 of "350-400W" */
    gsize offset;        /* in the cell's text */
} Amount;

/* Finds the amounts that can be in `unit`, and returns how many. A number with no unit of its own takes that of the
 * number it is paired with, or else the field's, if `unit` is the field's. */
guint spec_cell_amounts(const Field *field, const Cell *cell, Unit unit, Amount amounts[MOST_AMOUNTS]);
