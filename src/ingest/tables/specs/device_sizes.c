/* A device's memory, bandwidths and power. */
#include "base/text.h"
#include "ingest/tables/specs/device.h"

#include <string.h>

/* An interconnect no faster than this, and not called a link, is the bus to the host. */
#define MOST_BUS_GB_S 128

/* A card with several power modes lists them: "350 W default, 350 W maximum, 200 W minimum". */
static const Amount *find_rated_power(const char *text, const Amount *amounts, guint count) {
    static const char *const ratings[] = {"maximum max", "default"};
    for (guint rating = 0; rating < G_N_ELEMENTS(ratings) && count > 2; rating++) {
        for (guint i = 0; i < count; i++) {
            Words after;
            words_split(text + amounts[i].offset, &after);
            for (guint k = 1; k < MIN(after.count, 3) && !g_ascii_isdigit(*after.at[k].text); k++)
                if (text_among(after.at[k].text, ratings[rating]))
                    return &amounts[i];
        }
    }
    return NULL;
}

void device_read_size(const Entry *entry, const Device *device, const Field *field, const char *key) {
    const Cell *cell = entry_cell(entry, field);
    Amount amounts[MOST_AMOUNTS];
    guint count = spec_cell_amounts(field, cell, schema_key(SECTION_ACCELERATORS, key)->unit, amounts);
    if (text_is(key, "link_gb_s")) {
        const char *bus = strcasestr(cell->text, "pcie");
        if (count &&
            ((amounts->value <= MOST_BUS_GB_S && !words_find(field->text, "nvlink link") &&
              !words_find(cell->text, "nvlink link")) ||
             (bus && (gsize)(bus - cell->text) < amounts->offset) || words_find(cell->text, "infiniband ethernet")))
            return;
    }
    if (text_is(key, "memory_bw_gb_s") && heading_is_loose(&field->heading) &&
        words_find(cell->text, "nvlink pcie infiniband ethernet"))
        return;
    const Amount *amount = text_is(key, "tdp_w") ? find_rated_power(cell->text, amounts, count) : NULL;
    amount = amount || !count ? amount : device_choose(amounts, count, key);
    if (amount)
        device_put(entry, device, field, key, amount, (Fact){.note = amount->ends_range ? "the top of a range" : NULL});
    else if (count)
        device_leave_out(entry, device, field, "it gives several figures. Give each variant a column of its own");
    else if (text_is(key, field->heading.name) && !text_is(key, "link_gb_s"))
        device_leave_out(entry, device, field, "it is not a number in a unit that suits it");
}
