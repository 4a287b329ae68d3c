/* Rows of houses. */
#include "render/chart/rows.h"

#include "base/text.h"

#include <math.h>

#define TAG_GAP 4.0

enum { HOUSES_ON_A_LINE = 20 };

/* The least of 1, 2, 5, 10, 20 and so on that shows `homes` in `houses` or fewer. */
static double homes_per_house(double homes, guint houses) {
    int index = 0;
    while (homes > round_number(index) * houses)
        index++;
    return round_number(index);
}

static double row_houses(const ChartRow *row, double each) {
    return number_is_drawable(row->value) ? MAX(row->value, 0) / each : 0;
}

static void draw_houses(Canvas *canvas, const ChartRow *row, double houses, double left, double pitch, Colour colour) {
    double lane = row_lane_height(row), size = MIN(pitch, lane) * 0.86;
    for (int i = 0; i < houses; i++) {
        int line = i / HOUSES_ON_A_LINE;
        Box box = {left + i % HOUSES_ON_A_LINE * pitch, row->top + line * lane + (lane - size) / 2, size, size};
        shape_house(canvas->drawing, box, MIN(houses - i, 1), colour, row_member(row, 0).point->assumed);
    }
}

static void draw_key(Canvas *canvas, double each) {
    g_autofree char *homes = format_number(each, UNIT_HOMES, NULL, FORMAT_FULL);
    g_autoptr(Key) key = key_new();
    key_add(key, (KeyEntry){text_intern("= %s", homes), SWATCH_HOUSE, {canvas->theme->muted}});
    key_add_states(key, canvas, SWATCH_HOUSE);
    key_draw(key, canvas);
}

void pictogram_draw(Canvas *canvas) {
    g_autoptr(Rows) rows = rows_by_point(canvas->chart);
    Range range = {0, 0};
    for (guint i = 0; i < rows->len; i++) {
        ChartRow *row = rows->pdata[i];
        row->value = row_member(row, 0).point->y;
        range_include(&range, row->value);
    }
    double each = homes_per_house(range.high, HOUSES_ON_A_LINE * (rows->len <= 2 ? 3 : rows->len <= 4 ? 2 : 1));
    for (guint i = 0; i < rows->len; i++) {
        ChartRow *row = rows->pdata[i];
        row->lanes = (guint)MAX(1, ceil(row_houses(row, each) / HOUSES_ON_A_LINE));
    }
    draw_key(canvas, each);
    Box area = rows_lay_out(rows, canvas, (Spacing){{9.8, 16}, {1.5, 8}}, 0);
    g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func((GDestroyNotify)passage_unref);
    double pitch = INFINITY;
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        g_autofree char *homes = format_number(row->value, UNIT_HOMES, NULL, FORMAT_FULL);
        Passage *tag = row_shape_tag(row, &(Tag){homes, row_member(row, 0).point->detail}, canvas, area.width * 0.45);
        g_ptr_array_add(tags, tag);
        double across = CLAMP(ceil(row_houses(row, each)), 1, HOUSES_ON_A_LINE);
        pitch = fmin(pitch, MIN(row_lane_height(row), (area.width - tag->width - TAG_GAP) / across));
    }
    g_autofree Look *looks = canvas_looks(canvas);
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        Member member = row_member(row, 0);
        double houses = row_houses(row, each);
        draw_houses(canvas, row, houses, area.x, pitch,
                    canvas_point_colour(canvas, member.point, looks[member.series].colour));
        Passage *tag = tags->pdata[i];
        double on_last_line = ceil(houses) - (row->lanes - 1) * HOUSES_ON_A_LINE, lane = row_lane_height(row);
        canvas_put(canvas, tag, area.x + on_last_line * pitch + TAG_GAP,
                   row->top + row->height - (lane + tag->height) / 2);
    }
}
