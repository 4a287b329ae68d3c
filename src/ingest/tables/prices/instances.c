/* The catalog's instance types, by name. */
#include "ingest/tables/prices/instances.h"

#include "records/catalog.h"

#include <string.h>

enum { KEY_BYTES = 48 };

struct Instances {
    GPtrArray *records;
    GHashTable *by_key;
};

static const char *make_key(const char *name, char key[KEY_BYTES]) {
    gsize length = 0;
    for (const char *at = g_str_has_prefix(name, "ml.") ? name + strlen("ml.") : name; *at && length + 1 < KEY_BYTES;
         at++)
        if (g_ascii_isalnum(*at))
            key[length++] = g_ascii_tolower(*at);
    key[length] = '\0';
    return g_str_has_prefix(key, "standard") ? key + strlen("standard") : key;
}

Instances *instances_new(void) {
    Instances *instances = g_new(Instances, 1);
    instances->records = catalog_table("instances", "instance");
    instances->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < instances->records->len; i++) {
        Record *record = instances->records->pdata[i];
        char key[KEY_BYTES];
        g_hash_table_insert(instances->by_key, g_strdup(make_key(record_text(record, "instance"), key)), record);
    }
    return instances;
}

void instances_free(Instances *instances) {
    g_hash_table_unref(instances->by_key);
    g_ptr_array_unref(instances->records);
    g_free(instances);
}

const Record *instances_find(const Instances *instances, const char *name) {
    char key[KEY_BYTES];
    return g_hash_table_lookup(instances->by_key, make_key(name, key));
}
