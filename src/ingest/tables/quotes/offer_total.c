/* A quote that gives only the value of the whole contract. */
#include "base/text.h"
#include "ingest/tables/quotes/offer.h"

/* All the GPUs that the contract is for; 0 where the row leaves that open. */
static double contract_gpus(const Entry *entry, const Offer *offer) {
    const Field *all = NULL, *each = NULL, *units = entry_field(entry, "quantity");
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        if (cell_is_blank(entry_cell(entry, field)))
            continue;
        if (!field->heading.key && words_find(field->text, "nodes servers instances systems racks machines count"))
            return 0;
        if (text_is(field->heading.name, "per"))
            return 0;
        if (text_is(field->heading.name, "gpus_per_unit"))
            *(heading_is_loose(&field->heading) ? &all : &each) = field;
    }
    double in_unit = record_number(offer->record, "gpus_per_unit", 0);
    Quantity count;
    if (all && each)
        return entry_read(entry, all, NULL, &count) ? count.fact.value.number : 0;
    if (units)
        return !all && entry_read(entry, units, NULL, &count) ? count.fact.value.number * in_unit : 0;
    return each ? 0 : in_unit;
}

void offer_read_total(const Entry *entry, Offer *offer, const Field *field) {
    Quantity total;
    if (!offer_read_money(entry, offer, field, NULL, &total))
        return;
    double gpus = contract_gpus(entry, offer), months = record_number(offer->record, "term_months", 0);
    if (!(gpus > 0 && months > 0) || total.measure.period_s > 0 ||
        !text_is(record_text(offer->record, "kind"), "reserved")) {
        offer_complain(entry, field,
                       "A contract's value gives a price only for a rental, with its 'Term' and all its GPUs under "
                       "'GPUs' (or 'GPUs per node' and 'Quantity'). Give those, or a 'Price per GPU-hour', or for a "
                       "purchase a 'Capex'.");
        return;
    }
    fact_infer(&total.fact, "the contract's value of %.40s, spread over %.0f GPUs and %.0f months",
               entry_cell(entry, field)->text, gpus, months);
    offer_put_money(entry, offer, "price", field, &total.fact, (Conversion){.contract_gpus = gpus});
    entry_put_text(entry, offer->record, "per", field, "gpu-hour");
    offer->price = field;
}
