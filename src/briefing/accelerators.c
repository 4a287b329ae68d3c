/* Accelerators: the catalog, with what is typed and what spec sheets say laid over it. */
#include "base/text.h"
#include "briefing/databases.h"
#include "briefing/loader.h"

#include <math.h>

/* Datasheets round: 989.4 and 989, or 1,980 and 1,979, are one figure. */
static const double ROUNDING_SLACK = 0.01;
/* A B200 is sold as 180 GB and as 192 GB. */
static const double MEMORY_SLACK = 0.12;

static gboolean looks_sparse(const Fact *fact, const Record *known) {
    const char *key =
        text_is(fact->key, "dense_fp16_tflops") && !record_fact(known, fact->key) ? "dense_bf16_tflops" : fact->key;
    const Fact *dense = record_fact(known, key);
    return g_str_has_prefix(key, "dense_") && dense && dense->basis == BASIS_CATALOG &&
           catalog_looks_sparse(fact->value.number, dense->value.number);
}

static void report_sparse(Record *accelerator, const Fact *fact) {
    finding_advise(
        findings_add(
            accelerator->findings, "sparse-peak", SEVERITY_WARNING, NULL, fact->place,
            "%s gives %s TFLOPS for the %s of %s, about twice the catalog's. That is the figure with sparsity, "
            "which ordinary training and serving do not reach. It is used as typed, so MFU reads half of what it "
            "is.",
            entries_where(fact->place), entries_show(fact),
            text_intern("d%s", schema_key(SECTION_ACCELERATORS, fact->key)->label + 1),
            record_text(accelerator, "name")),
        "Halve it.");
}

static void replace_in_pool(Loader *loader, const Record *known, Record *record) {
    GPtrArray *pool = loader->catalog->accelerators;
    guint index = pool->len;
    if (known && g_ptr_array_find(pool, known, &index))
        g_ptr_array_remove_index(pool, index);
    g_ptr_array_insert(pool, (gint)index, record_copy(record));
    g_hash_table_remove_all(loader->matches);
}

static void merge_typed(Loader *loader, Record *typed) {
    g_autofree char *id = g_ascii_strdown(typed->id, -1);
    const Record *known = records_find(loader->catalog->accelerators, id);
    if (!record_fact(typed, "name"))
        record_set_text(typed, "name", known ? record_text(known, "name") : typed->id,
                        known ? known->place : typed->place);
    const GPtrArray *alike = accelerators_match(loader, record_text(typed, "name"), 0);
    const Record *yardstick = known ? known : alike->len ? alike->pdata[0] : NULL;
    for (guint i = 0; i < typed->facts->len; i++)
        if (looks_sparse(typed->facts->pdata[i], yardstick))
            report_sparse(typed, typed->facts->pdata[i]);
    for (guint i = 0; known && i < known->facts->len; i++) {
        const Fact *fact = known->facts->pdata[i];
        if (text_is(fact->key, "aliases"))
            record_append(typed, fact->key, fact->value, fact->place)->basis = BASIS_CATALOG;
        else if (!record_fact(typed, fact->key))
            record_put(typed, fact->key, fact);
    }
    if (known && !text_is(record_text(typed, "name"), record_text(known, "name")))
        record_append(typed, "aliases", record_fact(known, "name")->value, known->place)->basis = BASIS_CATALOG;
    replace_in_pool(loader, known, typed);
}

/* The briefing's own record of one of the pool. */
static Record *put_in_use(Loader *loader, const Record *known) {
    Record *used = entries_find(loader, SECTION_ACCELERATORS, known->id);
    return used ? used : entries_add(loader, SECTION_ACCELERATORS, record_copy(known), known->id);
}

static Record *add_unknown(Loader *loader, const Fact *name) {
    Record *record = record_new("accelerator", name->place, name->basis);
    record_set_text(record, "name", name->value.text, name->place);
    g_autofree char *slug = text_slug(name->value.text);
    const char *id = g_str_has_prefix(slug, "nvidia-") ? slug + sizeof "nvidia" : slug;
    entries_add(loader, SECTION_ACCELERATORS, record,
                records_find(loader->catalog->accelerators, id) ? text_intern("%s-other", id) : id);
    replace_in_pool(loader, NULL, record);
    return record;
}

static const char *list_variants(const GPtrArray *found) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++)
        g_ptr_array_add(ids, (gpointer)((Record *)found->pdata[i])->id);
    g_autofree char *list = text_list(ids, "or");
    return intern(list);
}

static void lay_over(Record *accelerator, const Fact *fact) {
    const Fact *held = record_fact(accelerator, fact->key);
    if (!held || held->basis != BASIS_CATALOG) {
        entries_take(accelerator, SECTION_ACCELERATORS, fact->key, fact);
        return;
    }
    gboolean differs = fabs(fact->value.number / held->value.number - 1) > ROUNDING_SLACK;
    /* "1.4 TB" for eight GPUs is the catalog's 180 GB each, rounded. */
    if (differs && fabs(fact->value.number - held->value.number) < fact->last_digit / 2)
        return;
    if (differs)
        findings_add(accelerator->findings, "conflict", SEVERITY_WARNING, NULL, fact->place,
                     "%s of %s is %s at %s, but %s in the catalog. The spec sheet's is used.", fact->key,
                     record_text(accelerator, "name"), entries_show(fact), entries_where(fact->place),
                     entries_show(held));
    record_put(accelerator, fact->key, fact);
}

/* Where one peak counts sparsity unmarked, so may those that the catalog has no figure to check. */
static gboolean has_sparse_peak(const Record *sheet, const Record *known) {
    for (guint i = 0; i < sheet->facts->len; i++) {
        const Fact *fact = sheet->facts->pdata[i];
        if (fact->value.kind == VALUE_NUMBER && looks_sparse(fact, known))
            return TRUE;
    }
    return FALSE;
}

/* "H100 SXM" with 94 GB is not the catalog's H100 SXM, and must not change what "H100 80GB HBM3" means. */
static gboolean is_other_memory(const Record *sheet, const Record *known) {
    const Fact *held = record_fact(known, "memory_gb");
    return held && held->basis == BASIS_CATALOG &&
           fabs(record_number(sheet, "memory_gb", held->value.number) / held->value.number - 1) > MEMORY_SLACK;
}

static void merge_sheet(Loader *loader, const Record *sheet) {
    const Fact *name = record_fact(sheet, "name");
    if (!name || record_is_doubtful(sheet)) {
        findings_copy(loader->briefing->findings, sheet->findings, NULL);
        return;
    }
    const GPtrArray *found = accelerators_match(loader, name->value.text, record_number(sheet, "memory_gb", 0));
    gboolean is_variant = found->len && is_other_memory(sheet, found->pdata[0]);
    gboolean is_new = found->len == 0 || is_variant;
    gboolean is_ambiguous = found->len > 1 && !is_variant;
    Fact own_name = *name;
    if (is_variant)
        own_name.value =
            value_text(text_intern("%s %ldGB", name->value.text, lround(record_number(sheet, "memory_gb", 0))));
    Record *used = is_new ? add_unknown(loader, &own_name) : put_in_use(loader, found->pdata[0]);
    g_autoptr(Record) before = record_copy(used);
    if (is_ambiguous)
        finding_advise(findings_add(used->findings, "ambiguous-accelerator", SEVERITY_WARNING, NULL, name->place,
                                    "'%s' at %s could be %s, so the catalog's figures are used and not the sheet's.",
                                    name->value.text, entries_where(name->place), list_variants(found)),
                       "To use the sheet's, name the variant in it.");
    gboolean is_sparse = has_sparse_peak(sheet, before);
    for (guint i = 0; i < sheet->facts->len; i++) {
        const Fact *fact = sheet->facts->pdata[i];
        gboolean is_figure = fact->value.kind == VALUE_NUMBER && fact->value.number > 0;
        if (!schema_key(SECTION_ACCELERATORS, fact->key) || fact->worked_out ||
            (is_sparse && g_str_has_prefix(fact->key, "dense_")))
            continue;
        if ((is_figure && !is_ambiguous) || (is_new && !text_among(fact->key, "id name")))
            lay_over(used, fact);
    }
    findings_copy(used->findings, sheet->findings, NULL);
    replace_in_pool(loader, records_find(loader->catalog->accelerators, used->id), used);
}

void accelerators_merge(Loader *loader) {
    const GPtrArray *typed = loader->briefing->records[SECTION_ACCELERATORS];
    for (guint i = 0; i < typed->len; i++)
        merge_typed(loader, typed->pdata[i]);
    g_autoptr(GArray) sheets = databases_choose(loader);
    for (guint i = 0; i < sheets->len; i++)
        merge_sheet(loader, g_array_index(sheets, Origin, i).record);
}

/* One chip may be sold by the memory that is fitted and by the part of it that can be used. The catalog's figure gives
 * way to a name's, and where names differ the least holds, so that nothing is said to fit which might not. */
static void take_named_memory(Record *used, const Fact *name) {
    double named_gb = catalog_named_memory_gb(name->value.text);
    Fact *held = record_fact(used, "memory_gb");
    gboolean is_settled = !held || (held->basis != BASIS_CATALOG && !held->inferred);
    if (is_settled || !(fabs(named_gb / held->value.number - 1) < MEMORY_SLACK))
        return;
    /* A note shows that an earlier name has stated it. */
    double least_gb = held->note ? fmin(named_gb, held->value.number) : named_gb;
    held->note = held->note ? held->note : intern("as a name also states");
    if (named_gb != held->value.number && !findings_find(used->findings, "conflict", NULL))
        finding_advise(findings_add(used->findings, "conflict", SEVERITY_WARNING, NULL, name->place,
                                    "'%s' at %s is read as the %s, whose memory is also given as %s GB. The least that "
                                    "any name states is used, though a job may be able to use less.",
                                    name->value.text, entries_where(name->place), record_text(used, "name"),
                                    entries_show(held)),
                       "To settle it, give '%s' its 'memory_gb' under 'accelerators'.", used->id);
    if (least_gb != held->value.number)
        fact_infer(record_put(used, "memory_gb",
                              &(Fact){.value = value_number(least_gb), .place = name->place, .basis = name->basis}),
                   "from its name");
}

const Record *accelerators_use(Loader *loader, Record *user, const Fact *name) {
    const char *text = name->value.text;
    const GPtrArray *found = accelerators_match(loader, text, 0);
    if (found->len == 0 && entries_is_typed(loader, name)) {
        g_autofree char *suggestion = entries_suggest(loader, text, loader->catalog->accelerators, NULL);
        problems_add(loader->problems, name->place,
                     "There is no accelerator '%s'. %s A new one can be described under 'accelerators'.", text,
                     suggestion);
        return NULL;
    }
    if (found->len == 0) {
        Record *unknown = add_unknown(loader, name);
        if (catalog_named_memory_gb(text) > 0)
            fact_infer(record_set_number(unknown, "memory_gb", catalog_named_memory_gb(text), name->place),
                       "from its name");
        finding_advise(findings_add(unknown->findings, "missing-input", SEVERITY_NOTE, NULL, name->place,
                                    "%s is not in the catalog, so its peaks and power are unknown.", text),
                       "Add its spec sheet, or describe '%s' under 'accelerators'.", unknown->id);
        return unknown;
    }
    Record *used = put_in_use(loader, found->pdata[0]);
    take_named_memory(used, name);
    if (found->len > 1) {
        g_hash_table_insert(loader->unsure, user, (gpointer)list_variants(found));
        finding_advise(findings_add(user->findings, "ambiguous-accelerator", SEVERITY_WARNING, NULL, name->place,
                                    "'%s' at %s could be %s, which differ in speed and price. %s is taken.", text,
                                    entries_where(name->place), list_variants(found), record_text(used, "name")),
                       "Give 'accelerator' to settle it.");
    }
    return used;
}

void accelerators_resolve(Loader *loader, Record *user) {
    Fact *name = record_fact(user, "accelerator");
    const Record *accelerator = name ? accelerators_use(loader, user, name) : NULL;
    if (accelerator)
        name->value = value_text(accelerator->id);
}
