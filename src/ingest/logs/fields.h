/* Values within one line of a log. A number that is absent is NAN, which a record takes as no fact. */
#pragma once

#include "base/timestamp.h"

#include <math.h>

#define GB_PER_GIB 1.073741824
#define GB_PER_MIB 0.001048576

/* What follows the first `label` in `text`, past any spaces, quotes, colon or equals sign. NULL if it is not there, or
 * if `text` is NULL. */
const char *field_after(const char *text, const char *label);

/* The number that `text` starts with, which may have commas between thousands. Returns its end, or NULL. */
const char *field_scan(const char *text, double *number);

/* The number that follows `label`. */
double field_number(const char *text, const char *label);

/* The number that ends a space before `label`. */
double field_number_before(const char *text, const char *label);

/* What follows `label` up to `stop` or the end of the line, interned and without outer spaces; NULL if empty. */
const char *field_text(const char *text, const char *label, const char *stop);

/* The length of time that `at` starts with: "04:36", "1:04:36.10" or "2 days, 1:04:36". */
double field_elapsed_s(const char *at);

typedef struct {
    double seconds; /* NAN with no parts */
    double tick_s;  /* the unit of the last part */
    guint parts;
    const char *end;
} FieldSpan;

/* The length of time that `at`, which may be NULL, starts with: "1d 2h 3m 4s" or "0h:01m:18s". */
FieldSpan field_spelt_time(const char *at);

/* `first`, unless that is absent. */
double field_either(double first, double second);
