/* What a heading means. It matches only if all its words outside brackets are understood, so "Spot price" and "Step
 * time variance" are never taken for a price and a step time. */
#pragma once

#include "ingest/tables/headings/vocabulary.h"
#include "ingest/tables/measure.h"

typedef struct {
    const Key *key;      /* NULL where it was not understood */
    const char *name;    /* interned: the key's name, or a named line such as "capex.network" */
    const char *implies; /* see Term */
    Measure measure;
    const char *variant; /* interned: the accelerator or precision that a column of results is for; or NULL */
    double term_months;  /* of "1-year price"; else 0 */
} Heading;

Heading heading_read(Topic topic, const char *text);
gboolean heading_is_loose(const Heading *heading);
/* Whether a number so described can be a value of the key. */
gboolean heading_suits(const Key *key, const Measure *measure);
