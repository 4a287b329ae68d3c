/* Stacked bars. */
#include "render/chart/rows.h"

#include "base/text.h"

enum { MOST_PARTS = 12 };

/* Series from `named` on share one grey. */
static void stack(ChartRow *row, const Canvas *canvas, const Look *looks, guint named, gboolean *shown) {
    Range ends = {0, 0};
    const char *detail = NULL;
    for (guint i = 0; i < row->members->len; i++) {
        Member member = row_member(row, i);
        double value = member.point->y;
        detail = detail ? detail : member.point->detail;
        if (!number_is_drawable(value))
            continue;
        double *end = value < 0 ? &ends.low : &ends.high;
        Colour colour = member.series < named ? look_fill(looks[member.series]) : canvas->theme->muted;
        if (member.point->flagged)
            colour = colour_mix(colour_mix(colour, WHITE, 0.6), canvas_grey(canvas), 0.6);
        if (value != 0)
            row_add_bar(row, (Bar){*end, *end + value, colour, member.point->assumed, 0, canvas_value(canvas, value)});
        *end += value;
        row->value = ends.low + ends.high;
        shown[MIN(member.series, named)] |= value != 0;
    }
    if (row->bars->len == 1)
        g_array_index(row->bars, Bar, 0).inside = NULL;
    const char *total = canvas_value(canvas, row->value);
    gboolean leftwards = ends.low < 0 && ends.high == 0;
    row_add_tag(row, (Tag){ends.low < 0 && ends.high > 0 ? text_intern("%s net", total) : total, detail,
                           leftwards ? ends.low : ends.high, leftwards});
}

void stacked_draw(Canvas *canvas) {
    const GPtrArray *all = canvas->chart->series;
    g_autoptr(Rows) rows = rows_by_label(canvas->chart);
    g_autofree Look *looks = canvas_looks(canvas);
    guint named = all->len > MOST_PARTS ? MOST_PARTS - 1 : all->len;
    gboolean shown[MOST_PARTS + 1] = {FALSE};
    for (guint i = 0; i < rows->len; i++)
        stack(rows->pdata[i], canvas, looks, named, shown);
    g_autoptr(Key) key = key_new();
    for (guint i = 0; i < named; i++)
        if (shown[i])
            key_add(key, (KeyEntry){((ChartSeries *)all->pdata[i])->name, SWATCH_BAR, {look_fill(looks[i])}});
    if (shown[named])
        key_add(key, (KeyEntry){text_intern("%u others", all->len - named), SWATCH_BAR, {canvas->theme->muted}});
    key_add_states(key, canvas, SWATCH_BAR);
    key_draw(key, canvas);
    rows_draw(rows, canvas, (Spacing){{SINGLE_BARS.lane.low, 16}, SINGLE_BARS.gap}, NULL);
}
