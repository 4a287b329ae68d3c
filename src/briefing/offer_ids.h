/* The ids of offers that come from files. */
#pragma once

#include "briefing/loader.h"

/* An interned id for each of `rows` (Origin), before any number that tells copies apart. */
GPtrArray *offer_ids_make(Loader *loader, const GArray *rows);

/* A briefing may know an offer by the id that it has without the document's terms and parts lists: as a purchase or on
 * demand, and by the GPU's family alone. That id holds where no other row has it. */
const char *offer_id_in_use(Loader *loader, const Origin *row, const char *id, GHashTable *row_ids);

gboolean offer_has_capex(const Record *offer);
gboolean offer_is_priced(const Record *offer);
