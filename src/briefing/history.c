/* Gathers what the usage exports and bills come to into the briefing's one history. */
#include "base/text.h"
#include "briefing/loader.h"

typedef struct {
    Loader *loader;
    GHashTable *ids; /* an accelerator's name in a file -> its id */
} Naming;

static const char *id_of(const char *name, Place place, void *data) {
    Naming *naming = data;
    const char *id = name ? g_hash_table_lookup(naming->ids, name) : NULL;
    if (!name || id)
        return id;
    g_autoptr(Record) user = record_new("usage", place, BASIS_MEASURED);
    const Record *accelerator = accelerators_use(naming->loader, user, record_set_text(user, "name", name, place));
    findings_copy(naming->loader->briefing->findings, user->findings, "usage");
    id = accelerator ? accelerator->id : NULL;
    g_hash_table_insert(naming->ids, (char *)name, (char *)id);
    return id;
}

void history_collect(Loader *loader) {
    Briefing *briefing = loader->briefing;
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < loader->inputs->len; i++) {
        const Reading *reading = loader->inputs->pdata[i];
        if (!reading->history)
            continue;
        briefing->history = briefing->history ? briefing->history : history_new();
        history_add(briefing->history, reading->history, id_of, &(Naming){loader, ids});
    }
    g_autoptr(GArray) exports = files_records(loader->inputs, "usage bill");
    for (guint i = 0; i < exports->len; i++) {
        const Record *record = g_array_index(exports, Origin, i).record;
        g_ptr_array_add(briefing->exports, record_copy(record));
        findings_copy(briefing->findings, record->findings, text_is(record->kind, "usage") ? "usage" : "spend");
    }
}
