/* An order form: rent written as items. Rows of one GPU that start on different dates are the steps of a ramp. */
#include "base/text.h"
#include "ingest/tables/quotes/periods.h"
#include "ingest/tables/quotes/sale.h"
#include "ingest/tables/sizes.h"
#include "records/quotation.h"

/* In dollars, euros or pounds: more than a month of one GPU is usually let for. */
#define MOST_GPU_MONTH_PRICE 12000

static const System *system_at(const Sale *sale, guint index) {
    return &g_array_index(sale->systems, System, index);
}

static gboolean is_hourly(const Row *row) {
    return row->period_s < SECONDS_IN_MONTH / 2;
}

static gboolean is_same_deal(const System *one, const System *other) {
    const Row *a = one->row, *b = other->row;
    if (!text_is(one->gpus.name, other->gpus.name) || a->period_s != b->period_s || a->scope != b->scope ||
        (one->gpus.count > 0 ? one->gpus.count : 0) != (other->gpus.count > 0 ? other->gpus.count : 0))
        return FALSE;
    return !isnan(a->start) && !isnan(b->start) ? a->start != b->start || a->price.value == b->price.value
                                                : one == other;
}

static double term_of(const Sale *sale, const GPtrArray *steps, Place *place) {
    const Row *first = ((const System *)steps->pdata[0])->row;
    const Fact *stated = record_fact(sale->terms->found, "term_months");
    double start = first->start, end = NAN, own = first->term_months;
    for (guint i = 0; i < steps->len; i++) {
        const Row *row = ((const System *)steps->pdata[i])->row;
        start = fmin(start, row->start);
        end = fmax(end, row->end);
    }
    own = own > 0 ? own : terms_commitment(sale->paper, first->text);
    if (isnan(own) && paper_matches(sale->paper, "reserv|commit", first->text))
        own = periods_term(sale->paper, first->text, "");
    *place = first->place;
    if (own > 0 && (steps->len == 1 || !stated))
        return steps->len > 1 && end > start ? periods_months(end - start + 1) : own;
    if (paper_matches(sale->paper, "on[- ]?demand|pay[- ]as|burst|overage", first->text))
        return NAN;
    *place = stated ? stated->place : first->place;
    return stated ? stated->value.number : periods_months(end - start + 1) >= 1 ? periods_months(end - start + 1) : NAN;
}

static void read_basis(const Sale *sale, const System *system, Record *offer) {
    const Row *row = system->row;
    const Fact *stated = paper_default(sale->paper, "per");
    double each = row_value(row) / row_quantity(row) / row->periods;
    double most = is_hourly(row) ? MOST_GPU_HOUR_PRICE * row->period_s / SECONDS_IN_HOUR
                                 : MOST_GPU_MONTH_PRICE * row->period_s / SECONDS_IN_MONTH;
    gboolean is_machine = record_fact(offer, "gpus_per_unit") || gpu_words_name_machine(sale->paper, row->description);
    /* "128x H100" in a quantity of 128 is one count said twice. */
    gboolean is_restated =
        system->gpus.count == row_quantity(row) && !gpu_words_name_machine(sale->paper, row->description);
    Scope scope = row->scope == SCOPE_GPU || row->scope == SCOPE_UNIT ? row->scope
                  : stated ? (g_str_has_prefix(stated->value.text, "gpu") ? SCOPE_GPU : SCOPE_UNIT)
                  : (is_machine && !is_restated) || each > most ? SCOPE_UNIT
                                                                : SCOPE_GPU;
    record_set_text(offer, "per",
                    text_intern("%s-%s", scope == SCOPE_GPU ? "gpu" : "unit", is_hourly(row) ? "hour" : "month"),
                    row->place);
    if (scope == SCOPE_GPU && is_restated)
        record_remove(offer, "gpus_per_unit");
    if (scope == SCOPE_UNIT && !record_fact(offer, "gpus_per_unit") && !paper_default(sale->paper, "gpus_per_unit"))
        paper_doubt(sale->reading, offer, row->place, "defaults: {gpus_per_unit: COUNT}",
                    "Nothing says how many GPUs '%.60s' holds, so it is counted as one.", row->description);
}

static void describe_ramp(const Sale *sale, const GPtrArray *steps, Record *offer) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (guint i = 0; i < steps->len; i++) {
        const Row *row = ((const System *)steps->pdata[i])->row;
        g_ptr_array_add(sizes, (char *)text_intern("%s from %.30s", paper_show(row_quantity(row)),
                                                   row_cell(row, HOLDS_START)->text));
    }
    g_autofree char *list = text_list(sizes, "and");
    const char *terms = record_text(offer, "terms");
    record_set_text(offer, "terms", text_intern("%s%sRamp: %s", terms ? terms : "", terms ? ". " : "", list),
                    offer->place);
    findings_add(offer->findings, "ramp", SEVERITY_NOTE, sale->reading->file, offer->place,
                 "The order form ramps up: %s. The offer has its price over the whole term, and its size is that of "
                 "the need from the first month.",
                 list);
}

static void add_other(const Sale *sale, Record *offer, guint index, const Row *rent) {
    const Row *row = sale->order->rows->pdata[index];
    double covers = row->periods * row->period_s, rent_covers = rent->periods * rent->period_s;
    if (row->kind == ROW_TAX)
        sale_add_tax(sale, offer, index);
    else if (row->kind == ROW_DISCOUNT &&
             (!row->columns || covers == rent_covers || (covers == 0 && rent_covers > 2 * SECONDS_IN_MONTH)))
        sale_add_line(sale, offer, index, "discount", "price");
    else if (row->kind == ROW_DISCOUNT)
        sale_leave_out(sale, offer, index, "it is a credit for another period than the rent",
                       "Take it off the offer's 'price'.");
    else if (row->period_s > 0)
        sale_add_line(sale, offer, index, "recurring", sale_name_line(offer, row, "fixed_per_month"));
    else if (sale_is_setup(sale->paper, row) ||
             paper_matches(sale->paper, "one[- ]?(time|off)|\\bnrc\\b", paper_line(sale->paper, row->line)->text))
        sale_add_line(sale, offer, index, "item", sale_name_line(offer, row, "setup"));
    else if (row_amount(row) != 0)
        sale_leave_out(sale, offer, index, "nothing says whether it is paid once or every month",
                       "Give it to the offer as 'setup' or 'fixed_per_month'.");
}

static void read_deal(const Sale *sale, const GPtrArray *steps, const System *const *owners) {
    const System *first = steps->pdata[0];
    Place place;
    double term = term_of(sale, steps, &place);
    gboolean is_reserved = term > 0 || paper_default(sale->paper, "term_months");
    Record *offer = sale_add_offer(sale, first, is_reserved ? OFFER_RESERVED : OFFER_ON_DEMAND);
    record_set_number(offer, "term_months", term, place);
    read_basis(sale, first, offer);
    for (guint i = 0; i < steps->len; i++) {
        const Row *row = ((const System *)steps->pdata[i])->row;
        double next = i + 1 < steps->len ? ((const System *)steps->pdata[i + 1])->row->start
                                         : first->row->start + term * DAYS_IN_MONTH;
        Record *line = sale_add_line(sale, offer, ((const System *)steps->pdata[i])->index, "rent", "price");
        double end = !isnan(row->end) ? row->end + 1 : next;
        if (steps->len > 1)
            record_set_number(line, "step_months", fmax(1, periods_months(end - row->start)), row->place);
    }
    for (guint i = 0; i < sale->order->rows->len; i++) {
        const Row *row = sale->order->rows->pdata[i];
        if (!owners[i] || (owners[i]->row != row && g_ptr_array_find((GPtrArray *)steps, owners[i], NULL)))
            add_other(sale, offer, i, first->row);
    }
    sale_finish(sale, offer);
    if (steps->len > 1)
        describe_ramp(sale, steps, offer);
    if (!is_reserved && paper_matches(sale->paper, "reserv|commit", first->row->text))
        paper_doubt(sale->reading, offer, offer->place, "defaults: {term_months: MONTHS}",
                    "'%.60s' is a reservation, but nothing gives its term, so it is taken as on demand.",
                    first->row->description);
    quotation_work_out(&offer, 1);
}

void rental_read(const Sale *sale) {
    g_autofree const System **owners = g_new0(const System *, sale->order->rows->len);
    for (guint i = 0; i < sale->order->rows->len; i++)
        owners[i] = systems_owner(sale->paper, sale->systems, sale->order, i);
    g_autofree gboolean *is_read = g_new0(gboolean, sale->systems->len);
    for (guint i = 0; i < sale->systems->len; i++) {
        g_autoptr(GPtrArray) steps = g_ptr_array_new();
        for (guint k = i; k < sale->systems->len; k++) {
            if (is_read[k] || !is_same_deal(system_at(sale, i), system_at(sale, k)))
                continue;
            is_read[k] = TRUE;
            g_ptr_array_add(steps, (System *)system_at(sale, k));
        }
        if (steps->len && paper_matches(sale->paper, "\\bspot\\b|preempt", system_at(sale, i)->row->text))
            continue;
        if (steps->len)
            read_deal(sale, steps, owners);
    }
}
