/* An order of things that are bought: an offer for each system, with the other lines as its costs. */
#include "base/text.h"
#include "ingest/tables/quotes/sale.h"
#include "records/quotation.h"

#define WITH_VAT "\\b(inc|incl|including|inkl)\\b.{0,8}\\b(vat|gst|mwst|ust)\\b|\\b(ttc|brutto)\\b"
#define FOR_A_TERM "\\b(subscription|rent|rental)\\b"

#define YEARLY_LICENCE "^(?=.*\\b(licen[cs]es?|software|ai enterprise)\\b).*\\b(1[ -]?(years?|yr)|annual)\\b"

static gboolean is_for_a_term(const Sale *sale, const Row *row) {
    Paper *paper = sale->paper;
    return paper_matches(paper, FOR_A_TERM "|" YEARLY_LICENCE, row->description) || row->term_months > 0 ||
           paper_matches(paper, "\\d+ ?(mo|yr|year)", row->quantity.rest) ||
           (row->parts->len && paper_matches(paper, "for \\d+ mo\\(s\\)$", g_array_index(row->parts, Part, 0).text));
}

static Record *add_cost(const Sale *sale, Record *offer, const System *system, guint index) {
    const Row *row = sale->order->rows->pdata[index];
    if (row == system->row || g_ptr_array_find(system->cards, row, NULL))
        return sale_add_line(sale, offer, index, row == system->row ? "system" : "gpus", "capex.server");
    if (row->kind == ROW_DISCOUNT && !(row->period_s > 0))
        return sale_add_line(sale, offer, index, "discount", "capex.server");
    if (row->period_s >= SECONDS_IN_MONTH && row->kind == ROW_ITEM)
        return sale_add_line(sale, offer, index, "recurring", sale_name_line(offer, row, "opex_per_month"));
    if (row->period_s > 0 || (row_amount(row) > 0 && is_for_a_term(sale, row))) {
        sale_leave_out(sale, offer, index, "it recurs, so it is no part of a purchase",
                       "Give the offer its monthly cost as 'opex_per_month'.");
        return NULL;
    }
    if (sale_is_setup(sale->paper, row))
        return sale_add_line(sale, offer, index, row->kind == ROW_FREIGHT ? "freight" : "item",
                             sale_name_line(offer, row, "setup"));
    /* Parts at no price only describe the system, but a service at no price is worth knowing of. */
    if (row_amount(row) == 0 && !row->fault &&
        !paper_matches(sale->paper, "^(support|warranty|maintenance)", row->description))
        return NULL;
    return sale_add_line(sale, offer, index, "item", sale_name_line(offer, row, "capex"));
}

/* VAT is no part of the cost, but it cannot be taken out where no line gives it. */
static void check_vat(const Sale *sale, Record *offer) {
    const Order *order = sale->order;
    gboolean is_apart = FALSE;
    for (guint i = 0; i < order->rows->len; i++)
        is_apart |= ((const Row *)order->rows->pdata[i])->kind == ROW_TAX;
    if (order->ties && !is_apart && paper_matches(sale->paper, WITH_VAT, order->total->description))
        paper_doubt(sale->reading, offer, order->total->place, CHECKED_BY_EYE,
                    "'%.60s' says that the prices hold VAT, which a business gets back. It is left in the cost.",
                    order->total->description);
}

static void check_count(const Sale *sale, const System *system, Record *offer) {
    if (!record_fact(offer, "gpus_per_unit"))
        paper_doubt(sale->reading, offer, system->row->place, "defaults: {gpus_per_unit: COUNT}",
                    "Nothing says how many GPUs '%.60s' holds, so it is counted as one.", system->row->description);
}

/* With no total of them all, several systems may as well be alternatives, each of which needs the whole line. And
 * lines that cost more than the systems do are probably other machines. */
static void check_shared(const Sale *sale, Record *offer, gboolean are_minor) {
    for (guint i = 0; i < offer->parts->len; i++) {
        const Record *line = offer->parts->pdata[i];
        if (!record_fact(line, "shared") || text_is(record_text(line, "role"), "tax") ||
            record_number(line, "printed_amount", 1) == 0)
            continue;
        const char *text = text_intern("Nothing says which of the systems '%.60s' and lines like it go with, so they "
                                       "are shared in proportion to the systems' prices.",
                                       record_text(line, "description"));
        if (sale->order->ties && are_minor)
            findings_add(offer->findings, "inferred", SEVERITY_NOTE, sale->reading->file, line->place, "%s", text);
        else
            paper_doubt(sale->reading, offer, line->place, CHECKED_BY_EYE, "%s", text);
        return;
    }
}

/* The system's own line comes first, since its currency is the offer's. */
static void read_system(const Sale *sale, const System *system, const System *const *owners) {
    const Order *order = sale->order;
    Record *offer = sale_add_offer(sale, system, OFFER_BUY);
    add_cost(sale, offer, system, system->index);
    for (guint i = 0; i < order->rows->len; i++) {
        const Row *row = order->rows->pdata[i];
        if (i == system->index || (owners[i] && owners[i] != system))
            continue;
        guint before = offer->parts->len;
        if (row->kind == ROW_TAX)
            sale_add_tax(sale, offer, i);
        else
            add_cost(sale, offer, system, i);
        if (!owners[i] && offer->parts->len > before)
            record_set_text(offer->parts->pdata[before], "shared", "yes", row->place);
    }
    for (guint i = 0; sale->systems->len > 1 && i < order->rows->len; i++)
        if (!owners[i] || owners[i] == system)
            terms_apply_line(sale->terms, ((const Row *)order->rows->pdata[i])->line, offer);
    sale_finish(sale, offer);
    terms_note_condition(sale->paper, paper_line(sale->paper, system->row->line)->text, system->row->place, offer);
    double shared = 0, owned = 0;
    for (guint i = 0; i < order->rows->len; i++)
        *(owners[i] ? &owned : &shared) += row_amount(order->rows->pdata[i]);
    check_shared(sale, offer, shared < owned);
    check_count(sale, system, offer);
    check_vat(sale, offer);
}

void purchase_read(const Sale *sale) {
    g_autofree const System **owners = g_new0(const System *, sale->order->rows->len);
    for (guint i = 0; i < sale->order->rows->len; i++)
        owners[i] = systems_owner(sale->paper, sale->systems, sale->order, i);
    guint first = sale->reading->records->len;
    for (guint i = 0; i < sale->systems->len; i++)
        read_system(sale, &g_array_index(sale->systems, System, i), owners);
    quotation_work_out((Record **)sale->reading->records->pdata + first, sale->systems->len);
}
