#include "model/accounts/schedule.h"

#include "model/pricing/order.h"
#include "model/timeline.h"

void schedule_derive(Entity *order) {
    const char *placed = order_placed(order);
    if (entity_row(order, "in_term"))
        derive_row(order, "order_payment", "if(timeline.month = %s, setup + prepaid, 0) + %s + in_term * monthly_fees",
                   placed, order_is_billed_in_advance(order) ? "due[+1]" : "due");
    else
        derive_row(order, "order_payment", "if(timeline.month = %s, setup, 0)%s", placed,
                   entity_row(order, "purchase") ? " + purchase" : "");
    derive(order, "order_in_horizon", "sum(order_payment[])");
    derive(order, "order_after_horizon", "round(order_value - order_in_horizon, 2)");
}

static void set_date(Entity *order, const char *name, double days) {
    entity_set(order, name, value_number(days), UNIT_DATE);
}

static void add_dates(Entity *order) {
    const Entity *offer = entity_link(order, "offer");
    int arrives = (int)entity_number(order, "arrives");
    set_date(order, "delivery_date", timeline_month_end(order->ledger, arrives));
    set_date(order, "service_date", timeline_month_end(order->ledger, arrives) + 1);
    if (!entity_figure(order, "term_ends"))
        return;
    int ends = timeline_month_end(order->ledger, (int)entity_number(order, "term_ends"));
    double notice_days = entity_number(offer, "notice_days");
    if (isnan(notice_days))
        notice_days = g_ascii_strtod(schema_key(SECTION_OFFERS, "notice_days")->fallback, NULL);
    set_date(order, "end_date", ends);
    if (!entity_figure(order, "buyout_price") && ends - notice_days > entity_number(order, "service_date"))
        set_date(order, "notice_date", ends - notice_days);
}

static double cents_in(const Row *row, int month) {
    return round(100 * row_figure(row, month)->value.number);
}

static void add_payment(Series *payments, const Ledger *ledger, const char *when, int first, int last, double each,
                        double total) {
    series_add_row(payments, (Value[]){value_text(when), value_number(timeline_month_end(ledger, first)),
                                       value_number(timeline_month_end(ledger, last)), value_number(last - first + 1),
                                       value_number(each), value_number(total)});
}

void schedule_add_payments(Entity *order) {
    static const SeriesColumn columns[] = {{"when", "When", UNIT_TEXT},   {"from", "From", UNIT_DATE},
                                           {"until", "Until", UNIT_DATE}, {"months", "Months", UNIT_COUNT},
                                           {"each", "Each", UNIT_MONEY},  {"total", "In all", UNIT_MONEY}};
    const Row *row = entity_row(order, "order_payment");
    if (!row || isnan(entity_number(order, "order_in_horizon")))
        return;
    const Ledger *ledger = order->ledger;
    add_dates(order);
    Series *payments = ledger_add_series(
        order->ledger, series_new(text_intern("%s.payments", order->key), "Payments under the order"));
    series_add_columns(payments, columns, G_N_ELEMENTS(columns));
    /* What is paid in advance for the month after the horizon is among the later payments, so that month joins them. */
    double later = entity_number(order, "order_after_horizon");
    int end = ledger->last_month - (later > 0 && order_is_billed_in_advance(order));
    if (end < ledger->last_month)
        later += row_figure(row, ledger->last_month)->value.number;
    for (int first = 0, last = 0; first <= end; first = ++last) {
        while (first > 0 && last < end && cents_in(row, last + 1) == cents_in(row, first))
            last++;
        double each = row_figure(row, first)->value.number;
        const char *when = first == 0                                                                  ? "signing"
                           : entity_row(order, "purchase") && first == entity_number(order, "arrives") ? "delivery"
                                                                                                       : "monthly";
        if (cents_in(row, first) != 0)
            add_payment(payments, ledger, when, first, last, each, each * (last - first + 1));
    }
    if (later > 0)
        add_payment(payments, ledger, "later", end + 1, (int)entity_number(order, "term_ends"), NAN, later);
}
