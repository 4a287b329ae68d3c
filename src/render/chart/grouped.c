/* Grouped bars. */
#include "render/chart/rows.h"

#include "base/text.h"

enum { MOST_SERIES = 10 };

void grouped_draw(Canvas *canvas) {
    const GPtrArray *all = canvas->chart->series;
    g_autoptr(Rows) rows = rows_by_label(canvas->chart);
    g_autofree Look *looks = canvas_looks(canvas);
    gboolean shown[MOST_SERIES] = {FALSE};
    guint lanes = 0;
    for (guint i = 0; i < rows->len; i++) {
        ChartRow *row = rows->pdata[i];
        for (guint j = 0; j < row->members->len && row_member(row, j).series < MOST_SERIES; j++) {
            Member member = row_member(row, j);
            Colour colour = member.point->flagged ? canvas_grey(canvas) : look_fill(looks[member.series]);
            row_add_value(row, canvas, member.point, colour, j);
            row->lanes = j + 1;
            shown[member.series] = TRUE;
        }
        lanes += row->lanes;
    }
    g_autoptr(Key) key = key_new();
    for (guint i = 0; i < MIN(all->len, MOST_SERIES); i++)
        if (shown[i])
            key_add(key, (KeyEntry){((ChartSeries *)all->pdata[i])->name, SWATCH_BAR, {look_fill(looks[i])}});
    key_add_states(key, canvas, SWATCH_BAR);
    key_draw(key, canvas);
    if (all->len > MOST_SERIES)
        canvas_add_footnote(canvas, text_intern("Only the first %d of %u series are shown.", MOST_SERIES, all->len));
    /* Lanes stay thick enough to carry values for as long as closing the gaps can make room. */
    Spacing labelled = {{8.4, 12}, {3.5, 9}}, thin = {{3, 8.3}, {3.5, 6}};
    double room = rows_capacity(canvas) * (SINGLE_BARS.lane.low + SINGLE_BARS.gap.low);
    rows_draw(rows, canvas, lanes * labelled.lane.low + rows->len * labelled.gap.low <= room ? labelled : thin, NULL);
}
