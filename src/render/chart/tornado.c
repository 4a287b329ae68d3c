/* A tornado: how far each driver moves the result, widest first. */
#include "render/chart/rows.h"

#include "base/text.h"

#include <math.h>

static void add_driver(ChartRow *row, const Canvas *canvas) {
    const ChartPoint *point = row_member(row, 0).point;
    double centre = canvas->chart->centre, ends[2] = {point->x, point->y};
    const char *values[2] = {canvas_value(canvas, ends[0]), canvas_value(canvas, ends[1])};
    for (int i = 0; i < 2; i++)
        ends[i] = number_is_drawable(ends[i]) ? ends[i] : centre;
    row->aside = point->detail;
    /* The longer bar goes first, so that both show where they lie on one side. */
    int longer = fabs(ends[1] - centre) > fabs(ends[0] - centre), left = ends[1] < ends[0];
    for (int i = 0; i < 2; i++) {
        int end = longer ^ i;
        Colour colour = point->flagged ? canvas_grey(canvas) : canvas->theme->palette[end];
        row_add_bar(row, (Bar){centre, ends[end], colour, point->assumed});
    }
    if (ends[left] <= centre && ends[!left] >= centre && (ends[0] != ends[1] || values[0] != values[1])) {
        row_add_tag(row, (Tag){values[left], NULL, ends[left], TRUE});
        row_add_tag(row, (Tag){values[!left], NULL, ends[!left]});
    } else {
        const char *text = values[0] == values[1] ? values[0] : text_intern("%s to %s", values[left], values[!left]);
        row_add_tag(row, (Tag){text, NULL, ends[longer], ends[longer] < centre});
    }
}

static double swing(const ChartRow *row) {
    Range range = row_extent(row);
    return range.high - range.low;
}

static int widest_first(const void *a, const void *b) {
    double first = swing(*(ChartRow *const *)a), second = swing(*(ChartRow *const *)b);
    return (first < second) - (first > second);
}

void tornado_draw(Canvas *canvas) {
    g_autoptr(Rows) rows = rows_by_point(canvas->chart);
    for (guint i = 0; i < rows->len; i++)
        add_driver(rows->pdata[i], canvas);
    g_ptr_array_sort(rows, widest_first);
    g_autoptr(Key) key = key_new();
    key_add(key, (KeyEntry){"With the input lower", SWATCH_BAR, {canvas->theme->palette[0]}});
    key_add(key, (KeyEntry){"With the input higher", SWATCH_BAR, {canvas->theme->palette[1]}});
    key_add_states(key, canvas, SWATCH_BAR);
    key_draw(key, canvas);
    double centre = canvas->chart->centre;
    rows_draw(rows, canvas, SINGLE_BARS,
              &(Origin){centre, text_intern("Base case %s", canvas_value(canvas, centre)), "Input varied"});
}
