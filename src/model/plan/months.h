/* The plan's dates as numbers of months: month 1 is its start. */
#pragma once

#include "model/state.h"

/* Where `entity` has the date `key`, adds the inputs KEY_year and KEY_month, and its month's number as `column`. */
Figure *months_derive(Model *model, Entity *entity, const char *key, const char *column);

/* The same for `from` and `until`, with the row `in_service`. An end before the start is a problem. */
void months_derive_service(Model *model, Entity *entity);

/* The first day of a month, in days from 1970-01-01; and the month in words, "Jan 2027". */
int months_first_day(const Ledger *ledger, int month);
const char *months_say(const Ledger *ledger, int month);
/* Sets an attribute to that first day, unless `month` is NaN. */
void months_set(Entity *entity, const char *name, double month);

/* One month of an entity's row, or NaN. */
double months_number(const Entity *entity, const char *row, int month);
