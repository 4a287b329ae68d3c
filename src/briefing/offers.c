/* Makes the offers, typed or from tables, and checks that each is whole and of one kind. */
#include "base/text.h"
#include "briefing/loader.h"

/* In dollars, euros or pounds: more than any one GPU is sold for. */
#define MOST_GPU_CAPEX 100000

/* The keys that only some kinds of offer have. */
static const struct {
    const char *keys;
    const char *kinds;
    const char *in_words;
} suits[] = {
    {"capex life_years resale deposit escalator cooling colo_per_kw_month", "buy", "a purchase (kind: buy)"},
    {"price per", "reserved on-demand all-in", "a rental; a purchase has 'capex'"},
    {"term_months prepay prepay_credit renewal_price", "reserved", "a reservation (kind: reserved)"},
};

gboolean offers_is_listed(const Record *offer) {
    return text_is(record_text(offer, "listed"), "yes");
}

static gboolean has_capex(const Record *offer) {
    g_autoptr(GPtrArray) lines = record_lines(offer, "capex");
    return lines->len || record_fact(offer, "capex");
}

static gboolean is_priced(const Record *offer) {
    return has_capex(offer) || record_fact(offer, "price");
}

static void infer_kind(Record *offer) {
    if (record_fact(offer, "kind") || has_capex(offer) == (record_fact(offer, "price") != NULL))
        return;
    if (has_capex(offer))
        fact_infer(record_set_text(offer, "kind", "buy", offer->place), "because it has a capital cost");
    else if (record_fact(offer, "term_months"))
        fact_infer(record_set_text(offer, "kind", "reserved", offer->place), "because it has a price and a term");
    else
        fact_infer(record_set_text(offer, "kind", "on-demand", offer->place), "because it has a price and no term");
}

/* A table's column may be filled in for every row, so there only an unsuitable price is a problem. */
static void check_suitable(Loader *loader, Record *offer, const char *kind) {
    for (guint i = offer->facts->len; i-- > 0;) {
        const Fact *fact = offer->facts->pdata[i];
        const Key *key = schema_key(SECTION_OFFERS, fact->key);
        for (guint k = 0; key && k < G_N_ELEMENTS(suits); k++) {
            if (!text_among(key->name, suits[k].keys) || text_among(kind, suits[k].kinds))
                continue;
            gboolean matters = fact->value.kind == VALUE_NUMBER && fact->value.number != 0;
            if (entries_is_typed(loader, fact) || (matters && text_among(key->name, "capex price")))
                problems_add(loader->problems, fact->place,
                             "The offer '%s' is of kind %s, and '%s' belongs to %s. Remove it, or change the kind.",
                             offer->id, kind, key->name, suits[k].in_words);
            else if (matters)
                findings_add(offer->findings, "left-out", SEVERITY_NOTE, NULL, fact->place,
                             "%s at %s is left out, since it belongs to %s.", key->name, entries_where(fact->place),
                             suits[k].in_words);
            if (!entries_is_typed(loader, fact))
                g_ptr_array_remove_index(offer->facts, i);
            break;
        }
    }
}

static void check_whole(Loader *loader, const Record *offer, const char *kind) {
    if (!record_fact(offer, "accelerator"))
        problems_add(loader->problems, offer->place,
                     "The offer '%s' names no accelerator. Give its 'accelerator'; 'gpubrief catalog' lists them.",
                     offer->id);
    if (!kind)
        problems_add(loader->problems, offer->place,
                     "The offer '%s' needs a 'kind': buy, with 'capex'; or reserved, on-demand or all-in, with 'price' "
                     "and 'per'.",
                     offer->id);
    else if (text_is(kind, "buy") && !has_capex(offer))
        problems_add(loader->problems, offer->place, "The offer '%s' has no cost. Give its 'capex', for one unit.",
                     offer->id);
    else if (!text_is(kind, "buy") && !record_fact(offer, "price"))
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
    if (sign && !entries_is_typed(loader, sign) && !record_fact(offer, "gpus_per_unit"))
        findings_add(offer->findings, "missing-input", SEVERITY_WARNING, NULL, sign->place,
                     "The price at %s seems to be for a whole machine, but nothing says how many GPUs that has, so it "
                     "is counted as one. Add a column 'GPUs per node', or give '%s' its 'gpus_per_unit'.",
                     entries_where(sign->place), offer->id);
}

static void complete(Loader *loader, Record *offer) {
    infer_kind(offer);
    Fact *currency = record_fact(offer, "currency");
    if (currency)
        money_settle(loader, currency);
    const char *kind = record_text(offer, "kind");
    if (kind)
        check_suitable(loader, offer, kind);
    gboolean is_sound = !g_hash_table_contains(loader->faulty, offer);
    if (is_sound)
        check_whole(loader, offer, kind);
    if (is_sound && !text_is(kind, "buy") && record_fact(offer, "price") && !record_fact(offer, "per"))
        problems_add(loader->problems, record_place(offer, "price"),
                     "The price of '%s' has no basis. Add 'per': gpu-hour, unit-hour, gpu-month or unit-month.",
                     offer->id);
    check_unit_size(loader, offer);
    accelerators_resolve(loader, offer);
}

/* "acme-h100-sxm-reserved" */
static const char *id_of(Loader *loader, const Origin *row) {
    const Record *record = row->record;
    const char *own = record->id ? record->id : record_text(record, "id");
    if (own)
        return own;
    const char *name = record_text(record, record_fact(record, "printed_name") ? "printed_name" : "accelerator");
    const GPtrArray *found = name ? accelerators_match(loader, name, 0) : NULL;
    const char *kind = record_text(record, "kind");
    kind = record_fact(record, "listed") && text_is(kind, "on-demand") ? NULL : kind;
    const char *provider =
        record_text(record, record_fact(record, "printed_provider") ? "printed_provider" : "provider");
    g_autofree char *file = entries_id_of_path(row->reading->file, 1);
    g_autofree char *id = text_slug(text_intern("%s %s %s", provider ? provider : file,
                                                found && found->len == 1 ? ((Record *)found->pdata[0])->id
                                                : name                   ? name
                                                                         : "",
                                                kind ? kind : ""));
    return intern(id);
}

/* A typed offer with no price of its own adds keys to the row that has its id. */
static void add_row(Loader *loader, const Origin *row) {
    const char *id = id_of(loader, row);
    Record *offer = entries_find(loader, SECTION_OFFERS, id);
    if (!offer || is_priced(offer) || !entries_is_typed(loader, record_fact(offer, "id")))
        offer = entries_add(loader, SECTION_OFFERS, record_new("offer", row->record->place, BASIS_QUOTED), id);
    offer->place = row->record->place;
    entries_take_all(offer, SECTION_OFFERS, row->record);
    const Fact *rate = record_fact(row->record, "price_per_gpu_hour");
    if (!is_priced(offer) && rate) {
        record_put(offer, "price", rate)->worked_out = FALSE;
        record_set_text(offer, "per", "gpu-hour", rate->place);
    }
}

/* With no briefing file to name one, the currency is that of the prices, if they have only one. */
static void infer_currency(Loader *loader) {
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    const Fact *only = NULL;
    for (guint i = 0; i < offers->len; i++) {
        const Fact *currency = record_fact(offers->pdata[i], "currency");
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
    for (guint i = 0; i < rows->len; i++) {
        const Origin *row = &g_array_index(rows, Origin, i);
        if (offers_is_listed(row->record))
            g_array_append_val(listed, *row);
        else
            add_row(loader, row);
    }
    g_autoptr(GArray) chosen = price_lists_choose(loader, listed);
    for (guint i = 0; i < chosen->len; i++)
        add_row(loader, &g_array_index(chosen, Origin, i));
    const GPtrArray *offers = loader->briefing->records[SECTION_OFFERS];
    for (guint i = 0; i < offers->len; i++)
        complete(loader, offers->pdata[i]);
    if (!loader->has_setup)
        infer_currency(loader);
}
