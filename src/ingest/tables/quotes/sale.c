#include "ingest/tables/quotes/sale.h"

#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/offer_kinds.h"
#include "records/currency.h"

#include <string.h>

#define LONGEST_LINE_NAME 40

static const Row *row_at(const Sale *sale, guint index) {
    return sale->order->rows->pdata[index];
}

static void add_quotation(const Sale *sale, Record *offer) {
    const Order *order = sale->order;
    Record *part = record_new("quotation", order->total ? order->total->place : row_at(sale, 0)->place, BASIS_QUOTED);
    part->id = text_intern("%s#%u", sale->reading->file, sale->number);
    if (order->total) {
        record_set_printed(part, "printed_total", order->total->amount);
        record_set_number(part, "rounding", order->rounding, part->place);
    }
    g_ptr_array_add(offer->parts, part);
}

Record *sale_add_offer(const Sale *sale, const System *system, OfferKindId kind) {
    const Row *row = system->row;
    Record *offer = reading_add(sale->reading, "offer", row->place);
    offer->basis = BASIS_QUOTED;
    const Passage *seller = row_cell(row, HOLDS_SELLER);
    if (seller)
        record_set_text(offer, "provider", seller->text, seller->place);
    offer_set_kind(offer, kind, row->place);
    record_set_text(offer, "accelerator", system->gpus.name, system->place);
    Fact *count = record_set_number(offer, "gpus_per_unit", system->gpus.count, system->place);
    if (system->gpus.why)
        fact_infer(count, "because %s", system->gpus.why);
    if (system->doubt)
        paper_doubt(sale->reading, offer, system->place, "defaults: {accelerator: NAME, gpus_per_unit: COUNT}",
                    "'%.60s' %s. The first is used.", row->description, system->doubt);
    add_quotation(sale, offer);
    return offer;
}

static void take_currency(const Sale *sale, Record *offer, const Row *row) {
    const char *held = record_text(offer, "currency");
    if (!row->currency || text_is(row->currency, held) || (held && currency_agrees(row->currency, held)))
        return;
    if (held && !currency_agrees(held, row->currency))
        problems_add(sale->reading->problems, row->place,
                     "This offer has amounts in both %s and %s. Give all of one offer's amounts in one currency.", held,
                     row->currency);
    else
        record_set_text(offer, "currency", row->currency, row->place);
}

static Record *add_part(Record *offer, const Row *row, guint index, const char *role) {
    Record *line = record_new("quote_line", row->place, BASIS_QUOTED);
    record_set_number(line, "position", index + 1, row->place);
    record_set_text(line, "description", *row->description ? row->description : "Unnamed line", row->place);
    record_set_text(line, "role", role, row->place);
    record_set_printed(line, "quantity", row->quantity);
    record_set_printed(line, "unit_price", row->price);
    record_set_printed(line, "discount", row->discount);
    record_set_printed(line, "discount_amount", row->discount_amount);
    record_set_printed(line, "printed_amount", row->amount);
    if (row->periods != 1)
        record_set_number(line, "periods", row->periods, row->place);
    g_ptr_array_add(offer->parts, line);
    return line;
}

Record *sale_add_line(const Sale *sale, Record *offer, guint index, const char *role, const char *feeds) {
    const Row *row = row_at(sale, index);
    Record *line = add_part(offer, row, index, role);
    record_set_text(line, "feeds", feeds, row->place);
    record_set_text(line, "in_total", index < sale->order->counted ? "yes" : "no", row->place);
    if (row->period_s > 0)
        record_set_number(line, "months", row->periods * row->period_s / SECONDS_IN_MONTH, row->place);
    take_currency(sale, offer, row);
    if (row->is_too_long)
        problems_add(sale->reading->problems, row->place,
                     "This row has more fields than there are headings, so a value probably holds the separator, as in "
                     "1,790. Put that value in quotation marks.");
    if (!*row->description && row_amount(row) != 0)
        paper_doubt(sale->reading, offer, row->place, CHECKED_BY_EYE,
                    "An amount of %s has no description, so it may be a subtotal.", paper_show(row_amount(row)));
    if (row->fault)
        paper_doubt(sale->reading, offer, row->place, row->remedy, "%s", row->fault);
    return line;
}

const char *sale_name_line(const Record *offer, const Row *row, const char *sum) {
    g_autofree char *slug = text_slug(row->description);
    const char *name = text_intern("%s.%.*s", sum, LONGEST_LINE_NAME, slug);
    gboolean is_taken = text_is(name, "capex.server");
    for (guint i = 0; i < offer->parts->len && !is_taken; i++)
        is_taken = record_text(offer->parts->pdata[i], "feeds") == name;
    return is_taken ? text_intern("%s-%u", name, row->place.line && !row->place.page ? row->place.line : row->line + 1)
                    : name;
}

/* A buyer who is registered gets value-added tax back, and nobody gets a sales tax back. */
void sale_add_tax(const Sale *sale, Record *offer, guint index) {
    const Row *row = row_at(sale, index);
    gboolean is_sales_tax =
        paper_matches(sale->paper, "\\b(tax(es)?|pst)\\b", row->description) &&
        !paper_matches(sale->paper, "\\b(vat|gst|hst|value.added)\\b", row->description) &&
        (!record_fact(offer, "currency") || text_among(record_text(offer, "currency"), "$ USD CAD"));
    sale_add_line(sale, offer, index, "tax", is_sales_tax && row_amount(row) > 0 ? "sales_tax" : NULL);
    if (!is_sales_tax && row_amount(row) > 0)
        finding_advise(findings_add(offer->findings, "left-out", SEVERITY_NOTE, sale->reading->file, row->place,
                                    "'%.40s' of %s is taken to be recoverable, so it is no part of the cost.",
                                    row->description, paper_show(row_amount(row))),
                       "If it is not, give the offer its 'sales_tax'.");
}

void sale_leave_out(const Sale *sale, Record *offer, guint index, const char *why, const char *advice) {
    const Row *row = row_at(sale, index);
    g_autofree char *where = place_describe(row->place);
    sale_add_line(sale, offer, index, "left-out", NULL);
    Severity severity = proof_is_waived(sale->reading) ? SEVERITY_NOTE : SEVERITY_WARNING;
    finding_advise(findings_add(offer->findings, "row-skipped", severity, sale->reading->file, row->place,
                                "'%.60s', for %s at %s, is left out of the cost: %s.", row->description,
                                paper_show(row_amount(row)), where, why),
                   "%s %s", advice, proof_entry_advice(sale->reading, CHECKED_BY_EYE));
}

void sale_finish(const Sale *sale, Record *offer) {
    for (guint i = 0; i < sale->order->options->len; i++) {
        const Row *row = sale->order->options->pdata[i];
        record_set_text(add_part(offer, row, sale->order->rows->len + i, "option"), "in_total", "no", row->place);
    }
    if (sale->order->total)
        take_currency(sale, offer, sale->order->total);
    terms_apply(sale->paper, sale->terms, sale->reading, offer);
}

gboolean sale_is_setup(Paper *paper, const Row *row) {
    return row->kind == ROW_FREIGHT || (!row->columns && row->kind == ROW_ITEM) ||
           paper_matches(paper,
                         "^\\W*((on-?site|professional|rack|one-time|hardware|system|cluster) "
                         ")?(install|onboarding|migration|set-?up|deployment|commissioning|inbetriebnahme)",
                         row->description);
}
