/* A waterfall: levels, and the changes between them. */
#include "render/chart/rows.h"

#include "base/text.h"

#include <math.h>

static double change_size(const ChartRow *row) {
    const ChartPoint *point = row_member(row, 0).point;
    return row->strong ? INFINITY : number_is_drawable(point->y) ? fabs(point->y) : 0;
}

static int largest_first(const void *a, const void *b) {
    double first = change_size(*(ChartRow *const *)a), second = change_size(*(ChartRow *const *)b);
    return (first < second) - (first > second);
}

/* The rows of the smallest changes, which must be summed for the rest to fit. */
static GHashTable *choose_folded(const Rows *rows, guint capacity) {
    GHashTable *folded = g_hash_table_new(NULL, NULL);
    if (rows->len <= capacity)
        return folded;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    guint stretches = 0;
    gboolean after_change = FALSE;
    for (guint i = 0; i < rows->len; i++) {
        gboolean change = !row_member(rows->pdata[i], 0).point->total;
        stretches += change && !after_change;
        after_change = change;
        g_ptr_array_add(ranked, rows->pdata[i]);
    }
    g_ptr_array_sort(ranked, largest_first);
    for (guint i = capacity - MIN(capacity, stretches); i < ranked->len; i++)
        if (!((ChartRow *)ranked->pdata[i])->strong)
            g_hash_table_add(folded, ranked->pdata[i]);
    return folded;
}

/* Each stretch between totals ends in the sum of its folded changes. */
static GArray *fold(const Rows *rows, guint capacity) {
    g_autoptr(GHashTable) folded = choose_folded(rows, capacity);
    GArray *steps = g_array_new(FALSE, TRUE, sizeof(ChartPoint));
    ChartPoint others = {0};
    guint count = 0;
    for (guint i = 0; i < rows->len; i++) {
        const ChartPoint *point = row_member(rows->pdata[i], 0).point;
        if (!g_hash_table_contains(folded, rows->pdata[i])) {
            g_array_append_vals(steps, point, 1);
        } else if (count++ == 0) {
            others = *point;
        } else {
            double sum = (number_is_drawable(others.y) ? others.y : 0) + (number_is_drawable(point->y) ? point->y : 0);
            others = (ChartPoint){.y = sum, .colour = -1, .assumed = others.assumed || point->assumed};
        }
        if (count && (i + 1 == rows->len || row_member(rows->pdata[i + 1], 0).point->total)) {
            others.label = count > 1 ? text_intern("%u smaller changes", count) : others.label;
            g_array_append_val(steps, others);
            count = 0;
        }
    }
    return steps;
}

static void add_change(ChartRow *row, const Canvas *canvas, const ChartPoint *point, double *level) {
    double from = *level;
    *level += number_is_drawable(point->y) ? point->y : 0;
    Colour colour = canvas_point_colour(canvas, point, canvas->theme->palette[point->y > 0 ? 1 : 2]);
    row_add_bar(row, (Bar){from, *level, colour, point->assumed});
    const char *sign = number_is_drawable(point->y) && point->y > 0 ? "+" : "";
    row_add_tag(row,
                (Tag){text_intern("%s%s", sign, canvas_value(canvas, point->y)), point->detail, MAX(from, *level)});
}

void waterfall_draw(Canvas *canvas) {
    g_autoptr(Key) key = key_new();
    key_add_states(key, canvas, SWATCH_BAR);
    key_draw(key, canvas);
    g_autoptr(Rows) all = rows_by_point(canvas->chart);
    g_autoptr(GArray) steps = fold(all, rows_capacity(canvas));
    g_autoptr(Rows) rows = rows_new();
    double level = 0;
    for (guint i = 0; i < steps->len; i++) {
        const ChartPoint *point = &g_array_index(steps, ChartPoint, i);
        ChartRow *row = rows_add(rows, 0, point);
        if (point->total) {
            level = number_is_drawable(point->y) ? point->y : level;
            row_add_value(row, canvas, point, canvas_point_colour(canvas, point, canvas->theme->palette[0]), 0);
        } else {
            add_change(row, canvas, point, &level);
        }
        row->link = level;
    }
    rows_draw(rows, canvas, SINGLE_BARS, NULL);
}
