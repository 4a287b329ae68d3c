/* Finds the value of one input at which the recommendation changes. It tries values as --set would, so whatever it
 * finds is confirmed by --set: quantities are sized again, and budgets rule options in and out. */
#pragma once

#include "model/state.h"

typedef struct {
    const Figure *input;
    double value;       /* the nearest, to four digits, at which the answer is another */
    const char *winner; /* that answer: an option's id, or "none". NULL where nothing was found */
} Tipping;

/* Goes from the input's value towards `limit`, until `wanted` wins, or with that NULL until any other than today's
 * does. The trial is on the input's ledger, and is left reset. */
Tipping tipping_find(Trial *trial, const Figure *input, double limit, const Entity *wanted);
