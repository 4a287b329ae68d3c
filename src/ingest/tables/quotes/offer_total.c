/* A quote that gives only the value of the whole contract. */
#include "base/text.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/quotes/offer.h"
#include "ingest/tables/quotes/paper.h"

#include <math.h>

/* Sellers count a month as anything from 720 to 744 hours. */
#define MONTHS_DIFFER_BY 0.025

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
    if (!(gpus > 0 && months > 0) || total.measure.period_s > 0 || !offer_is(offer->record, OFFER_RESERVED)) {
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

void offer_check_total(const Entry *entry, const Offer *offer, const Field *field) {
    Record *record = offer->record;
    Quantity total = {.measure = field->heading.measure};
    g_autofree char *fault = quantity_read(entry->grid, field, entry_cell(entry, field), &total);
    double hours = record_number(record, "term_months", 0) * SECONDS_IN_MONTH / SECONDS_IN_HOUR;
    double rent = contract_gpus(entry, offer) * hours * record_number(record, "price_per_gpu_hour", 0);
    g_autoptr(GPtrArray) monthly = record_lines(record, "fixed_per_month"), once = record_lines(record, "setup");
    gboolean has_other_costs = monthly->len || once->len || record_has_any(record, "fixed_per_month setup");
    if (fault || !(rent > 0) || has_other_costs)
        findings_add(record->findings, "cell-skipped", SEVERITY_NOTE, entry->reading->file, total.fact.place,
                     "'%s' is not used, since the row gives its price another way.", field->text);
    else if (proof_agree(rent, total.fact.value.number, MONTHS_DIFFER_BY))
        proof_note(entry->reading, EVIDENCE_TIES, record, total.fact.place, "The price over the term makes '%s'.",
                   field->text);
    else
        proof_note(
            entry->reading, EVIDENCE_DOUBT, record, total.fact.place,
            "The price comes to %s for the row's GPUs over the term, but '%s' is printed as %.40s. The price is used.",
            paper_show(round(rent)), field->text, entry_cell(entry, field)->text)
            ->advice = proof_entry_advice(entry->reading, text_intern("columns: {\"%s\": ignore}", field->text));
}

static double unread_number(const Entry *entry, const char *headings, const Field **found) {
    for (guint i = 0; i < entry->grid->fields->len; i++) {
        const Field *field = &g_array_index(entry->grid->fields, Field, i);
        TypedNumber number;
        if ((!field->heading.key || text_is(field->heading.name, "quantity")) && !field->is_settled &&
            g_regex_match_simple(headings, field->text, G_REGEX_CASELESS, 0) &&
            number_parse(entry_cell(entry, field)->text, field->spelling.mark, &number) == NUMBER_OK) {
            *found = field;
            return number.value;
        }
    }
    return NAN;
}

void offer_check_order_total(const Entry *entry, const Offer *offer) {
    const Field *field = NULL;
    double each = offer->price ? record_number(offer->record, "capex", NAN) : NAN;
    double units = each > 0 ? unread_number(entry, "^(qty|quantity|nodes|servers|systems)$", &field) : NAN;
    double total =
        units > 0 ? unread_number(entry, "^(total|extended|amount)( price| cost)?\\W*(\\w{3}\\))?$", &field) : NAN;
    if (field && fabs(units * each - total) > 0.5 * units)
        proof_note(entry->reading, EVIDENCE_DOUBT, offer->record,
                   table_place(entry->grid->table, entry_cell(entry, field)),
                   "%.0f at %s come to %s, but '%s' is printed as %s. The price is used.", units, paper_show(each),
                   paper_show(units * each), field->text, paper_show(total))
            ->advice = proof_entry_advice(entry->reading, text_intern("columns: {\"%s\": ignore}", field->text));
}
