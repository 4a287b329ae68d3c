#include "briefing/databases.h"

#include "base/text.h"

/* A file with more devices than this is a database. */
#define MOST_DEVICES_IN_SHEET 30

static void add_names(GHashTable *names, const GPtrArray *records, const char *key) {
    for (guint i = 0; i < records->len; i++)
        if (record_text(records->pdata[i], key))
            g_hash_table_add(names, (char *)record_text(records->pdata[i], key));
}

static GHashTable *find_names(const Loader *loader) {
    GHashTable *names = g_hash_table_new(NULL, NULL);
    for (int section = 0; section < SECTION_COUNT; section++)
        add_names(names, loader->briefing->records[section], section == SECTION_ACCELERATORS ? "name" : "accelerator");
    for (guint i = 0; i < loader->inputs->len; i++)
        add_names(names, ((const Reading *)loader->inputs->pdata[i])->records, "accelerator");
    return names;
}

/* The rows of the catalog, or failing those of `devices`, that the names mean. With no names, all of the catalog's. */
static GHashTable *find_wanted(Loader *loader, const GPtrArray *devices) {
    g_autoptr(GHashTable) names = find_names(loader);
    GHashTable *wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; !g_hash_table_size(names) && i < loader->catalog->accelerators->len; i++)
        g_hash_table_add(wanted, loader->catalog->accelerators->pdata[i]);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, names);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        g_autoptr(GPtrArray) known = catalog_match_accelerator(loader->catalog->accelerators, name, 0);
        g_autoptr(GPtrArray) own = known->len ? NULL : catalog_match_accelerator(devices, name, 0);
        for (guint i = 0; i < (own ? own : known)->len; i++)
            g_hash_table_add(wanted, (own ? own : known)->pdata[i]);
    }
    return wanted;
}

static gboolean is_wanted(Loader *loader, GHashTable *wanted, const Record *device) {
    g_autoptr(GPtrArray) known =
        catalog_match_accelerator(loader->catalog->accelerators, device->id, record_number(device, "memory_gb", 0));
    return g_hash_table_contains(wanted, known->len ? known->pdata[0] : device);
}

static void take_wanted(Loader *loader, const Origin *all, guint count, GArray *chosen) {
    g_autoptr(GPtrArray) devices = records_new();
    for (guint i = 0; i < count; i++) {
        Record *device = record_copy(all[i].record);
        device->id = record_text(device, "name");
        g_ptr_array_add(devices, device);
    }
    g_autoptr(GHashTable) wanted = find_wanted(loader, devices);
    guint before = chosen->len;
    for (guint i = 0; i < count; i++)
        if (is_wanted(loader, wanted, devices->pdata[i]))
            g_array_append_val(chosen, all[i]);
    const char *file = all->reading->file;
    finding_advise(findings_add(loader->briefing->findings, "left-out", SEVERITY_NOTE, file, place_line(file, 0),
                                "%s describes %u devices, of which %u bear on this briefing.", file, count,
                                chosen->len - before),
                   "To add another, give its 'name' under 'accelerators'.");
}

GArray *databases_choose(Loader *loader) {
    g_autoptr(GArray) sheets = files_records(loader->inputs, "accelerator");
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Origin));
    const Origin *all = (const Origin *)sheets->data;
    for (guint first = 0, end = 0; first < sheets->len; first = end) {
        while (end < sheets->len && all[end].reading == all[first].reading)
            end++;
        if (end - first > MOST_DEVICES_IN_SHEET)
            take_wanted(loader, &all[first], end - first, chosen);
        else
            g_array_append_vals(chosen, &all[first], end - first);
    }
    return chosen;
}
