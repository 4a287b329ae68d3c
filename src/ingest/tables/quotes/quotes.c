/* An entry of a quote sheet becomes an offer. */
#include "ingest/tables/quotes/quotes.h"

#include "base/text.h"
#include "ingest/tables/devices.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/prices/tier.h"
#include "ingest/tables/quotes/offer.h"

#include <math.h>
#include <string.h>

#define FORMS "sxm sxm2 sxm4 sxm5 sxm6 pcie nvl oam"

/* The cell may say more than the kind: "Reserved, 12 months", "1-year commit". */
static void read_kind(const Entry *entry, Record *record, const Field *field) {
    Tier tier = tier_of_kind(entry_cell(entry, field)->text);
    entry_put_text(entry, record, "kind", field, (tier.kind ? tier.kind : offer_kind(OFFER_ON_DEMAND))->name);
    if (tier.term_months > 0 && !entry_field(entry, "term_months"))
        record_set_number(record, "term_months", tier.term_months, record_place(record, "kind"));
}

/* A column of its own may give the form or the memory that tells a GPU's variants apart. */
static const char *with_variant(const Entry *entry, const char *name) {
    const char *typed = entry_text(entry, "form") ? entry_text(entry, "form") : entry_text(entry, "kind");
    const char *form = typed ? words_find(typed, FORMS) : NULL;
    if (form && !words_find(name, FORMS))
        name =
            text_intern("%s %.*s", name, (int)strlen(form), strcasestr(typed, form) ? strcasestr(typed, form) : form);
    const char *memory = entry_text(entry, "gpu_memory");
    const char *size = memory ? words_find(memory, "16 32 40 80 16gb 32gb 40gb 80gb") : NULL;
    return size && words_find(name, "a100 v100") && !strcasestr(name, "GB") ? text_intern("%s %.2sGB", name, size)
                                                                            : name;
}

static void read_accelerator(const Entry *entry, Record *record, const Field *field) {
    const char *name;
    guint count = quantity_count_devices(entry_cell(entry, field)->text, &name);
    Mention mention = heading_is_loose(&field->heading) ? devices_find(entry_cell(entry, field)->text) : (Mention){0};
    if (mention.count && !count) {
        count = mention.count;
        name = mention.name;
    }
    Fact *fact = entry_put_text(entry, record, "accelerator", field, with_variant(entry, name));
    if (fact && count && !entry_field(entry, "gpus_per_unit") && !record_fact(record, "gpus_per_unit"))
        record_set_number(record, "gpus_per_unit", count, fact->place);
}

static void read_basis(const Entry *entry, Offer *offer, const Field *field) {
    g_autofree char *text = g_strconcat("per ", entry_cell(entry, field)->text, NULL);
    Measure measure = measure_of(entry_cell(entry, field)->text);
    measure = measure.dimension ? measure_of(text) : measure;
    if (measure.unknown || !measure_suits(&measure, UNIT_MONEY) || measure.scope == SCOPE_FLEET)
        offer_complain(
            entry, field,
            text_intern("'%.80s' does not say what the price is for. Use one of: gpu-hour, unit-hour, gpu-month, "
                        "unit-month.",
                        entry_cell(entry, field)->text));
    if (!measure.scope && words_find(text, "gpu"))
        measure.scope = SCOPE_GPU;
    offer->basis = measure;
}

/* What other cells depend on: the kind, the size of a unit, the currency and what a price is per. */
static void read_frame(const Entry *entry, const Field *field, void *data) {
    Offer *offer = data;
    const char *key = field->heading.name, *text = entry_cell(entry, field)->text;
    const char *name;
    Quantity quantity;
    if (field != entry_field(entry, key) || record_fact(offer->settled, key))
        return;
    if (text_is(key, "accelerator") || (text_is(key, "gpus_per_unit") && quantity_count_devices(text, &name))) {
        read_accelerator(entry, offer->record, field);
        if (text_is(key, "gpus_per_unit"))
            record_set_number(offer->record, key, quantity_count_devices(text, &name),
                              table_place(entry->grid->table, entry_cell(entry, field)));
    } else if (text_is(key, "per")) {
        read_basis(entry, offer, field);
    } else if (text_is(key, "currency")) {
        offer_read_currency(entry, offer->record, field);
    } else if (text_is(key, "kind") && (tier_of_kind(text).kind || words_find(text, "hourly"))) {
        read_kind(entry, offer->record, field);
    } else if (text_is(key, "kind") && (words_find(text, FORMS " rent rental rented cloud dedicated") ||
                                        (offer->settled && !words_find(text, "all tco")))) {
        return; /* the price and the term tell which kind it is */
    } else if (text_among(key, "kind gpus_per_unit") && entry_read(entry, field, NULL, &quantity)) {
        if (heading_is_loose(&field->heading) && text_is(key, "gpus_per_unit") &&
            quantity.fact.value.number > MOST_GPUS_IN_SERVER)
            fact_infer(&quantity.fact, "'%s' is taken as the least that can be ordered", field->text);
        entry_put(entry, offer->record, key, field, &quantity.fact);
    }
}

/* Brings an amount to what its key is for: one unit, one GPU or the whole fleet. Returns its name, or NULL. */
static const char *place_amount(const Entry *entry, const Offer *offer, const Field *field, Quantity *quantity) {
    const char *key = field->heading.key->name, *name = field->heading.name;
    const char *line = name + strlen(key);
    Scope scope = quantity->measure.scope;
    double gpus = record_number(offer->record, "gpus_per_unit", 1);
    gboolean for_fleet = text_among(key, "setup fixed_per_month");
    if (scope == SCOPE_FLEET && text_is(key, "opex_per_month"))
        return text_intern("fixed_per_month%s", line);
    if (scope && scope != SCOPE_FLEET && text_is(key, "fixed_per_month"))
        name = text_intern("opex_per_month%s", line);
    else if (scope && scope != SCOPE_FLEET && text_is(key, "setup") && offer_is(offer->record, OFFER_BUY))
        name = text_intern("capex%s", *line ? line : ".setup");
    else if (scope && for_fleet != (scope == SCOPE_FLEET)) {
        offer_complain(
            entry, field,
            text_intern("'%s' cannot be brought to %s, since the number of units is not known here. Give it for %s.",
                        field->text, key, for_fleet ? "the whole fleet" : "one unit"));
        return NULL;
    }
    if (text_is(key, "facility_w_per_gpu"))
        fact_scale(&quantity->fact, scope == SCOPE_UNIT ? 1 / gpus : 1, "divided among the unit's GPUs");
    else if (scope == SCOPE_GPU && !unit_is_money(field->heading.key->unit))
        fact_scale(&quantity->fact, gpus, "given per GPU, so multiplied by the GPUs in a unit");
    if (text_is(field->heading.implies, "guessed") && !scope)
        fact_infer(&quantity->fact, "'%s' is taken as %s", field->text, field->heading.key->label);
    return name;
}

static gboolean is_contract_price(const Field *field) {
    return text_is(field->heading.name, "price") && text_among(field->heading.implies, "on-demand reserved");
}

/* Some headings have a second, looser use. Returns what to type instead of such a cell, or NULL. */
static const char *other_use(const Entry *entry, const Offer *offer, const Field *field) {
    const Cell *cell = entry_cell(entry, field);
    const char *key = field->heading.name;
    if (!text_among(key, "renewal_price lead_months availability prepay deposit valid_until"))
        return NULL;
    gboolean is_number = cell_starts_with_number(cell);
    Measure measure = measure_of(cell->text + strspn(cell->text, "0123456789"));
    if (text_is(key, "renewal_price") && offer->total)
        return "Give a 'Price' too, so that the basis of both is known.";
    if (text_is(key, "lead_months") && !is_number && strpbrk(cell->text, G_CSET_DIGITS))
        return "Give the weeks or months from signing to delivery.";
    if (text_is(key, "availability") && !cell->broken && (!is_number || measure.dimension || date_clue(cell->text)))
        return "Here availability is the share of time that the GPUs work. Give a wait under 'Lead time'.";
    if (text_among(key, "prepay deposit") && is_number && (measure.currency || cell->currency || measure.dimension))
        return "Give it as a share of the whole, such as 20%.";
    if (text_is(key, "valid_until") && !cell->broken &&
        (!strpbrk(cell->text, G_CSET_DIGITS) || words_find(cell->text, "days weeks tage jours")))
        return "Give a date.";
    return NULL;
}

/* A cell is read in its key's unit, so a yearly cost is first put back as it was printed. */
static void put_cost(const Entry *entry, Offer *offer, const char *name, const Field *field, Quantity *quantity) {
    Conversion conversion = {.gpus = quantity->measure.scope == SCOPE_GPU};
    double factor = measure_factor(&(Measure){.period_s = quantity->measure.period_s}, field->heading.key->unit);
    if (factor != 1) {
        quantity->fact.value = value_number(round(quantity->fact.value.number / factor * 1e8) / 1e8);
        quantity->fact.last_digit /= factor;
        quantity->fact.note = quantity->fact.inferred ? quantity->fact.note : NULL;
        conversion.from_s = quantity->measure.period_s;
        conversion.to_s = SECONDS_IN_MONTH;
    }
    offer_put_money(entry, offer, name, field, &quantity->fact, conversion);
}

static void read_rest(const Entry *entry, const Field *field, void *data) {
    Offer *offer = data;
    const char *key = field->heading.key->name;
    gboolean is_on_demand = offer_is(offer->record, OFFER_ON_DEMAND) || offer_is(offer->record, OFFER_SPOT);
    Quantity quantity;
    if (text_among(key, "accelerator gpus_per_unit per currency kind quantity line_item discount form gpu_memory") ||
        field == offer->price || field == offer->total || is_contract_price(field) ||
        (offer->one_of_several && text_is(key, "price")) || record_fact(offer->settled, key))
        return;
    if (text_among(key, "term_months prepay prepay_credit renewal_price") && is_on_demand &&
        (offer->one_of_several ||
         words_find(entry_cell(entry, field)->text,
                    "none no hourly monthly month flexible demand ondemand spot preemptible interruptible") ||
         text_is(entry_cell(entry, field)->text, "0")))
        return;
    if (text_is(key, "contract_value"))
        return;
    if (other_use(entry, offer, field)) {
        entry_doubt(entry, offer->record, field, other_use(entry, offer, field));
    } else if (text_among(key, "price host_price renewal_price")) {
        offer_read_second_price(entry, offer, field);
    } else if (offer_read_money(entry, offer, field, NULL, &quantity)) {
        gboolean scoped = text_among(key, vocabulary_of(TOPIC_OFFERS)->scoped_keys);
        const char *name = scoped ? place_amount(entry, offer, field, &quantity) : field->heading.name;
        if (name && unit_is_money(field->heading.key->unit) && quantity.fact.value.number > 0)
            put_cost(entry, offer, name, field, &quantity);
        else if (name)
            entry_put(entry, offer->record, name, field, &quantity.fact);
    }
}

/* Beside named lines, an amount with no name is either their total or one more line. */
static void settle_total(const Entry *entry, Record *record, const char *key) {
    g_autoptr(GPtrArray) lines = record_lines(record, key);
    const Fact *plain = record_fact(record, key);
    if (!plain || !lines->len)
        return;
    Fact whole = *plain;
    double sum = 0;
    for (guint i = 0; i < lines->len; i++)
        sum += ((const Fact *)lines->pdata[i])->value.number;
    g_ptr_array_remove(record->facts, (Fact *)plain);
    g_autoptr(GPtrArray) amounts = quotation_parts(record, "quoted_amount", key);
    if (amounts->len)
        record_set_text(amounts->pdata[0], "feeds", text_intern("%s.base", key), whole.place);
    if (fabs(sum - whole.value.number) <= 0.005 * sum)
        return;
    const Field *total = NULL;
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        total = text_is(field->heading.name, key) && words_find(field->text, "total") ? field : total;
    }
    if (total)
        offer_complain(entry, total,
                       "This total is not the sum of its lines. Mend it, or add the line that is missing.");
    else
        fact_infer(record_put(record, text_intern("%s.base", key), &whole),
                   "taken as one more line beside the named ones, since it is not their sum");
}

static void settle_kind(const Entry *entry, const Offer *offer) {
    Record *record = offer->record;
    if (record_fact(offer->settled, "kind"))
        return;
    if (offer->price && (is_contract_price(offer->price) || offer->one_of_several))
        offer_set_kind(record, text_is(offer->price->heading.implies, "reserved") ? OFFER_RESERVED : OFFER_ON_DEMAND,
                       table_place(entry->grid->table, entry_cell(entry, offer->price)));
    if (offer->price && offer->price->heading.term_months > 0)
        record_set_number(record, "term_months", offer->price->heading.term_months, record_place(record, "kind"));
    if (record_fact(record, "kind"))
        return;
    const char *term = entry_text(entry, "term_months");
    const Fact *stated = record_fact(entry->reading->options.entry, "defaults.kind");
    if (stated)
        record_put(record, "kind", stated);
    else if (offer->total)
        fact_infer(offer_set_kind(record, OFFER_RESERVED, entry->place), "it has a contract's value and a term");
    else if (!offer->price)
        fact_infer(offer_set_kind(record, OFFER_BUY, entry->place), "it has a capital cost and no rental price");
    else if (offer_is_purchase(entry, offer))
        fact_infer(offer_set_kind(record, OFFER_BUY, entry->place),
                   "its price is for no period, and too high for a rent");
    else if (term && strpbrk(term, "123456789"))
        fact_infer(offer_set_kind(record, OFFER_RESERVED, entry->place), "it has a price and a term");
    else
        fact_infer(offer_set_kind(record, OFFER_ON_DEMAND, entry->place), "it has a price and no term");
}

Record *quotes_read_rent(const Entry *entry, const Field *price, const Record *settled, gboolean one_of_several) {
    Record *record = reading_add(entry->reading, "offer", entry->place);
    record->basis = BASIS_QUOTED;
    Offer offer = {record, price, .one_of_several = one_of_several, .settled = settled};
    for (guint i = 0; settled && i < settled->facts->len; i++)
        record_put(record, ((const Fact *)settled->facts->pdata[i])->key, settled->facts->pdata[i]);
    offer.total = price || entry_field(entry, "capex") ? NULL : entry_field(entry, "contract_value");
    entry_each(entry, read_frame, &offer);
    settle_kind(entry, &offer);
    if (price)
        offer_read_price(entry, &offer);
    entry_each(entry, read_rest, &offer);
    if (offer.total)
        offer_read_total(entry, &offer, offer.total);
    for (const Key *key = schema_section(SECTION_OFFERS)->keys; key->name; key++)
        if (key->type == KEY_LINES)
            settle_total(entry, record, key->name);
    offer_read_title_currency(entry, record);
    offer_add_price_per_gpu_hour(entry, &offer);
    if (!offer.total && entry_field(entry, "contract_value"))
        offer_check_total(entry, &offer, entry_field(entry, "contract_value"));
    offer_check_order_total(entry, &offer);
    entry_fill_down(entry, record, "provider", "provider");
    entry_name(entry, record);
    Fact *id = record_fact(record, "id");
    if (id && one_of_several && price && price->heading.term_months > 0)
        id->value = value_text(text_intern("%s-%.0fm", id->value.text, price->heading.term_months));
    else if (id && one_of_several)
        id->value = value_text(text_intern("%s-%s", id->value.text, record_text(record, "kind")));
    return record;
}

static void collect_contract_price(const Entry *entry, const Field *field, void *prices) {
    (void)entry;
    if (is_contract_price(field))
        g_ptr_array_add(prices, (Field *)field);
}

/* Of the columns that name no kind of contract, the first that says what it is for, else the first. */
static void choose_price(const Entry *entry, const Field *field, void *data) {
    const Field **chosen = data;
    (void)entry;
    if (text_is(field->heading.name, "price") && !is_contract_price(field) &&
        (!*chosen || (field->heading.measure.scope && !(*chosen)->heading.measure.scope &&
                      field->heading.measure.period_s >= MIN((*chosen)->heading.measure.period_s, 1) &&
                      (!heading_is_loose(&field->heading) || heading_is_loose(&(*chosen)->heading)))))
        *chosen = field;
}

void quotes_read(const Entry *entry) {
    const Field *price = NULL;
    entry_each(entry, choose_price, &price);
    g_autoptr(GPtrArray) prices = g_ptr_array_new();
    entry_each(entry, collect_contract_price, prices);
    gboolean has_on_demand = FALSE;
    for (guint i = 0; i < prices->len; i++)
        has_on_demand |= text_is(((const Field *)prices->pdata[i])->heading.implies, "on-demand");
    /* Beside reserved prices, a plain one for the same period is the price without a term. */
    if (price && prices->len && !has_on_demand &&
        price->heading.measure.period_s == ((const Field *)prices->pdata[0])->heading.measure.period_s)
        g_ptr_array_insert(prices, 0, (Field *)price);
    price = prices->len ? prices->pdata[0] : price;
    if (!price && !entry_field(entry, "capex") && !entry_field(entry, "contract_value"))
        entry_skip(entry, SEVERITY_WARNING, "it has no price");
    else if (price && !strpbrk(entry_cell(entry, price)->text, "0123456789") &&
             words_find(entry_cell(entry, price)->text, "poa request contact call ask pending"))
        entry_skip(entry, SEVERITY_WARNING, "its price is not given yet");
    else if (!prices->len)
        quotes_read_rent(entry, price, NULL, FALSE);
    else
        for (guint i = 0; i < prices->len; i++)
            quotes_read_rent(entry, prices->pdata[i], NULL, prices->len > 1);
}
