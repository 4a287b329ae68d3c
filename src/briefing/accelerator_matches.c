/* Remembers which rows of the catalog a name means, since a price list repeats a few names many times. */
#include "briefing/loader.h"

#include "base/text.h"

#include <math.h>

const GPtrArray *accelerators_match(Loader *loader, const char *name, double memory_gb) {
    const char *key = text_intern("%ld %s", lround(fmin(memory_gb, 1e6)), name);
    GPtrArray *found = g_hash_table_lookup(loader->matches, key);
    if (!found) {
        found = catalog_match_accelerator(loader->catalog->accelerators, name, memory_gb);
        g_hash_table_insert(loader->matches, (gpointer)key, found);
    }
    return found;
}
