/* One offer from one entry of a quote sheet or a rate card. */
#pragma once

#include "ingest/tables/entry.h"

/* Adds the offer whose price is in the field `price`. The facts of `settled`, such as its kind or its count of GPUs,
 * stand in place of the entry's own cells. Where the entry gives several offers, each id gets its kind after it. */
Record *quotes_read_rent(const Entry *entry, const Field *price, const Record *settled, gboolean one_of_several);
