/* Makes the offers, typed or from tables, and checks that each is whole and of one kind. */
#include "base/text.h"
#include "briefing/loader.h"
#include "briefing/offer_ids.h"
#include "briefing/offer_rows.h"

/* In dollars, euros or pounds: more than any one GPU is sold for. */
#define MOST_GPU_CAPEX 100000

gboolean offers_is_listed(const Record *offer) {
    return text_is(record_text(offer, "listed"), "yes");
}

static void infer_kind(Record *offer) {
    gboolean has_price = record_fact(offer, "price") != NULL, has_buyout = record_fact(offer, "buyout") != NULL;
    if (record_fact(offer, "kind") || (offer_has_capex(offer) == has_price && !has_buyout))
        return;
    static const char *const reasons[OFFER_KIND_COUNT] = {[OFFER_BUY] = "a capital cost",
                                                          [OFFER_RESERVED] = "a price and a term",
                                                          [OFFER_LEASE] = "a buyout",
                                                          [OFFER_ON_DEMAND] = "a price and no term"};
    OfferKindId id = has_buyout                          ? OFFER_LEASE
                     : !has_price                        ? OFFER_BUY
                     : record_fact(offer, "term_months") ? OFFER_RESERVED
                                                         : OFFER_ON_DEMAND;
    fact_infer(record_set_text(offer, "kind", offer_kind(id)->name, offer->place), "because it has %s", reasons[id]);
}

/* A table's column may be filled in for every row, so there only an unsuitable price is a problem. */
static void check_suitable(Loader *loader, Record *offer, const OfferKind *kind) {
    for (guint i = offer->facts->len; i-- > 0;) {
        const Fact *fact = offer->facts->pdata[i];
        const Key *key = schema_key(SECTION_OFFERS, fact->key);
        if (!key || schema_suits(key, kind))
            continue;
        gboolean matters = fact->value.kind == VALUE_NUMBER && fact->value.number != 0;
        if (entries_is_typed(loader, fact) || (matters && text_among(key->name, "capex price")))
            problems_add(loader->problems, fact->place,
                         "The offer '%s' is of kind %s, and '%s' belongs to kind %s. Remove it, or change the kind.",
                         offer->id, kind->name, key->name, offer_kinds_with(key->suits));
        else if (matters)
            findings_add(offer->findings, "left-out", SEVERITY_NOTE, NULL, fact->place,
                         "%s at %s is left out, since it belongs to offers of kind %s.", key->name,
                         entries_where(fact->place), offer_kinds_with(key->suits));
        if (!entries_is_typed(loader, fact))
            g_ptr_array_remove_index(offer->facts, i);
    }
}

static void check_whole(Loader *loader, const Record *offer, const OfferKind *kind) {
    if (!record_fact(offer, "accelerator"))
        problems_add(loader->problems, offer->place,
                     "The offer '%s' names no accelerator. Give its 'accelerator'; 'gpubrief catalog' lists them.",
                     offer->id);
    if (!kind)
        problems_add(loader->problems, offer->place,
                     "The offer '%s' needs a 'kind': buy, with 'capex'; or %s, with 'price' and 'per'.", offer->id,
                     offer_kinds_with(OFFER_HAS_PRICE));
    else if (!(kind->traits & OFFER_HAS_PRICE) && !offer_has_capex(offer))
        problems_add(loader->problems, offer->place, "The offer '%s' has no cost. Give its 'capex', for one unit.",
                     offer->id);
    else if (kind->traits & OFFER_HAS_PRICE && !record_fact(offer, "price"))
        problems_add(loader->problems, offer->place, "The offer '%s' has no price. Give its 'price' and 'per'.",
                     offer->id);
}

/* A table that prices a server but does not count its GPUs would give that price to one GPU. */
static void check_unit_size(Loader *loader, Record *offer) {
    const Fact *per = record_fact(offer, "per");
    const Fact *capex = record_fact(offer, record_fact(offer, "capex") ? "capex" : "capex.server");
    const char *currency = record_text(offer, "currency");
    gboolean is_dear = capex && capex->value.number > MOST_GPU_CAPEX &&
                       text_among(currency ? currency : money_briefing_currency(loader), "USD EUR GBP CHF");
    const Fact *sign = is_dear ? capex : per && g_str_has_prefix(per->value.text, "unit") ? per : NULL;
    if (sign && !entries_is_typed(loader, sign) && !record_is_doubtful(offer) && !record_fact(offer, "gpus_per_unit"))
        finding_advise(findings_add(offer->findings, "missing-input", SEVERITY_WARNING, NULL, sign->place,
                                    "The price at %s seems to be for a whole machine, but nothing says how many GPUs "
                                    "that has, so it is counted as one.",
                                    entries_where(sign->place)),
                       "Add a column 'GPUs per node', or give '%s' its 'gpus_per_unit'.", offer->id);
}

static void complete(Loader *loader, Record *offer) {
    infer_kind(offer);
    Fact *currency = record_fact(offer, "currency");
    if (currency)
        money_settle(loader, currency);
    const OfferKind *kind = offer_kind_named(record_text(offer, "kind"));
    if (kind)
        check_suitable(loader, offer, kind);
    gboolean is_sound = !g_hash_table_contains(loader->faulty, offer);
    if (is_sound)
        check_whole(loader, offer, kind);
    if (is_sound && schema_suits(schema_key(SECTION_OFFERS, "price"), kind) && record_fact(offer, "price") &&
        !record_fact(offer, "per"))
        problems_add(loader->problems, record_place(offer, "price"),
                     "The price of '%s' has no basis. Add 'per': gpu-hour, unit-hour, gpu-month or unit-month.",
                     offer->id);
    check_unit_size(loader, offer);
    accelerators_resolve(loader, offer);
}

/* With no briefing file to name one, the currency is that of the prices and bills, if they have only one. */
static void infer_currency(Loader *loader) {
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    g_autoptr(GArray) bills = files_records(loader->inputs, "bill");
    const Fact *only = NULL;
    for (guint i = 0; i < offers->len + bills->len; i++) {
        const Record *priced =
            i < offers->len ? offers->pdata[i] : g_array_index(bills, Origin, i - offers->len).record;
        const Fact *currency = record_fact(priced, "currency");
        if (currency && only && !value_equal(currency->value, only->value))
            return;
        only = only ? only : currency;
    }
    if (only && !text_is(only->value.text, money_briefing_currency(loader)))
        fact_infer(record_put(briefing_ensure(loader->briefing, SECTION_SETTINGS), "currency", only),
                   "because every price is in it (%s)", entries_where(only->place));
}

void offers_collect(Loader *loader) {
    g_autoptr(GArray) rows = files_records(loader->inputs, "offer");
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_autoptr(GArray) quoted = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; i < rows->len; i++) {
        const Origin *row = &g_array_index(rows, Origin, i);
        g_array_append_vals(offers_is_listed(row->record) ? listed : quoted, row, 1);
    }
    offer_rows_add(loader, quoted);
    g_autoptr(GArray) chosen = price_lists_choose(loader, listed);
    offer_rows_add(loader, chosen);
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    for (guint i = 0; i < offers->len; i++)
        complete(loader, offers->pdata[i]);
    if (!loader->has_setup)
        infer_currency(loader);
}
