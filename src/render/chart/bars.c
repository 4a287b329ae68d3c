/* Ranked bars. */
#include "render/chart/rows.h"

void bars_draw(Canvas *canvas) {
    g_autoptr(Rows) rows = rows_by_point(canvas->chart);
    g_autofree Look *looks = canvas_looks(canvas);
    gboolean any_highlighted = FALSE;
    for (guint i = 0; i < rows->len; i++)
        any_highlighted |= row_member(rows->pdata[i], 0).point->highlighted;
    for (guint i = 0; i < rows->len; i++) {
        ChartRow *row = rows->pdata[i];
        Member member = row_member(row, 0);
        Colour colour = look_fill(looks[member.series]);
        if (any_highlighted && !member.point->highlighted)
            colour = colour_mix(colour, WHITE, 0.42);
        row->value = member.point->y;
        row_add_value(row, canvas, member.point, canvas_point_colour(canvas, member.point, colour), 0);
    }
    g_autoptr(Key) key = key_new();
    key_add_states(key, canvas, SWATCH_BAR);
    key_draw(key, canvas);
    rows_draw(rows, canvas, SINGLE_BARS, NULL);
}
