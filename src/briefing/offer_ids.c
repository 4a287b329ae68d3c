/* The ids of offers that come from files. Briefings refer to them, so reading a file better must not change them. */
#include "briefing/offer_ids.h"

#include "base/text.h"
#include "records/quotation.h"

#include <string.h>

#define ID_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_"
/* Ids hold the catalog's id for these accelerators, and for any other the name as the file prints it. A row that is
 * added to the catalog therefore changes no id. */
#define NAMED_BY_CATALOG                                                                                               \
    "v100-sxm-16 v100-sxm-32 v100-pcie-16 a100-sxm-40 a100-pcie-40 a100-sxm-80 a100-pcie-80 h100-sxm h100-pcie "       \
    "h100-nvl h200-sxm h200-nvl gh200-96 gh200-144 b200 gb200 b300 gb300 l40s l4 mi300x mi325x mi355x gaudi3 tpu-v5p " \
    "tpu-v6e"

gboolean offer_has_capex(const Record *offer) {
    g_autoptr(GPtrArray) lines = record_lines(offer, "capex");
    return lines->len || record_fact(offer, "capex");
}

gboolean offer_is_priced(const Record *offer) {
    return offer_has_capex(offer) || record_fact(offer, "price");
}

static const char *printed_or(const Record *record, const char *printed, const char *key) {
    return record_text(record, record_fact(record, printed) ? printed : key);
}

static const char *accelerator_in_id(Loader *loader, const char *name) {
    const GPtrArray *found = accelerators_match(loader, name, 0);
    const char *only = NULL;
    for (guint i = 0; i < found->len; i++) {
        const Record *accelerator = found->pdata[i];
        if (accelerator->basis == BASIS_CATALOG && !text_among(accelerator->id, NAMED_BY_CATALOG))
            continue;
        if (only)
            return name;
        only = accelerator->id;
    }
    return only ? only : name;
}

static const char *make_id(const Origin *row, const char *accelerator, const char *kind) {

    const char *provider =
        record_fact(row->record, "named_after") ? NULL : printed_or(row->record, "printed_provider", "provider");
    g_autofree char *file = entries_id_of_path(row->reading->file, 1);
    g_autofree char *id = text_slug(text_intern("%s %s %s", provider ? provider : file, accelerator, kind ? kind : ""));
    return intern(id);
}

/* "acme-h100-sxm-reserved". A letter often has a price for each term, so there the term is part of it. With
 * `by_headings`, the kind is the one that a table's headings alone would give. */
static const char *id_of(Loader *loader, const Origin *row, gboolean by_headings) {
    const Record *record = row->record;
    const char *own = record->id ? record->id : record_text(record, "id");
    if (own)
        return own;
    const char *name = printed_or(record, "printed_name", "accelerator");
    const char *kind = by_headings ? printed_or(record, "printed_kind", "kind") : record_text(record, "kind");
    kind = record_fact(record, "listed") && text_is(kind, "on-demand") ? NULL : kind;
    if (record_fact(quotation_of(record), "in_words") && record_fact(record, "term_months"))
        kind = text_intern("%s %.0fm", kind, record_number(record, "term_months", 0));
    return make_id(row, name ? accelerator_in_id(loader, name) : "", kind);
}

static gboolean is_mentioned(const Loader *loader, const char *id) {
    const char *text = loader->briefing->text;
    for (const char *at = text; at && (at = strstr(at, id)); at++)
        if ((at == text || !strchr(ID_LETTERS, at[-1])) && !strspn(at + strlen(id), ID_LETTERS))
            return TRUE;
    return FALSE;
}

const char *offer_id_in_use(Loader *loader, const Origin *row, const char *id, GHashTable *row_ids) {
    const Record *record = row->record;
    const char *name = record_text(record, "accelerator");
    const Fact *kind = record_fact(record, "kind");
    gboolean is_lease = offer_kind_named(record_text(record, "kind")) == offer_kind(OFFER_LEASE);
    if (!name || !kind || record_fact(record, "id") || record_fact(record, "listed") ||
        !(quotation_of(record) || kind->inferred || is_lease) || is_mentioned(loader, id))
        return id;
    g_autofree char *family = g_strndup(name, strcspn(name, " "));
    const char *names[] = {name, family}, *kinds[] = {kind->value.text, "on-demand",
                                                      is_lease               ? "reserved"
                                                      : quotation_of(record) ? "buy"
                                                                             : "on-demand"};
    for (guint i = 0; i < G_N_ELEMENTS(names) * G_N_ELEMENTS(kinds); i++) {
        const char *other = make_id(row, accelerator_in_id(loader, names[i % 2]), kinds[i / 2]);
        const Record *typed = entries_find(loader, SECTION_OFFERS, other);
        if (!g_hash_table_contains(row_ids, other) && !(typed && offer_is_priced(typed)) && is_mentioned(loader, other))
            return other;
    }
    return id;
}

static guint count_up(GHashTable *counts, const char *id) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, id)) + 1;
    g_hash_table_insert(counts, (char *)id, GUINT_TO_POINTER(count));
    return count;
}

/* Whether the briefing names an id that the rows have only if they are numbered without regard to their tiers. */
static gboolean counts_across_tiers(Loader *loader, const GArray *rows) {
    g_autoptr(GHashTable) by_tier = g_hash_table_new(NULL, NULL), across = g_hash_table_new(NULL, NULL);
    gboolean has_tiers = FALSE;
    for (guint i = 0; i < rows->len; i++)
        has_tiers |= record_fact(g_array_index(rows, Origin, i).record, "printed_kind") != NULL;
    for (guint i = 0; has_tiers && i < rows->len; i++)
        count_up(by_tier, id_of(loader, &g_array_index(rows, Origin, i), FALSE));
    for (guint i = 0; has_tiers && i < rows->len; i++) {
        const char *id = id_of(loader, &g_array_index(rows, Origin, i), TRUE);
        guint number = count_up(across, id);
        if (number > GPOINTER_TO_UINT(g_hash_table_lookup(by_tier, id)) &&
            is_mentioned(loader, number > 1 ? text_intern("%s-%u", id, number) : id))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *offer_ids_make(Loader *loader, const GArray *rows) {
    GPtrArray *ids = g_ptr_array_new();
    gboolean by_headings = counts_across_tiers(loader, rows);
    for (guint i = 0; i < rows->len; i++)
        g_ptr_array_add(ids, (char *)id_of(loader, &g_array_index(rows, Origin, i), by_headings));
    return ids;
}
