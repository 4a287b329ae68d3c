#include "ingest/tables/quotes/details.h"

#include <string.h>

static double items_sum(const Order *order) {
    double sum = 0;
    for (guint i = 0; i < order->rows->len; i++)
        sum += ((const Row *)order->rows->pdata[i])->columns ? row_amount(order->rows->pdata[i]) : 0;
    return sum;
}

static Row *original_of(const Order *order, const Row *row, gboolean by_words) {
    for (guint i = 0; row->columns && i < order->rows->len; i++) {
        Row *other = order->rows->pdata[i];
        if (other->columns && is_same_money(row_amount(other), row_amount(row)) &&
            row_quantity(other) == row_quantity(row) &&
            (!by_words || strstr(other->text, row->description) || strstr(row->text, other->description)))
            return other;
    }
    return NULL;
}

static gboolean only_repeats(const Order *first, const Order *later, gboolean by_words) {
    for (guint i = 0; i < later->rows->len; i++) {
        const Row *row = later->rows->pdata[i];
        if (row->columns && row_amount(row) != 0 && !original_of(first, row, by_words))
            return FALSE;
    }
    return TRUE;
}

static void take_repeats(Orders *found, Order *first, const Order *later) {
    Row *original = NULL;
    for (guint i = 0; i < later->rows->len; i++) {
        const Row *row = later->rows->pdata[i];
        gboolean is_free = row_amount(row) == 0;
        original = is_free                         ? original
                   : original_of(first, row, TRUE) ? original_of(first, row, TRUE)
                                                   : original_of(first, row, FALSE);
        if (original && row->columns)
            row_add_as_parts(original, row, is_free);
        found->repeats += row->columns != NULL;
    }
    g_ptr_array_extend(first->options, later->options, NULL, NULL);
}

/* The summary's lines give way to the details, which come to the same. Its charges and its total stay. */
static void take_details(Orders *found, Order *first) {
    Order *details = found->orders->pdata[1];
    while (found->orders->len > 2) {
        order_absorb(details, found->orders->pdata[2]);
        g_ptr_array_remove_index(found->orders, 2);
    }
    for (int which = 0; which < 2; which++) {
        Order *order = which ? details : first;
        for (guint i = order->rows->len; i-- > 0;) {
            if ((((Row *)order->rows->pdata[i])->columns != NULL) == which)
                continue;
            g_ptr_array_remove_index(order->rows, i);
            g_array_remove_index(order->sections, i);
            order->counted -= i < order->counted;
            found->repeats += !which;
        }
    }
    guint counted = details->rows->len + first->counted;
    order_absorb(details, first);
    details->total = first->total;
    details->ties = first->ties;
    details->counted = counted;
    g_ptr_array_remove_index(found->orders, 0);
}

void details_join(Orders *found) {
    if (found->orders->len < 2)
        return;
    Order *first = found->orders->pdata[0];
    double later_sum = 0;
    gboolean all_repeat = TRUE;
    for (guint i = 1; i < found->orders->len; i++) {
        later_sum += items_sum(found->orders->pdata[i]);
        all_repeat &= only_repeats(first, found->orders->pdata[i], FALSE);
    }
    gboolean is_restated = items_sum(first) > 0 && fabs(later_sum - items_sum(first)) <= first->rounding;
    if (is_restated && !all_repeat) {
        take_details(found, first);
        return;
    }
    for (guint i = 1; i < found->orders->len;) {
        Order *later = found->orders->pdata[i], *before = found->orders->pdata[i - 1];
        gboolean has_items = FALSE;
        for (guint k = 0; k < later->rows->len; k++)
            has_items |= ((const Row *)later->rows->pdata[k])->columns != NULL;
        if (has_items && !is_restated && !only_repeats(first, later, TRUE)) {
            i++;
            continue;
        }
        if (!first->total && is_restated && later->ties && found->orders->len == 2) {
            take_repeats(found, later, first);
            g_ptr_array_remove_index(found->orders, 0);
            return;
        }
        take_repeats(found, has_items ? first : before, later);
        g_ptr_array_remove_index(found->orders, i);
    }
}
