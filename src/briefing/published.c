/* Published facts that a briefing takes from the catalog: its region's, and the reference results for its runs. */
#include "base/text.h"
#include "briefing/loader.h"

#include <math.h>
#include <string.h>

static const Record *find_region(const GPtrArray *regions, const char *name) {
    for (guint i = 0; i < regions->len; i++) {
        g_autoptr(GPtrArray) names = catalog_names(regions->pdata[i]);
        for (guint k = 0; k < names->len; k++)
            if (g_ascii_strcasecmp(names->pdata[k], name) == 0)
                return regions->pdata[i];
    }
    return NULL;
}

void published_add_region(Loader *loader) {
    Record *assumptions = briefing_single(loader->briefing, SECTION_ASSUMPTIONS);
    Fact *name = record_fact(assumptions, "region");
    if (!name)
        return;
    const Record *region = find_region(loader->catalog->regions, name->value.text);
    if (!region) {
        g_autofree char *suggestion = entries_suggest(loader, name->value.text, loader->catalog->regions, NULL);
        problems_add(loader->problems, name->place,
                     "The catalog has no region '%s'. %s Or give 'household_kwh' and 'grid_g_per_kwh' in its place.",
                     name->value.text, suggestion);
        return;
    }
    name->value = value_text(region->id);
    static const char *const keys[] = {"household_kwh", "grid_g_per_kwh"};
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!record_fact(assumptions, keys[i]) && !record_put(assumptions, keys[i], record_fact(region, keys[i])))
            finding_advise(
                findings_add(loader->briefing->findings, "missing-input", SEVERITY_NOTE, "assumption", name->place,
                             "The catalog has no %s for %s, so the default, that of the United States, is used.",
                             keys[i], record_text(region, "name")),
                "Give '%s' under 'assumptions'.", keys[i]);
}

static double size_distance(const Record *row, double gpus) {
    return fabs(log(record_number(row, "gpus", 1) / gpus));
}

/* A step time from a benchmark that is meant to be repeated comes before a throughput from a summary. */
static gboolean is_better(const Record *row, const Record *best, double gpus) {
    if (best && !record_fact(row, "step_time_s") != !record_fact(best, "step_time_s"))
        return record_fact(row, "step_time_s") != NULL;
    if (!best || size_distance(row, gpus) != size_distance(best, gpus))
        return !best || size_distance(row, gpus) < size_distance(best, gpus);
    return strverscmp(record_text(row, "release"), record_text(best, "release")) > 0;
}

/* A model counts by its shape, so that one from a config.json is compared and one cut down is not. */
static const Record *find_reference(const Loader *loader, const Record *run) {
    const Record *model = entries_find(loader, SECTION_MODELS, record_text(run, "model"));
    const Record *known = model ? models_find_shape(loader->catalog->models, model) : NULL;
    double gpus = record_number(run, "gpus", 0);
    if (!known || gpus == 0 || !text_is(schema_text(SECTION_RUNS, run, "mode"), "training"))
        return NULL;
    const Record *best = NULL;
    for (guint i = 0; i < loader->catalog->references->len; i++) {
        const Record *row = loader->catalog->references->pdata[i];
        if (text_is(record_text(row, "publisher"), "NVIDIA") && text_is(record_text(row, "model"), known->id) &&
            text_is(record_text(row, "accelerator"), record_text(run, "accelerator")) &&
            text_is(record_text(row, "precision"), schema_text(SECTION_RUNS, run, "precision")) &&
            record_number(row, "seq_len", 0) == record_number(run, "seq_len", 0) && is_better(row, best, gpus))
            best = row;
    }
    return best;
}

void published_add_references(Loader *loader) {
    const GPtrArray *runs = loader->briefing->records[SECTION_RUNS];
    for (guint i = 0; i < runs->len; i++) {
        const Record *run = runs->pdata[i];
        const Record *row = find_reference(loader, run);
        if (!row)
            continue;
        Record *reference = record_new("reference", row->place, BASIS_CATALOG);
        entries_add(loader, SECTION_REFERENCES, reference, run->id);
        record_set_text(reference, "run", run->id, row->place);
        entries_take_all(reference, SECTION_REFERENCES, row);
    }
}
