/* The filled parts of a plot: stacked areas or columns, and bands. Each value holds for a period, which runs from its x
 * to the next x that any filled series has. The last period is as long as the one before it. */
#pragma once

#include "render/chart/placer.h"

typedef struct Fills Fills;

/* It is empty where the chart has no such series. */
Fills *fills_new(Canvas *canvas);
void fills_free(Fills *fills);

/* Widens the ranges to hold them. */
void fills_include(const Fills *fills, Range *across, Range *up);
/* The end of the period that starts at `x`; `x` itself where none does. */
double fills_period_end(const Fills *fills, double x);

void fills_add_to_key(const Fills *fills, Key *key);
void fills_draw(const Fills *fills, const Scale *x, const Scale *y, Placer *placer);
/* Prints each column's total over it, if all of them fit. */
void fills_draw_totals(const Fills *fills, const Scale *x, const Scale *y);
