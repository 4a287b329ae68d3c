#include "briefing/offer_rows.h"

#include "base/text.h"
#include "briefing/offer_ids.h"
#include "records/quotation.h"

#include <math.h>
#include <string.h>

#define MOST_COMPARED 50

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

static gboolean repeats(const Fact *typed, const Fact *read) {
    return read && (value_equal(typed->value, read->value) ||
                    fabs(value_as_number(typed->value) - value_as_number(read->value)) < 1e-6);
}

/* A typed value that only repeats the document, as those that `init` writes do, gives way to it and its source. */
static void drop_repeats(Record *offer, const Record *row) {
    for (guint i = offer->facts->len; i-- > 0;) {
        const Fact *typed = offer->facts->pdata[i];
        if (!text_is(typed->key, "id") && repeats(typed, record_fact(row, typed->key)))
            g_ptr_array_remove_index(offer->facts, i);
    }
}

static gboolean is_fed(const Record *row, const char *key) {
    for (guint i = 0; i < row->parts->len; i++)
        if (record_text(row->parts->pdata[i], "feeds") == key)
            return TRUE;
    return FALSE;
}

/* The sign of one typed amount must not change the currency of all that the seller wrote. */
static void check_currency(Loader *loader, Record *offer, const Record *row) {
    const Fact *typed = record_fact(offer, "currency"), *read = record_fact(row, "currency");
    const char *code = read ? currency_code(read->value.text) : NULL;
    if (!typed || !code || currency_agrees(code, typed->value.text))
        return;
    const char *quoted = currency_meant(code, money_briefing_currency(loader));
    if (!typed->note)
        findings_add(offer->findings, "conflict", SEVERITY_WARNING, NULL, typed->place,
                     "The currency is %s at %s, but %s at %s. The first is used, and no amount is converted.",
                     typed->value.text, entries_where(typed->place), quoted, entries_where(read->place));
    else if (currency_agrees(typed->note, quoted))
        record_remove(offer, "currency");
    else
        problems_add(loader->problems, typed->place,
                     "This amount is not in %s, the currency of offer '%s' (%s). Give all of an offer's money in one "
                     "currency.",
                     quoted, offer->id, entries_where(read->place));
}

/* A buyer who states the tax that they bear knows better than the seller's estimate. The offer's own comes first. */
static gboolean overrules_tax(const Loader *loader, Record *offer, const Record *row) {
    const Fact *own = record_fact(offer, "sales_tax"), *printed = record_fact(row, "sales_tax");
    const Fact *stated = own ? own : record_fact(briefing_single(loader->briefing, SECTION_ASSUMPTIONS), "sales_tax");
    if (!stated || !printed || !is_fed(row, printed->key) || repeats(stated, printed))
        return FALSE;
    g_autofree char *theirs = format_fixed(100 * printed->value.number, 2);
    g_autofree char *ours = format_fixed(100 * stated->value.number, 2);
    findings_add(offer->findings, "left-out", SEVERITY_NOTE, NULL, printed->place,
                 "The quotation's sales tax comes to %s%%. The %s%% at %s is used in its place, so the order differs "
                 "from the printed total.",
                 theirs, ours, entries_where(stated->place));
    return TRUE;
}

/* Takes the row's facts. Those that its parts feed stay worked out, so that the ledger gives them formulas. */
static void take_facts(Loader *loader, Record *offer, const Record *row) {
    g_autoptr(Record) plain = record_copy(row);
    for (guint i = 0; i < plain->facts->len; i++) {
        Fact *fact = plain->facts->pdata[i];
        fact->worked_out &= !is_fed(row, fact->key);
    }
    check_currency(loader, offer, row);
    if (overrules_tax(loader, offer, row))
        record_remove(plain, "sales_tax");
    if (quotation_of(row))
        drop_repeats(offer, row);
    guint typed = offer->facts->len;
    entries_take_all(offer, SECTION_OFFERS, plain);
    for (guint i = typed; i < offer->facts->len; i++) {
        Fact *fact = offer->facts->pdata[i];
        fact->worked_out = record_fact(row, fact->key)->worked_out;
    }
    const Fact *rate = record_fact(row, "price_per_gpu_hour");
    if (!offer_is_priced(offer) && rate) {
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
    if (!typed || !entries_is_typed(loader, record_fact(typed, "id")) || (offer_is_priced(typed) && !quotation_of(row)))
        typed = entries_add(loader, SECTION_OFFERS, record_new("offer", row->place, BASIS_QUOTED), id);
    g_hash_table_add(completed, typed);
    return typed;
}

/* Rows that share an id are numbered, and a briefing adds keys to a later one under its number, as in "acme-h100-2". */
static const char *numbered_if_typed(Loader *loader, const char *id, guint number, GHashTable *row_ids) {
    const char *numbered = text_intern("%s-%u", id, number);
    const Record *typed = number > 1 ? entries_find(loader, SECTION_OFFERS, numbered) : NULL;
    return typed && !offer_is_priced(typed) && !g_hash_table_contains(row_ids, numbered) ? numbered : id;
}

void offer_rows_add(Loader *loader, const GArray *rows) {
    g_autoptr(GPtrArray) ids = offer_ids_make(loader, rows);
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) orders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) completed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rows->len; i++)
        g_hash_table_insert(by_id, ids->pdata[i], g_ptr_array_new());
    for (guint i = 0; i < rows->len; i++) {
        const Origin *origin = &g_array_index(rows, Origin, i);
        const Record *row = origin->record;
        GPtrArray *earlier = g_hash_table_lookup(by_id, ids->pdata[i]);
        const char *id = offer_id_in_use(loader, origin, ids->pdata[i], by_id);
        Record *offer = offer_for(loader, row, numbered_if_typed(loader, id, earlier->len + 1, by_id), completed);
        offer->place = row->place;
        take_facts(loader, offer, row);
        take_parts(offer, row, orders);
        if (!record_fact(row, "listed"))
            check_second_price(offer, row, earlier);
        g_ptr_array_add(earlier, (Record *)row);
    }
}
