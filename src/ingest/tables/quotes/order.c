#include "ingest/tables/quotes/order.h"

#include "ingest/tables/quotes/arithmetic.h"

gboolean is_same_money(double one, double other) {
    return fabs(one - other) < 0.011;
}

double row_rounding(const Row *row) {
    return is_printed(row->amount) ? MIN(row->amount.last_digit, 1) / 2 : MIN(arithmetic_rounding(row), 0.5);
}

void row_add_as_parts(Row *whole, const Row *row, gboolean with_quantity) {
    Part part = {row->text, with_quantity ? row->quantity.value : NAN, row->place, row->line};
    g_array_append_val(whole->parts, part);
    g_array_append_vals(whole->parts, row->parts->data, row->parts->len);
}

void order_free(void *data) {
    Order *order = data;
    g_ptr_array_unref(order->rows);
    g_ptr_array_unref(order->options);
    g_array_unref(order->sections);
    g_free(order);
}

void order_add_row(Order *order, Row *row, guint section) {
    g_ptr_array_add(order->rows, row);
    g_array_append_val(order->sections, section);
    order->rounding += row_rounding(row);
}

double order_sum(const Order *order) {
    double sum = 0;
    for (guint i = 0; i < order->counted; i++)
        sum += row_amount(order->rows->pdata[i]);
    return sum;
}

void order_absorb(Order *order, Order *other) {
    guint above = order->rows->len + 1;
    for (guint i = 0; i < other->rows->len; i++)
        order_add_row(order, other->rows->pdata[i],
                      above + MIN(g_array_index(other->sections, guint, i), G_MAXUINT / 2));
    g_ptr_array_extend(order->options, other->options, NULL, NULL);
    order->counted = order->total ? order->counted : order->rows->len;
}
