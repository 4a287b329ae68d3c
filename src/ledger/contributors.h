/* The figures that a formula's value is made of. */
#pragma once

#include "ledger/ledger.h"

/* Appends, perhaps with repeats, those that the formula names; but of the two ranges of a `sumif`, only the places
 * that match, so that a quarter lists its three months and not every month. */
void figure_contributors(const Figure *figure, GPtrArray *contributors);
