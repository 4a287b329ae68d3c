#include "ingest/tables/quotes/quotation.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/proof/proof.h"
#include "ingest/tables/headings/grid.h"
#include "ingest/tables/offer_kinds.h"
#include "ingest/tables/quotes/arithmetic.h"
#include "ingest/tables/quotes/caveats.h"
#include "ingest/tables/quotes/letter.h"
#include "ingest/tables/quotes/letterhead.h"
#include "ingest/tables/quotes/sale.h"
#include "ingest/tables/sizes.h"
#include "records/currency.h"

#define FORMAT "quote-sheet"

static gboolean may_be_quotation(const ReadOptions *options) {
    return !options->as || text_is(options->as, "quote");
}

/* A server of several GPUs, at a price that no month's rent comes to. */
static gboolean is_machine_for_sale(Paper *paper, const Row *row) {
    if (!row->columns || item_columns_find(row->columns, HOLDS_SELLER) >= 0 || paper_default(paper, "kind") ||
        paper_default(paper, "per"))
        return FALSE;
    GpuWords gpus = gpu_words_read(paper, row->text);
    Numeral price = row_sum_cell(paper, row);
    return gpus.name && gpus.count > 1 && price.currency && !(measure_of(price.rest).period_s > 0) &&
           price.value > USUAL_GPU_MONTH_PRICE * gpus.count * currency_units_to_a_dollar(price.currency);
}

/* With no quantities, or several sellers on each row, a table may as well be a list of prices: it must have a total, or
 * things that are not GPUs. */
static gboolean has_items(Paper *paper, const Rows *rows) {
    gboolean has_sum = FALSE, is_plain = FALSE, is_mixed = FALSE, is_priced = FALSE, has_one_seller = TRUE;
    const char *seller = NULL;
    for (guint i = 0; i < rows->rows->len; i++) {
        const Row *row = rows->rows->pdata[i];
        gboolean is_counted = row_cell(row, HOLDS_QUANTITY) != NULL;
        has_sum |= row->kind == ROW_SUM && *row->description && is_priced;
        is_priced |= row->columns != NULL;
        is_plain |= is_counted && item_columns_find(row->columns, HOLDS_SELLER) < 0;
        const Passage *own = is_counted ? row_cell(row, HOLDS_SELLER) : NULL;
        has_one_seller &= !own || !seller || text_is(own->text, seller);
        seller = own && row_cell(row, HOLDS_AMOUNT) ? own->text : seller;
        is_plain |= !is_counted && is_machine_for_sale(paper, row);
        is_mixed |= is_counted && !gpu_words_read(paper, row->text).name;
    }
    return is_priced && (is_plain || is_mixed || (seller && has_one_seller) || has_sum || paper_is_declared(paper));
}

gboolean quotation_is_in(const TableFile *file, const ReadOptions *options) {
    if (!may_be_quotation(options) || (!file->tables->len && !file->words->len && file->dialect != DIALECT_HTML))
        return FALSE;
    g_autoptr(Paper) paper = paper_new(file, options);
    g_autoptr(Rows) rows = rows_find(paper);
    /* Plain text is taken for a letter only once every way of splitting it into a table has been tried. */
    return has_items(paper, rows) || ((file->words->len || file->dialect == DIALECT_HTML) && letter_has_offers(paper));
}

/* The first guess under which the lines make their totals, else the one that the headings suggest. */
static Guess choose_guess(Paper *paper, double term_months) {
    for (Guess guess = 0; guess < GUESS_COUNT; guess++) {
        g_autoptr(Rows) rows = rows_find(paper);
        arithmetic_settle(paper, rows, term_months, guess);
        g_autoptr(Orders) orders = orders_find(paper, rows);
        if (!orders_count_faults(orders))
            return guess;
    }
    return GUESS_AS_HEADED;
}

static gboolean is_rented(const System *system) {
    return system->row->period_s > 0;
}

/* Rent for a month can stand above a total for the whole term. */
static gboolean is_total_of_term(const Order *order, const Row *total, double term_months) {
    double sum = 0;
    for (guint i = 0; i < order->rows->len; i++) {
        const Row *row = order->rows->pdata[i];
        double months = row->periods * row->period_s / SECONDS_IN_MONTH;
        double lasts = row->end > row->start  ? round((row->end - row->start + 1) / (365.0 / 12))
                       : row->term_months > 0 ? row->term_months
                                              : term_months;
        sum += row_amount(row) * (months > 0.9 && months < 1.1 ? lasts : 1);
    }
    return proof_agree(sum, row_amount(total), 1e-6);
}

static void weigh_total(const Sale *sale, guint first) {
    const Order *order = sale->order;
    for (guint i = first; order->total && i < sale->reading->records->len; i++) {
        Record *offer = sale->reading->records->pdata[i];
        if (!order->ties && is_total_of_term(order, order->total, record_number(offer, "term_months", NAN))) {
            record_remove(offer->parts->pdata[0], "printed_total");
            proof_note(sale->reading, EVIDENCE_TIES, offer, order->total->place,
                       "The monthly fees over the term make the printed %s.", paper_show(row_amount(order->total)));
        } else if (!order->ties) {
            paper_doubt(sale->reading, offer, order->total->place, CHECKED_BY_EYE,
                        "The lines come to %s, but the total is printed as %s, so a line is missing or misread.",
                        paper_show(order_sum(order)), paper_show(row_amount(order->total)));
        }
    }
}

static void doubt_loose(const Sale *sale, const Row *row) {
    paper_doubt(sale->reading, NULL, row->place, CHECKED_BY_EYE,
                "'%.60s', for %s, ties to nothing that was read, and is no part of any offer.", row->description,
                paper_show(row_amount(row)));
}

static void note_evidence(const Sale *sale, const Orders *orders) {
    Reading *reading = sale->reading;
    double term = record_number(reading->records->pdata[reading->records->len - 1], "term_months", NAN);
    for (guint i = 0; i < orders->orders->len; i++) {
        const Order *order = orders->orders->pdata[i];
        guint tied = 0;
        for (guint k = 0; k < order->rows->len; k++)
            tied += ((const Row *)order->rows->pdata[k])->ties;
        if (order->rows->len)
            proof_note(reading, EVIDENCE_USED, NULL, ((const Row *)order->rows->pdata[0])->place,
                       "Priced lines read: %u. Quantity times price makes the printed amount on %u of them.",
                       order->rows->len, tied);
        for (guint k = 0; k < order->options->len; k++) {
            const Row *row = order->options->pdata[k];
            proof_note(reading, EVIDENCE_LEFT_OVER, NULL, row->place,
                       "'%.60s', for %s, is an option, so it is not added.", row->description,
                       paper_show(row_amount(row)));
        }
    }
    for (guint i = 0; i < orders->tied_sums->len; i++) {
        const Row *sum = orders->tied_sums->pdata[i];
        proof_note(reading, EVIDENCE_TIES, NULL, sum->place, "The lines make '%.60s', printed as %s.",
                   *sum->description ? sum->description : "a subtotal", paper_show(row_amount(sum)));
    }
    if (orders->repeats)
        proof_note(reading, EVIDENCE_TIES, NULL, place_line(reading->file, 0),
                   "Lines that only restate others, and are counted once: %u.", orders->repeats);
    for (guint i = 0; i < orders->loose->len; i++)
        if (!is_total_of_term(orders->orders->pdata[0], orders->loose->pdata[i], term))
            doubt_loose(sale, orders->loose->pdata[i]);
}

/* Sections with a total each and no total of all are one order, if only one of them has GPUs. So are the tables of an
 * order form. */
static void join_sections(Paper *paper, Orders *orders) {
    Order *only = NULL;
    if (orders->orders->len < 2)
        return;
    for (guint i = 0; i < orders->orders->len; i++) {
        g_autoptr(GArray) systems = systems_find(paper, orders->orders->pdata[i]);
        if (systems->len && only)
            return;
        only = systems->len ? orders->orders->pdata[i] : only;
    }
    for (guint i = orders->orders->len; only && (only->ties || !only->total) && i-- > 0;) {
        Order *other = orders->orders->pdata[i];
        if (!other || other == only || !(other->ties || (!other->total && letterhead_is_order(paper))))
            continue;
        order_absorb(only, other);
        g_ptr_array_remove_index(orders->orders, i);
    }
}

static void read_order(Sale *sale, GPtrArray *unread) {
    g_autoptr(GArray) systems = systems_find(sale->paper, sale->order);
    guint first = sale->reading->records->len, rented = 0;
    for (guint i = 0; i < systems->len; i++)
        rented += is_rented(&g_array_index(systems, System, i));
    /* An order is of one kind. Its other rows are then reported as left out. */
    for (guint i = systems->len; rented && i-- > 0;)
        if (!is_rented(&g_array_index(systems, System, i)))
            g_array_remove_index(systems, i);
    sale->systems = systems;
    if (systems->len > LIMIT_QUOTATION_SYSTEMS)
        problems_add(sale->reading->problems, g_array_index(systems, System, 0).place,
                     "This quotation has more than the limit of %d GPU systems. Keep the rows that are needed.",
                     LIMIT_QUOTATION_SYSTEMS);
    else if (systems->len)
        (rented ? rental_read : purchase_read)(sale);
    for (guint i = 0; !systems->len && i < sale->order->rows->len; i++)
        if (row_amount(sale->order->rows->pdata[i]) != 0)
            g_ptr_array_add(unread, sale->order->rows->pdata[i]);
    sale->systems = NULL;
    weigh_total(sale, first);
}

static void drop_grids(const Paper *paper, GPtrArray *grids, const Rows *rows) {
    for (guint i = grids->len; i-- > 0;) {
        const Grid *grid = grids->pdata[i];
        gboolean is_same = FALSE;
        for (guint k = 0; k < rows->rows->len && !is_same; k++) {
            const Row *row = rows->rows->pdata[k];
            is_same = row->columns && (grid->file->words->len
                                           ? grid->topic == TOPIC_OFFERS || grid->table->place.page == row->place.page
                                           : paper_line(paper, row->line)->table == grid->table);
        }
        if (is_same && (grid->topic == TOPIC_OFFERS || grid->file->words->len))
            g_ptr_array_remove_index(grids, i);
    }
}

static void label_records(Reading *reading, guint first) {
    for (guint i = first; i < reading->records->len; i++)
        ((Record *)reading->records->pdata[i])->format = intern(FORMAT);
    if (!first && reading->records->len)
        reading->format = intern(FORMAT);
}

static gboolean refuse_if_cut(const Paper *paper, Reading *reading) {
    if (paper->is_cut)
        problems_add(
            reading->problems, place_line(reading->file, 0),
            "This quotation or letter has more than the limit of %d lines. Keep the part that has the offer. If "
            "it is a list of prices, give it 'as: price-list' under 'inputs'.",
            LIMIT_QUOTATION_LINES);
    return paper->is_cut;
}

static void read_items(const TableFile *file, GPtrArray *grids, Reading *reading) {
    g_autoptr(Paper) paper = paper_new(file, &reading->options);
    g_autoptr(Rows) rows = rows_find(paper);
    if (!may_be_quotation(&reading->options) || !has_items(paper, rows) || refuse_if_cut(paper, reading))
        return;
    g_autoptr(Terms) terms = terms_find(paper, FALSE);
    double term_months = record_number(terms->found, "term_months", NAN);
    arithmetic_settle(paper, rows, term_months, choose_guess(paper, term_months));
    g_autoptr(Orders) orders = orders_find(paper, rows);
    join_sections(paper, orders);
    guint first = reading->records->len;
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    Sale sale = {paper, reading, terms};
    for (guint i = 0; i < orders->orders->len; i++) {
        sale.order = orders->orders->pdata[i];
        sale.number = i + 1;
        read_order(&sale, unread);
    }
    drop_grids(paper, grids, rows);
    label_records(reading, first);
    if (reading->records->len == first) {
        /* The rest of the order may be a sheet, whose offers would then lack these costs. */
        for (guint i = 0; i < MIN(unread->len, 10) && letterhead_is_quotation(paper); i++)
            doubt_loose(&sale, unread->pdata[i]);
        reading->format = intern(FORMAT);
        reading->reason = text_intern(
            "It lists items with prices, but none of those in its total is a GPU that gpubrief knows by name. %s",
            proof_entry_advice(reading, "defaults: {accelerator: NAME, gpus_per_unit: COUNT}"));
        return;
    }
    note_evidence(&sale, orders);
    caveats_of_prose(paper, reading);
    for (guint i = 0; i < MIN(unread->len, 10); i++)
        doubt_loose(&sale, unread->pdata[i]);
}

/* A term that the sheet does not have makes a price with no term a reservation. */
static void take_term(const Terms *terms, Record *offer) {
    Fact *kind = record_fact(offer, "kind");
    if (kind && kind->inferred && offer_is(offer, OFFER_ON_DEMAND) && record_fact(terms->found, "term_months")) {
        kind->value = value_text(offer_kind(OFFER_RESERVED)->name);
        fact_infer(kind, "it has a price, and the document gives a term");
    }
}

/* In a document with several currencies, a price with none may be in any of them. */
static void doubt_unsaid_currencies(const Paper *paper, const GPtrArray *offers, Reading *reading) {
    const char *first = NULL, *second = NULL;
    for (guint i = 0; i < offers->len && !second; i++) {
        const char *own = record_text(offers->pdata[i], "currency");
        first = first ? first : own;
        second =
            own && !currency_agrees(own, first) && !currency_agrees(first, own) && !text_is(own, first) ? own : NULL;
    }
    for (guint i = 0; second && !paper_default(paper, "currency") && i < offers->len; i++)
        if (!record_fact(offers->pdata[i], "currency"))
            paper_doubt(reading, offers->pdata[i], ((Record *)offers->pdata[i])->place, "defaults: {currency: CODE}",
                        "This price has no currency, and others in the file are in both %s and %s.", first, second);
}

/* Where offers run across the page, a line is not one offer's. */
static void note_condition(Paper *paper, const GPtrArray *offers, guint index) {
    Record *offer = offers->pdata[index];
    const Record *neighbour = offers->len > 1 ? offers->pdata[index ? index - 1 : 1] : NULL;
    if (!offer_is(offer, OFFER_BUY) || (neighbour && neighbour->place.line == offer->place.line))
        return;
    for (guint i = 0; i < paper->lines->len; i++) {
        const PaperLine *line = paper_line(paper, i);
        if (line->table && line->place.line == offer->place.line && line->place.sheet == offer->place.sheet)
            terms_note_condition(paper, line->text, line->place, offer);
    }
}

static void read_text(const TableFile *file, guint first, Reading *reading) {
    g_autoptr(GPtrArray) offers = g_ptr_array_new();
    for (guint i = first; i < reading->records->len; i++) {
        Record *record = reading->records->pdata[i];
        if (text_is(record->kind, "offer") && !record_fact(record, "listed"))
            g_ptr_array_add(offers, record);
    }
    if (!offers->len && (reading->records->len || reading->problems->len || !may_be_quotation(&reading->options)))
        return;
    g_autoptr(Paper) paper = paper_new(file, &reading->options);
    if (!offers->len) {
        if (letter_has_offers(paper) && !refuse_if_cut(paper, reading))
            letter_read(paper, reading);
        label_records(reading, first);
        return;
    }
    g_autoptr(Terms) terms = terms_find(paper, TRUE);
    doubt_unsaid_currencies(paper, offers, reading);
    if (!first)
        caveats_of_prose(paper, reading);
    for (guint i = 0; i < offers->len; i++) {
        take_term(terms, offers->pdata[i]);
        terms_apply(paper, terms, reading, offers->pdata[i]);
        note_condition(paper, offers, i);
    }
}

static void take_id(Reading *reading) {
    const Fact *id = record_fact(reading->options.entry, "defaults.id");
    if (id && reading->records->len == 1)
        record_put(reading->records->pdata[0], "id", id);
    else if (id && reading->records->len)
        problems_add(reading->problems, id->place,
                     "%s holds %u records, and one id cannot name them all. Remove 'id', and use the ids that "
                     "'gpubrief init' lists.",
                     reading->file, reading->records->len);
}

gboolean quotation_read_with(const TableFile *file, GPtrArray *grids,
                             gboolean (*read_grids)(const GPtrArray *grids, Reading *reading), Reading *reading) {
    guint problems = reading->problems->len;
    read_items(file, grids, reading);
    if (reading->problems->len > problems && !reading->records->len)
        return FALSE;
    guint first = reading->records->len;
    gboolean had_grids = read_grids(grids, reading);
    read_text(file, first, reading);
    take_id(reading);
    return had_grids;
}
