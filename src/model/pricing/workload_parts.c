#include "model/pricing/workload_parts.h"

GPtrArray *workload_parts(const Entity *workload, const char *kind) {
    const GPtrArray *all = ledger_entities(workload->ledger, kind);
    GPtrArray *parts = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (entity_link(all->pdata[i], "workload") == workload)
            g_ptr_array_add(parts, all->pdata[i]);
    return parts;
}
