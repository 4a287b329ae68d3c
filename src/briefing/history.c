/* Gathers what the usage exports and bills come to into the briefing's one history. */
#include "base/text.h"
#include "briefing/loader.h"

typedef struct {
    Loader *loader;
    GHashTable *ids; /* an accelerator's name in a file -> its id */
} Naming;

/* Schedulers name a family, such as "h100". That is the variant that the briefing has, if it has just one. */
static const Record *variant_in_briefing(const Naming *naming, const GPtrArray *variants) {
    const GPtrArray *own = naming->loader->briefing->records[SECTION_ACCELERATORS];
    const Record *found = NULL;
    for (guint i = 0, count = 0; i < own->len; i++)
        if (records_find(variants, ((const Record *)own->pdata[i])->id))
            found = count++ ? NULL : own->pdata[i];
    return found;
}

static const Record *find_accelerator(Naming *naming, const char *name, Place place) {
    Loader *loader = naming->loader;
    const GPtrArray *variants = accelerators_match(loader, name, 0);
    const Record *held = variant_in_briefing(naming, variants);
    if (held)
        return held;
    const char *likeliest = variants->len > 1 ? ((const Record *)variants->pdata[0])->id : NULL;
    g_autoptr(Record) user = record_new("usage", place, BASIS_MEASURED);
    const Record *accelerator =
        accelerators_use(loader, user, record_set_text(user, "name", likeliest ? likeliest : name, place));
    if (likeliest && accelerator)
        finding_advise(
            findings_add(loader->briefing->findings, "ambiguous-accelerator", SEVERITY_NOTE, "usage", place,
                         "'%s' in %s is taken to be the %s.", name, place.file, record_text(accelerator, "name")),
            "If it is another, put this under 'accelerators' in briefing.yaml: {id: ITS ID, aliases: [\"%s\"]}.", name);
    return accelerator;
}

static const char *id_of(const char *name, Place place, void *data) {
    Naming *naming = data;
    if (name && !g_hash_table_contains(naming->ids, name)) {
        const Record *accelerator = find_accelerator(naming, name, place);
        g_hash_table_insert(naming->ids, (char *)name, accelerator ? (char *)accelerator->id : NULL);
    }
    return g_hash_table_lookup(naming->ids, name);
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
