/* What the label of a spec sheet's figure means, from its parts: a precision, a memory or a power, and words that
 * qualify it. Vendors combine these too freely for a list of synonyms. */
#pragma once

#include "ingest/tables/headings/heading.h"

#define SPEC_MOST_PEAKS 5

/* The heading has no key where the label is none of those, or where a word makes it something else. */
Heading spec_label_read(const char *text);

/* Whether the label names the precision of `key`, as "BF16/FP16/TF32" does three. That of an accumulator is none. */
gboolean spec_label_names(const char *text, const char *key);
/* The keys of the peaks that it names, in its own order. Returns how many. */
guint spec_label_peaks(const char *text, const char *keys[SPEC_MOST_PEAKS]);
/* Whether it names any number format, with or without a key: FP64 and INT8 too. */
gboolean spec_label_has_format(const char *text);
/* Whether it is of the tensor or matrix units. */
gboolean spec_label_is_matrix(const char *text);
/* Whether its figures are for one clock, compute unit, watt or dollar, and so are not a device's. */
gboolean spec_label_is_per_part(const char *text);
