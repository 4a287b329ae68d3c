/* Checks that each workload asks one question, and gives each service the APIs that it is set against. */
#include "base/text.h"
#include "briefing/loader.h"

#define RATE "requests_per_minute"

static const struct {
    const char *key;
    const char *other;
    const char *remedy;
} clashes[] = {
    {RATE, "tokens", "Keep the rate to size a service that is always on, or 'tokens' to price a fixed amount of work."},
    {RATE, "samples", "Keep the rate to size a service, or 'samples' to price a fixed amount of work."},
    {RATE, "gpus", "Take out 'gpus': they are worked out from the rate."},
    {RATE, "days", "Take out 'days': a service has no deadline."},
    {RATE, "mfu", "Take out 'mfu': a service is sized from a serving run."},
    {RATE, "precision", "Take out 'precision': a service has that of its runs."},
    {"days", "months", "Keep 'days' for a deadline, or 'months' for GPUs that are kept on."},
};

static void check_keys(Loader *loader, const Record *workload) {
    for (guint i = 0; i < G_N_ELEMENTS(clashes); i++)
        if (record_fact(workload, clashes[i].key) && record_fact(workload, clashes[i].other))
            problems_add(loader->problems, record_place(workload, clashes[i].other),
                         "The workload '%s' has both '%s' and '%s'. %s", workload->id, clashes[i].key, clashes[i].other,
                         clashes[i].remedy);
    for (guint i = 0; !record_fact(workload, RATE) && i < workload->facts->len; i++) {
        const Fact *fact = workload->facts->pdata[i];
        if (text_among(fact->key, "peak_factor input_len output_len spare_replicas apis") &&
            fact == record_fact(workload, fact->key) && !g_hash_table_contains(loader->faulty, workload))
            problems_add(loader->problems, fact->place,
                         "'%s' is for a service, and the workload '%s' has no rate. Give its '" RATE
                         "' in place of 'tokens', or take out '%s'.",
                         fact->key, workload->id, fact->key);
    }
}

/* A typed entry with a row's id and no prices adds its keys to that row. */
static void add_row(Loader *loader, const Record *row) {
    const char *provider = record_text(row, "provider"), *model = record_text(row, "name");
    const char *name = provider && model ? text_intern("%s %s", provider, model) : provider ? provider : model;
    g_autofree char *id = text_slug(name ? name : "api");
    Record *api = entries_find(loader, SECTION_APIS, id);
    if (!api || record_has_any(api, "input_per_mtok output_per_mtok input_price output_price"))
        api = entries_add(loader, SECTION_APIS, record_new("api", row->place, BASIS_QUOTED), id);
    if (!record_fact(api, "name"))
        record_set_text(api, "name", name, row->place);
    entries_take_all(api, SECTION_APIS, row);
    const Record *known = model ? catalog_match_model(loader->catalog->models, model) : NULL;
    record_set_text(api, "serves", known ? known->id : NULL, row->place);
    record_set_text(api, "listed_as", api->basis == BASIS_QUOTED ? model : NULL, row->place);
}

static gboolean has_price(const Record *api, const char *direction) {
    return record_fact(api, text_intern("%s_per_mtok", direction)) ||
           (record_fact(api, text_intern("%s_price", direction)) &&
            record_fact(api, text_intern("%s_tokens", direction)));
}

static void check_api(Loader *loader, Record *api) {
    if (record_fact(api, "currency"))
        money_settle(loader, record_fact(api, "currency"));
    gboolean is_priced = has_price(api, "input") && has_price(api, "output");
    if (!is_priced && !g_hash_table_contains(loader->faulty, api))
        problems_add(loader->problems, api->place,
                     "The API '%s' lacks a price. Give its 'input_per_mtok' and 'output_per_mtok', each for a million "
                     "tokens.",
                     api->id);
}

void workloads_collect(Loader *loader) {
    const GPtrArray *workloads = loader->briefing->records[SECTION_WORKLOADS];
    const GPtrArray *apis = loader->briefing->records[SECTION_APIS];
    gboolean has_service = FALSE;
    for (guint i = 0; i < workloads->len; i++) {
        check_keys(loader, workloads->pdata[i]);
        has_service |= record_fact(workloads->pdata[i], RATE) != NULL;
    }
    g_autoptr(GArray) rows = files_records(loader->inputs, "api");
    if (!has_service && (apis->len || rows->len))
        finding_advise(
            findings_add(loader->briefing->findings, "left-out", SEVERITY_NOTE, NULL,
                         apis->len ? ((Record *)apis->pdata[0])->place : g_array_index(rows, Origin, 0).record->place,
                         "The APIs' prices are not used, since no workload gives '" RATE "'."),
            "Add one that does, to set their bills beside that of GPUs.");
    for (guint i = 0; has_service && i < rows->len; i++)
        add_row(loader, g_array_index(rows, Origin, i).record);
    for (guint i = 0; has_service && i < apis->len; i++)
        check_api(loader, apis->pdata[i]);
}
