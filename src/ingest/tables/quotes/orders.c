#include "ingest/tables/quotes/orders.h"

#include "base/text.h"
#include "ingest/tables/quotes/details.h"

#include <string.h>

/* How many earlier sums a later one is tried against, and how many lines may make up a bundle. */
#define MOST_SECTIONS 64
#define MOST_IN_BUNDLE 200

/* What a printed sum may leave out of the lines above it. */
enum { LESS_OPTIONS = 1, LESS_TAX = 2, LESS_DISCOUNTS = 4, LESS_FREIGHT = 8, LESS_RECURRING = 16, LESS_ANY = 32 };

typedef struct {
    Row *row;
    gboolean is_dropped; /* it restates others */
    gboolean is_tied;    /* of a sum */
    guint from;          /* of a tied sum: the first line that it is of */
    guint less;
} Entry;

typedef struct {
    Paper *paper;
    Entry *at;
    guint count;
    Orders *found;
} Walk;

static gboolean is_left_out(const Row *row, guint less) {
    return row->kind == ROW_SUM || (row->is_optional && less & LESS_OPTIONS) ||
           (row->kind == ROW_TAX && less & LESS_TAX) || (row->period_s > 0 && less & LESS_RECURRING) ||
           (!row->columns && ((row->kind == ROW_DISCOUNT && less & LESS_DISCOUNTS) ||
                              (row->kind == ROW_FREIGHT && less & LESS_FREIGHT)));
}

static gboolean adds_up(const Walk *walk, guint from, guint sum, guint less) {
    double total = 0, rounding = row_rounding(walk->at[sum].row) + 1e-6;
    guint items = 0;
    for (const Entry *entry = &walk->at[from]; entry < &walk->at[sum]; entry++) {
        if (entry->is_dropped || is_left_out(entry->row, less))
            continue;
        total += row_amount(entry->row);
        rounding += row_rounding(entry->row);
        items += entry->row->columns != NULL;
    }
    return items && fabs(total - row_amount(walk->at[sum].row)) <= rounding;
}

/* A sum is of all the lines since some earlier sum, or since the heading changed; one with no label may start anywhere.
 * The longest stretch is taken. */
static gboolean tie_sum(Walk *walk, guint index) {
    guint starts[MOST_SECTIONS + 1], count = 0;
    const ItemColumns *heading = NULL;
    gboolean is_bare = !*walk->at[index].row->description;
    for (guint i = index; i-- > 0 && count < MOST_SECTIONS;) {
        const Row *row = walk->at[i].row;
        if (heading && walk->at[i + 1].row->columns &&
            (is_bare || !row->columns || row->columns != heading ||
             row->place.sheet != walk->at[i + 1].row->place.sheet))
            starts[count++] = i + 1;
        heading = row->columns ? row->columns : heading;
    }
    starts[count++] = 0;
    Entry *sum = &walk->at[index];
    for (guint less = 0; less < LESS_ANY && !sum->is_tied; less++) {
        for (guint i = count; i-- > 0 && !sum->is_tied;) {
            sum->less = less ^ LESS_OPTIONS;
            sum->from = starts[i];
            sum->is_tied = adds_up(walk, sum->from, index, sum->less);
        }
    }
    return sum->is_tied;
}

static guint tie_sums(Walk *walk) {
    guint faults = 0;
    for (guint i = 0; i < walk->count; i++) {
        walk->at[i].is_tied = FALSE;
        if (walk->at[i].row->kind == ROW_SUM && faults < MOST_SECTIONS)
            faults += !tie_sum(walk, i);
    }
    return faults;
}

/* Marks the lines that make up the one above them, as a bundle's components do. Returns how many. */
static guint drop_components(Walk *walk) {
    guint dropped = 0;
    for (guint i = 0; i < walk->count; i++) {
        const Row *bundle = walk->at[i].row;
        double sum = 0, whole = row_amount(bundle);
        guint end = i + 1, priced = 0;
        for (; bundle->kind == ROW_ITEM && end < MIN(walk->count, i + MOST_IN_BUNDLE) &&
               walk->at[end].row->kind == ROW_ITEM && sum < whole - 0.011;
             end++) {
            sum += row_amount(walk->at[end].row);
            priced += row_amount(walk->at[end].row) > 0;
        }
        if (priced < 2 || !is_same_money(sum, whole))
            continue;
        for (; i + 1 < end; dropped++)
            walk->at[++i].is_dropped = TRUE;
    }
    return dropped;
}

static void tie_with_bundles(Walk *walk) {
    guint faults = tie_sums(walk);
    if (!faults || !drop_components(walk))
        return;
    gboolean is_better = tie_sums(walk) < faults;
    Row *bundle = NULL;
    for (Entry *entry = walk->at; entry < walk->at + walk->count; entry++) {
        entry->is_dropped &= is_better;
        if (entry->is_dropped && bundle)
            row_add_as_parts(bundle, entry->row, TRUE);
        else
            bundle = entry->row;
        walk->found->repeats += entry->is_dropped;
    }
    if (!is_better)
        tie_sums(walk);
}

/* The lines from `from` up to `end`, where `total`, if there is one, stands. */
static Order *add_order(Walk *walk, guint from, guint end, const Entry *total) {
    Order *order = g_new0(Order, 1);
    *order = (Order){g_ptr_array_new(), g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(guint)),
                     total ? total->row : NULL};
    order->ties = total && total->is_tied;
    order->rounding = total ? row_rounding(total->row) : 0;
    guint less = order->ties ? total->less : LESS_OPTIONS, section = 0;
    for (int beyond = 0; beyond < 2; beyond++) {
        order->counted = order->rows->len;
        for (const Entry *entry = &walk->at[from]; entry < &walk->at[end]; entry++) {
            Row *row = entry->row;
            section += row->kind == ROW_SUM && !beyond;
            if (entry->is_dropped || row->kind == ROW_SUM || is_left_out(row, less) != beyond)
                continue;
            /* A discount that the total leaves out only says what the prices already allow for. */
            if (beyond && row->is_optional)
                g_ptr_array_add(order->options, row);
            else if (!beyond || row->kind != ROW_DISCOUNT)
                order_add_row(order, row, section);
        }
    }
    g_ptr_array_add(walk->found->orders, order);
    return order;
}

static gboolean is_charge(const Entry *entry) {
    return entry->row->kind != ROW_SUM && !entry->row->columns;
}

/* Lines that no tied sum covers: an order that ends at the greatest of the sums after them. Returns its end. */
static guint add_untied(Walk *walk, guint from, guint end) {
    guint at = from;
    const Entry *total = NULL;
    gboolean only_options = TRUE;
    for (; at < end; at++) {
        const Entry *entry = &walk->at[at];
        const Row *row = entry->row;
        gboolean is_new_table =
            at > from && row->columns && entry[-1].row->columns &&
            (row->columns != entry[-1].row->columns || row->place.sheet != entry[-1].row->place.sheet);
        if (row->columns && (is_new_table || (total && *total->row->description)))
            break;
        only_options &= row->kind == ROW_SUM || row->is_optional;
        total = row->kind == ROW_SUM && (!total || row_amount(row) >= row_amount(total->row)) ? entry : total;
    }
    Order *order = add_order(walk, from, at, only_options ? NULL : total);
    order->ties = FALSE;
    return at;
}

/* Each tied sum that no later one takes in is the total of an order. */
static void split(Walk *walk) {
    g_autofree guint *total_from = g_new0(guint, walk->count + 1);
    for (guint i = walk->count, reach = walk->count; i-- > 0;) {
        if (walk->at[i].is_tied)
            g_ptr_array_insert(walk->found->tied_sums, 0, walk->at[i].row);
        if (walk->at[i].is_tied && i < reach)
            total_from[reach = walk->at[i].from] = i;
    }
    for (guint at = 0; at < walk->count;) {
        guint total = total_from[at], end = at;
        if (!total) {
            while (end < walk->count && !total_from[end])
                end++;
            at = add_untied(walk, at, end);
            continue;
        }
        Order *order = add_order(walk, at, total, &walk->at[total]);
        for (at = total + 1; at < walk->count && !walk->at[at].row->columns; at++) {
            Row *row = walk->at[at].row;
            gboolean is_within =
                paper_matches(walk->paper, "\\b(of which|incl|includ|davon|dont|enthalten)", row->description) ||
                paper_matches(walk->paper, "\\b(inc|incl|including|inkl|ttc|brutto)\\b", order->total->description);
            if (is_charge(&walk->at[at]) && !is_within && !row->is_optional)
                order_add_row(order, row, G_MAXUINT);
            else if (row->kind == ROW_SUM && row_amount(row) > row_amount(order->total) + 1)
                g_ptr_array_add(walk->found->loose, row);
        }
    }
}

/* Sums and charges on a cover stand for those at the foot where it has none. Otherwise they are only checked. */
static guint arrange(Walk *walk, const GPtrArray *rows) {
    guint cover = 0;
    gboolean has_foot = FALSE;
    while (cover < rows->len && !((const Row *)rows->pdata[cover])->columns)
        cover++;
    for (guint i = cover; i < rows->len; i++) {
        walk->at[walk->count++].row = rows->pdata[i];
        has_foot |= ((const Row *)rows->pdata[i])->kind == ROW_SUM;
    }
    for (guint i = 0; i < cover && !has_foot && walk->count; i++)
        walk->at[walk->count++].row = rows->pdata[i];
    return has_foot ? cover : 0;
}

static void check_cover(Orders *found, Row *row) {
    double all = 0, most = 0;
    for (guint i = 0; i < found->orders->len; i++) {
        const Order *order = found->orders->pdata[i];
        double whole = 0;
        for (guint k = 0; k < order->rows->len; k++)
            whole += row_amount(order->rows->pdata[k]);
        all += whole;
        most = MAX(most, order->total ? row_amount(order->total) : 0);
    }
    if (row->kind == ROW_SUM && row_amount(row) > MAX(all, most) + 1)
        g_ptr_array_add(found->loose, row);
}

Orders *orders_find(Paper *paper, const Rows *rows) {
    Orders *found = g_new0(Orders, 1);
    *found = (Orders){g_ptr_array_new_with_free_func(order_free), g_ptr_array_new(), g_ptr_array_new()};
    g_autofree Entry *entries = g_new0(Entry, rows->rows->len + 1);
    Walk walk = {paper, entries, 0, found};
    guint cover = arrange(&walk, rows->rows);
    tie_with_bundles(&walk);
    split(&walk);
    details_join(found);
    for (guint i = 0; i < cover; i++)
        check_cover(found, rows->rows->pdata[i]);
    return found;
}

void orders_free(Orders *orders) {
    g_ptr_array_unref(orders->orders);
    g_ptr_array_unref(orders->tied_sums);
    g_ptr_array_unref(orders->loose);
    g_free(orders);
}

guint orders_count_faults(const Orders *orders) {
    guint faults = orders->loose->len;
    for (guint i = 0; i < orders->orders->len; i++) {
        const Order *order = orders->orders->pdata[i];
        faults += order->total && !order->ties;
    }
    return faults;
}
