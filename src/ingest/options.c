#include "ingest/options.h"

#include "base/text.h"
#include "records/schema.h"

#include <string.h>

/* What a briefing may say that a file is, and the kinds of record that it then gives. */
static const char *const stated_kinds[][2] = {{"quote", "offer"},
                                              {"price-list", "offer"},
                                              {"spec-sheet", "accelerator"},
                                              {"results", "training serving"},
                                              {"ignore", ""}};

static const char *record_kinds_of(const char *as) {
    for (gsize i = 0; i < G_N_ELEMENTS(stated_kinds); i++)
        if (text_is(as, stated_kinds[i][0]))
            return stated_kinds[i][1];
    return NULL;
}

GPtrArray *options_list_kinds(void) {
    GPtrArray *kinds = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(stated_kinds); i++)
        g_ptr_array_add(kinds, (char *)stated_kinds[i][0]);
    for (const Reader *const *reader = reader_registry; *reader; reader++)
        if (!record_kinds_of((*reader)->format) && !text_is((*reader)->format, "pattern"))
            g_ptr_array_add(kinds, (char *)(*reader)->format);
    return kinds;
}

gboolean options_are_met(const Reading *reading) {
    const char *kinds = record_kinds_of(reading->options.as);
    for (guint i = 0; kinds && i < reading->records->len; i++)
        if (text_among(((const Record *)reading->records->pdata[i])->kind, kinds))
            return TRUE;
    return !kinds && reading->records->len > 0;
}

const char *options_format(const ReadOptions *options) {
    return record_kinds_of(options->as) ? NULL : options->as;
}

void options_fill_run(const Reading *reading, Record *record) {
    if (!reading->options.entry || !text_among(record->kind, "training serving"))
        return;
    g_autoptr(GPtrArray) defaults = record_lines(reading->options.entry, "defaults");
    for (guint i = 0; i < defaults->len; i++) {
        const Fact *fact = defaults->pdata[i];
        const char *key = fact->key + strlen("defaults.");
        if (schema_key(SECTION_RUNS, key) && !record_fact(record, key))
            record_put(record, key, fact);
    }
}
