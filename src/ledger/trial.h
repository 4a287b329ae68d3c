/* A trial asks what the figures would be if some of them had other values. It never alters the ledger, and it works out
 * only the figures that are asked for and that depend on a change. Make it once the ledger has all its figures. */
#pragma once

#include "ledger/ledger.h"

typedef struct Trial Trial;

Trial *trial_new(const Ledger *ledger);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* Holds a figure, even a derived one, at this value until the next reset. Setting the same one again is cheap. */
void trial_set(Trial *trial, const Figure *figure, Value value);
/* Lets go of every figure that was set. */
void trial_reset(Trial *trial);

/* None, or NaN, for NULL. */
Value trial_value(Trial *trial, const Figure *figure);
double trial_number(Trial *trial, const Entity *entity, const char *column);

/* What `result` comes to with only `input` changed. NaN for none. */
double trial_outcome(Trial *trial, const Figure *input, Value value, const Figure *result);
