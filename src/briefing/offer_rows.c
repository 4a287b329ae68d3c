#include "briefing/offer_rows.h"

#include "base/text.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

#define ID_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_"
#define MOST_COMPARED 50

gboolean offer_has_capex(const Record *offer) {
    g_autoptr(GPtrArray) lines = record_lines(offer, "capex");
    return lines->len || record_fact(offer, "capex");
}

static gboolean is_priced(const Record *offer) {
    return offer_has_capex(offer) || record_fact(offer, "price");
}

static const char *accelerator_in_id(Loader *loader, const char *name) {
    const GPtrArray *found = name ? accelerators_match(loader, name, 0) : NULL;
    return found && found->len == 1 ? ((Record *)found->pdata[0])->id : name ? name : "";
}

static const char *make_id(const Origin *row, const char *accelerator, const char *kind) {
    const char *key = record_fact(row->record, "printed_provider") ? "printed_provider" : "provider";
    const char *provider = record_fact(row->record, "named_after") ? NULL : record_text(row->record, key);
    g_autofree char *file = entries_id_of_path(row->reading->file, 1);
    g_autofree char *id = text_slug(text_intern("%s %s %s", provider ? provider : file, accelerator, kind ? kind : ""));
    return intern(id);
}

/* "acme-h100-sxm-reserved". A letter often has a price for each term, so there the term is part of it. */
static const char *id_of(Loader *loader, const Origin *row) {
    const Record *record = row->record;
    const char *own = record->id ? record->id : record_text(record, "id");
    if (own)
        return own;
    const char *name = record_text(record, record_fact(record, "printed_name") ? "printed_name" : "accelerator");
    const char *kind = record_text(record, "kind");
    kind = record_fact(record, "listed") && text_is(kind, "on-demand") ? NULL : kind;
    if (record_fact(quotation_of(record), "in_words") && record_fact(record, "term_months"))
        kind = text_intern("%s %.0fm", kind, record_number(record, "term_months", 0));
    return make_id(row, accelerator_in_id(loader, name), kind);
}

static gboolean is_mentioned(const Loader *loader, const char *id) {
    const char *text = loader->briefing->text;
    for (const char *at = text; at && (at = strstr(at, id)); at++)
        if ((at == text || !strchr(ID_LETTERS, at[-1])) && !strspn(at + strlen(id), ID_LETTERS))
            return TRUE;
    return FALSE;
}

/* A briefing may know an offer by the id that it has without the document's terms and parts lists: as a purchase or on
 * demand, and by the GPU's family alone. That id holds where no other row has it. */
static const char *id_in_use(Loader *loader, const Origin *row, const char *id, GHashTable *row_ids) {
    const Record *record = row->record;
    const char *name = record_text(record, "accelerator");
    const Fact *kind = record_fact(record, "kind");
    if (!name || !kind || record_fact(record, "id") || record_fact(record, "listed") ||
        !(quotation_of(record) || kind->inferred) || is_mentioned(loader, id))
        return id;
    g_autofree char *family = g_strndup(name, strcspn(name, " "));
    const char *names[] = {name, family},
               *kinds[] = {kind->value.text, "on-demand", quotation_of(record) ? "buy" : "on-demand"};
    for (guint i = 0; i < G_N_ELEMENTS(names) * G_N_ELEMENTS(kinds); i++) {
        const char *other = make_id(row, accelerator_in_id(loader, names[i % 2]), kinds[i / 2]);
        const Record *typed = entries_find(loader, SECTION_OFFERS, other);
        if (!g_hash_table_contains(row_ids, other) && !(typed && is_priced(typed)) && is_mentioned(loader, other))
            return other;
    }
    return id;
}

static const Fact *price_of(const Record *offer) {
    const char *const keys[] = {"price", "capex", "capex.server"};
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (record_fact(offer, keys[i]))
            return record_fact(offer, keys[i]);
    return NULL;
}

/* Rows with no id are one offer if nothing but the price tells them apart. One quotation may price several builds. */
static gboolean is_one_offer(const Record *one, const Record *other) {
    const char *const telling[] = {"name",          "provider",    "kind",   "per",     "currency",
                                   "gpus_per_unit", "term_months", "prepay", "deposit", "region",
                                   "instance",      "cooling",     "note",   "terms",   "lead_months"};
    for (guint i = 0; i < G_N_ELEMENTS(telling); i++) {
        const Fact *a = record_fact(one, telling[i]), *b = record_fact(other, telling[i]);
        if (a && b ? !value_equal(a->value, b->value) : (a || b) && one->place.file == other->place.file)
            return FALSE;
    }
    return record_fact(one, "provider") && !(quotation_of(one) && one->place.file == other->place.file);
}

static void check_second_price(Record *offer, const Record *row, const GPtrArray *earlier) {
    const Fact *price = price_of(row);
    for (guint i = 0; price && i < MIN(earlier->len, MOST_COMPARED); i++) {
        const Record *other = earlier->pdata[i];
        const Fact *first = price_of(other);
        gboolean has_one_id = record_fact(row, "id") || record_fact(other, "id");
        if (!first || first->key != price->key || value_equal(first->value, price->value) ||
            !(has_one_id || is_one_offer(other, row)))
            continue;
        finding_advise(
            findings_add(offer->findings, "conflict", SEVERITY_WARNING, NULL, price->place,
                         "One offer has two prices: %s at %s, and %s at %s. Both are kept, the second as '%s'.",
                         entries_show(first), entries_where(first->place), entries_show(price),
                         entries_where(price->place), offer->id),
            "Remove the one that no longer holds, or give each an id of its own.");
        return;
    }
}

/* A typed value that only repeats the document, as those that `init` writes do, gives way to it and its source. */
static void drop_repeats(Record *offer, const Record *row) {
    for (guint i = offer->facts->len; i-- > 0;) {
        const Fact *typed = offer->facts->pdata[i], *read = record_fact(row, typed->key);
        if (read && !text_is(typed->key, "id") &&
            (value_equal(typed->value, read->value) ||
             fabs(value_as_number(typed->value) - value_as_number(read->value)) < 1e-6))
            g_ptr_array_remove_index(offer->facts, i);
    }
}

static gboolean is_fed(const Record *row, const char *key) {
    for (guint i = 0; i < row->parts->len; i++)
        if (record_text(row->parts->pdata[i], "feeds") == key)
            return TRUE;
    return FALSE;
}

/* Takes the row's facts. Those that its parts feed stay worked out, so that the ledger gives them formulas. */
static void take_facts(Loader *loader, Record *offer, const Record *row) {
    g_autoptr(Record) plain = record_copy(row);
    for (guint i = 0; i < plain->facts->len; i++) {
        Fact *fact = plain->facts->pdata[i];
        fact->worked_out &= !is_fed(row, fact->key);
    }
    /* A buyer who states the tax that they bear knows better than the seller's estimate. */
    if (is_fed(row, intern("sales_tax")) &&
        (record_fact(offer, "sales_tax") ||
         record_fact(briefing_single(loader->briefing, SECTION_ASSUMPTIONS), "sales_tax")))
        record_remove(plain, "sales_tax");
    entries_take_all(offer, SECTION_OFFERS, plain);
    const Fact *rate = record_fact(row, "price_per_gpu_hour");
    if (!is_priced(offer) && rate) {
        record_put(offer, "price", rate)->worked_out = FALSE;
        record_set_text(offer, "per", "gpu-hour", rate->place);
    }
}

/* The parts get the ids of their figures. A quotation has that of its first offer. */
static void take_parts(Record *offer, const Record *row, GHashTable *orders) {
    const Record *order = quotation_of(row);
    if (order && !g_hash_table_contains(orders, order->id))
        g_hash_table_insert(orders, (char *)order->id, (char *)offer->id);
    const char *id = order ? g_hash_table_lookup(orders, order->id) : NULL;
    for (guint i = 0; i < row->parts->len; i++) {
        Record *part = record_copy(row->parts->pdata[i]);
        g_autofree char *key = g_strdup(record_text(part, "feeds"));
        part->id = text_is(part->kind, "quotation")    ? id
                   : text_is(part->kind, "quote_line") ? text_intern("%s.%.0f", id, record_number(part, "position", 0))
                                                       : text_intern("%s.%s", offer->id, g_strdelimit(key, ".", '-'));
        g_ptr_array_add(offer->parts, part);
    }
}

/* A typed offer adds keys to the row that has its id. With a price of its own it does so only to a seller's document.
 */
static Record *offer_for(Loader *loader, const Record *row, const char *id, GHashTable *completed) {
    Record *typed = entries_find(loader, SECTION_OFFERS, id);
    for (guint copy = 2; typed && quotation_of(row) && g_hash_table_contains(completed, typed); copy++)
        typed = entries_find(loader, SECTION_OFFERS, text_intern("%s-%u", id, copy));
    if (!typed || !entries_is_typed(loader, record_fact(typed, "id")) || (is_priced(typed) && !quotation_of(row)))
        typed = entries_add(loader, SECTION_OFFERS, record_new("offer", row->place, BASIS_QUOTED), id);
    else if (quotation_of(row))
        drop_repeats(typed, row);
    g_hash_table_add(completed, typed);
    return typed;
}

void offer_rows_add(Loader *loader, const GArray *rows) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) orders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) completed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rows->len; i++) {
        g_ptr_array_add(ids, (char *)id_of(loader, &g_array_index(rows, Origin, i)));
        g_hash_table_insert(by_id, ids->pdata[i], g_ptr_array_new());
    }
    for (guint i = 0; i < rows->len; i++) {
        const Origin *origin = &g_array_index(rows, Origin, i);
        const Record *row = origin->record;
        GPtrArray *earlier = g_hash_table_lookup(by_id, ids->pdata[i]);
        Record *offer = offer_for(loader, row, id_in_use(loader, origin, ids->pdata[i], by_id), completed);
        offer->place = row->place;
        take_facts(loader, offer, row);
        take_parts(offer, row, orders);
        if (!record_fact(row, "listed"))
            check_second_price(offer, row, earlier);
        g_ptr_array_add(earlier, (Record *)row);
    }
}
