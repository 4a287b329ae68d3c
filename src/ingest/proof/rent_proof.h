/* A rent is within reach of any real one. The bounds are wide: they catch a machine's price that was taken for one
 * GPU's, a month's for an hour's or yen for dollars, and say nothing of whether a price is a good one. */
#pragma once

#include "ingest/reader.h"

/* Whether one GPU of this name could be let for `rate` an hour. Any of the texts may be NULL; no currency is taken
 * as dollars, and one whose worth is unknown allows any rate. */
gboolean rent_is_in_reach(const char *accelerator, const char *kind, const char *currency, double rate);

/* For an offer that is made after its file was proved. */
void rent_doubt_if_out_of_reach(Record *offer);

/* Notes a doubt on each offer whose rent is out of reach. */
void rent_prove(Reading *reading);
