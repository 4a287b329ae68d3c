/* An offer's money: its currency, and what its price is for. */
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/quotes/offer.h"
#include "ingest/tables/sizes.h"
#include "records/currency.h"

#include <string.h>

#define MACHINES "node server instance system rack machine host vm knoten serveur"

void offer_complain(const Entry *entry, const Field *field, const char *message) {
    problems_add(entry->reading->problems, table_place(entry->grid->table, entry_cell(entry, field)), "%s", message);
}

void offer_set_currency(const Entry *entry, Record *record, const Field *field, const char *currency) {
    const char *earlier = record_text(record, "currency");
    if (earlier && !text_is(earlier, currency) && !currency_agrees(currency, earlier) &&
        !currency_agrees(earlier, currency))
        offer_complain(entry, field,
                       text_intern("This offer has amounts in both %s and %s. Give all of one offer's amounts in one "
                                   "currency.",
                                   earlier, currency));
    else if (!earlier || currency_is_shared(earlier))
        record_set_text(record, "currency", currency, table_place(entry->grid->table, entry_cell(entry, field)));
}

void offer_read_currency(const Entry *entry, Record *record, const Field *field) {
    const char *text = entry_cell(entry, field)->text, *currency = measure_find_currency(text);
    g_autofree char *code = g_ascii_strup(text, -1);
    if (currency || (strlen(code) == 3 && strspn(code, G_CSET_A_2_Z) == 3))
        offer_set_currency(entry, record, field, currency ? currency : code);
    else
        offer_complain(entry, field, text_intern("'%.80s' is not a currency. Use a code such as USD or EUR.", text));
}

void offer_read_title_currency(const Entry *entry, Record *record) {
    const Grid *grid = entry->grid;
    guint title_rows = grid->transposed ? 1 : MIN(grid->heading_line, 20);
    for (guint row = 0; row < title_rows; row++) {
        const char *own = record_text(record, "currency");
        if (own && !currency_is_shared(own))
            return;
        for (guint column = 0; column < (grid->transposed ? 1 : 2); column++) {
            const Cell *cell = table_cell(grid->table, row, column);
            const char *named = measure_find_currency(cell->text);
            if (named && (!own || currency_agrees(own, named)) && words_find(cell->text, "in currency"))
                fact_infer(record_set_text(record, "currency", named, table_place(grid->table, cell)),
                           "named in the sheet's title");
        }
    }
}

/* What the rest of the row says of a price that is not said to be for a GPU or a unit. */
static Scope scope_from_row(const Entry *entry, const Offer *offer, Quantity *price) {
    const char *note = entry_text(entry, "note"), *currency = price->measure.currency;
    Measure remark = measure_of(note ? note : "");
    if (remark.scope && !remark.unknown)
        return remark.scope;
    const Field *count = entry_field(entry, "gpus_per_unit");
    gboolean is_machine = (!count || heading_is_loose(&count->heading)) &&
                          record_number(offer->record, "gpus_per_unit", 1) <= MOST_GPUS_IN_SERVER;
    gboolean is_dear = (!currency || text_among(currency, "$ USD EUR GBP CHF")) &&
                       price->fact.value.number * SECONDS_IN_HOUR > MOST_GPU_HOUR_PRICE * price->measure.period_s;
    if (!is_machine || !is_dear)
        return SCOPE_UNSAID;
    fact_infer(&price->fact, "taken as the price of all the row's GPUs together, since it is too high for one");
    return SCOPE_UNIT;
}

static gboolean settle_basis(const Entry *entry, const Offer *offer, const Field *field, Quantity *price) {
    Measure *measure = &price->measure;
    gboolean single = record_number(offer->record, "gpus_per_unit", 1) == 1;
    measure->scope = measure->scope ? measure->scope : single ? SCOPE_GPU : scope_from_row(entry, offer, price);
    if (measure->scope && measure->scope != SCOPE_FLEET && measure->period_s > 0)
        return TRUE;
    offer_complain(
        entry, field,
        text_intern("Nothing says whether this price is for one GPU or a whole unit, and for an hour or a month. %s It "
                    "may also be gpu-hour, gpu-month or unit-month, and a column 'Per' can give it row by row. For "
                    "prices of purchase, put 'kind: buy' in its place.",
                    proof_entry_advice(entry->reading, "defaults: {per: unit-hour}")));
    return FALSE;
}

static double basis_period(const Measure *measure) {
    return measure->period_s < SECONDS_IN_MONTH / 2 ? SECONDS_IN_HOUR : SECONDS_IN_MONTH;
}

gboolean offer_read_money(const Entry *entry, Offer *offer, const Field *field, const Measure *general,
                          Quantity *quantity) {
    Measure measure = general ? measure_over(field->heading.measure, *general) : field->heading.measure;
    /* A currency in a heading is the rule, and the row's own is the exception. */
    if (entry_field(entry, "currency") && currency_is_shared(measure.currency))
        measure.currency = NULL;
    if (!entry_read(entry, field, &measure, quantity))
        return FALSE;
    if (quantity->measure.currency && unit_is_money(field->heading.key->unit))
        offer_set_currency(entry, offer->record, field, quantity->measure.currency);
    return TRUE;
}

static gboolean has_period(const Entry *entry, const Offer *offer) {
    return offer->price->heading.measure.period_s > 0 || offer->basis.period_s > 0 ||
           measure_of(entry_cell(entry, offer->price)->text).period_s > 0;
}

void offer_put_money(const Entry *entry, Offer *offer, const char *key, const Field *field, const Fact *printed,
                     Conversion conversion) {
    if (!record_fact(offer->record, key)) {
        quotation_convert(offer->record, key, printed, conversion);
        return;
    }
    g_autoptr(Record) scratch = record_copy(offer->record);
    entry_put(entry, offer->record, key, field, quotation_convert(scratch, key, printed, conversion));
}

/* A discount comes off a list price. Any other price may be before it or after it, which is a finding. */
static double read_discount(const Entry *entry, const Offer *offer) {
    const Field *field = entry_field(entry, "discount");
    Quantity discount;
    if (!field || words_find(offer->price->text, "net netto discounted after"))
        return 0;
    if (words_find(offer->price->text, "list listenpreis"))
        return entry_read(entry, field, NULL, &discount) ? discount.fact.value.number : 0;
    if (strpbrk(entry_cell(entry, field)->text, "123456789"))
        entry_doubt(entry, offer->record, field,
                    "Head the price 'List price' to have it taken off, or 'Net price' if it already is.");
    return 0;
}

void offer_read_price(const Entry *entry, Offer *offer) {
    Quantity price;
    const Field *field = offer->price;
    const Measure *heading = &field->heading.measure, *basis = &offer->basis;
    gboolean is_bought = offer_is(offer->record, OFFER_BUY);
    Field cost = entry_field_as(field, "capex");
    if (!offer_read_money(entry, offer, is_bought && !has_period(entry, offer) ? &cost : field, basis, &price))
        return;
    Conversion conversion = {.discount = read_discount(entry, offer)};
    if ((heading->period_s > 0 && basis->period_s > 0 && heading->period_s != basis->period_s) ||
        (heading->period_s > 0 && heading->scope && basis->scope && heading->scope != basis->scope)) {
        offer_complain(entry, field,
                       "The heading and the 'Per' column disagree about what this price is for. Mend one of them.");
    } else if (is_bought && !(price.measure.period_s > 0)) {
        conversion.gpus = price.measure.scope == SCOPE_GPU;
        offer_put_money(entry, offer, "capex", field, &price.fact, conversion);
    } else if (settle_basis(entry, offer, field, &price)) {
        double period = basis_period(&price.measure);
        conversion.from_s = price.measure.period_s;
        conversion.to_s = period;
        offer_put_money(entry, offer, "price", field, &price.fact, conversion);
        const Field *per = entry_field(entry, "per");
        entry_put_text(entry, offer->record, "per", per ? per : field,
                       text_intern("%s-%s", price.measure.scope == SCOPE_GPU ? "gpu" : "unit",
                                   period == SECONDS_IN_HOUR ? "hour" : "month"));
        offer->price_measure = price.measure;
    }
}

void offer_read_second_price(const Entry *entry, Offer *offer, const Field *field) {
    Quantity other;
    Measure basis = {.scope = offer->price_measure.scope, .period_s = offer->price_measure.period_s};
    if (!(basis.period_s > 0) || !offer_read_money(entry, offer, field, &basis, &other))
        return;
    /* Beside a price per GPU, one that does not say what it is for is the machine's or the whole order's. */
    if (text_is(field->heading.name, "price") && !field->heading.measure.scope && offer->price->heading.measure.scope)
        return;
    int gpus = other.measure.scope == basis.scope ? 0 : basis.scope == SCOPE_GPU ? -1 : 1;
    offer_put_money(entry, offer, field->heading.name, field, &other.fact,
                    (Conversion){.gpus = gpus, .from_s = other.measure.period_s, .to_s = basis_period(&basis)});
}

gboolean offer_is_purchase(const Entry *entry, const Offer *offer) {
    TypedNumber number;
    const Field *field = offer->price;
    return !has_period(entry, offer) && !entry_field(entry, "term_months") &&
           (field->heading.measure.scope || offer->basis.scope || entry_field(entry, "quantity")) &&
           number_read(entry_cell(entry, field)->text, field->spelling.mark, &number) != NUMBER_INVALID &&
           number.value >
               USUAL_GPU_MONTH_PRICE *
                   (field->heading.measure.scope == SCOPE_GPU ? 1 : record_number(offer->record, "gpus_per_unit", 1));
}

void offer_add_price_per_gpu_hour(const Entry *entry, const Offer *offer) {
    Record *record = offer->record;
    const Fact *price = record_fact(record, "price");
    const char *per = record_text(record, "per");
    if (!price || !per || !offer->price)
        return;
    const char *basis = entry_text(entry, "per");
    g_autofree char *said = g_strjoin(" ", offer->price->text, entry_cell(entry, offer->price)->text, basis, NULL);
    if (g_str_has_prefix(per, "unit") && !record_fact(record, "gpus_per_unit") && words_find(said, MACHINES))
        return;
    double gpus = g_str_has_prefix(per, "gpu") ? 1 : record_number(record, "gpus_per_unit", 1);
    double hours = g_str_has_suffix(per, "hour") ? 1 : SECONDS_IN_MONTH / SECONDS_IN_HOUR;
    Fact *rate =
        record_set_number(record, "price_per_gpu_hour",
                          (price->value.number + record_number(record, "host_price", 0)) / gpus / hours, price->place);
    if (rate)
        rate->worked_out = TRUE;
}
