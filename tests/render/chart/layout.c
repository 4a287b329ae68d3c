/* What holds for every chart, whatever its data. */
#include "drawn.h"

#include "base/text.h"

enum { SEEDS = 600 };

static void expect_tidy(const Drawing *drawing, const char *id) {
    cr_expect(drawing->width == CHART_WIDTH && drawing->height <= CHART_MOST_HEIGHT, "%s is %g tall", id,
              drawing->height);
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Box));
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        Box box = mark->path ? path_box(mark->path) : mark_box(mark);
        if (!(box.x >= -0.01 && box.y >= -0.01 && box.x + box.width <= drawing->width + 0.01 &&
              box.y + box.height <= drawing->height + 0.01))
            cr_assert_fail("%s: \"%s\" leaves the drawing at %g, %g", id, mark_text(mark), box.x, box.y);
        if (mark->path)
            continue;
        for (guint j = 0; j < texts->len; j++)
            if (boxes_meet(box, g_array_index(texts, Box, j), -0.01))
                cr_assert_fail("%s: \"%s\" overlaps a text at %g, %g", id, mark_text(mark), box.x, box.y);
        g_array_append_val(texts, box);
    }
}

Test(layout, awkward_data_never_overlaps_or_leaves_the_drawing) {
    g_autoptr(ChartKit) kit = kit_new();
    guint drawn = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Chart) chart = awkward_chart(seed);
        g_autoptr(Drawing) drawing = kit_draw(kit, chart);
        if (drawing)
            expect_tidy(drawing, chart->id);
        drawn += drawing != NULL;
    }
    cr_expect_gt(drawn, SEEDS * 0.8);
}

static gboolean stroke_crosses(const cairo_path_t *path, Box box) {
    cairo_path_data_t from = {0};
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        if (path->data[i].header.length < 2)
            continue;
        cairo_path_data_t to = path->data[i + path->data[i].header.length - 1];
        for (int step = 0; path->data[i].header.type != CAIRO_PATH_MOVE_TO && step <= 200; step++)
            if (boxes_meet(box,
                           (Box){from.point.x + (to.point.x - from.point.x) * step / 200,
                                 from.point.y + (to.point.y - from.point.y) * step / 200},
                           -0.3))
                return TRUE;
        from = to;
    }
    return FALSE;
}

Test(layout, no_line_or_dot_touches_a_text_in_an_ordinary_chart) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(GPtrArray) charts = sample_charts();
    for (guint i = 0; i < charts->len; i++) {
        const Chart *chart = charts->pdata[i];
        g_autoptr(Drawing) drawing = kit_draw(kit, chart);
        expect_tidy(drawing, chart->id);
        const Mark *marks = (const Mark *)(void *)drawing->marks->data;
        for (guint text = 0; text < drawing->marks->len && chart->kind != CHART_STACKED; text++)
            for (guint path = 0; marks[text].passage && path < drawing->marks->len; path++)
                if (marks[path].path && stroke_crosses(marks[path].path, mark_box(&marks[text])))
                    cr_assert_fail("%s: a line crosses \"%s\"", chart->id, mark_text(&marks[text]));
    }
}

Test(layout, every_series_and_marker_of_an_ordinary_chart_is_named) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(GPtrArray) charts = sample_charts();
    for (guint i = 0; i < charts->len; i++) {
        const Chart *chart = charts->pdata[i];
        g_autoptr(Drawing) drawing = kit_draw(kit, chart);
        g_autofree char *text = drawing_text(drawing);
        expect_contains(text, chart->title);
        expect_contains(text, chart->note);
        for (guint j = 0; j < chart->series->len; j++)
            if (((ChartSeries *)chart->series->pdata[j])->name)
                expect_contains(text, ((ChartSeries *)chart->series->pdata[j])->name);
        for (guint j = 0; j < chart->markers->len; j++)
            expect_contains(text, g_array_index(chart->markers, ChartMarker, j).label);
    }
}

Test(layout, nothing_to_draw_gives_no_drawing) {
    g_autoptr(ChartKit) kit = kit_new();
    for (ChartKind kind = CHART_BARS; kind <= CHART_HEAT; kind++) {
        g_autoptr(Chart) chart = chart_new("empty", kind);
        cr_expect_null(kit_draw(kit, chart));
        chart_add_point(chart_new_series(chart, "Missing", -1, STROKE_LINE), "A", NAN, NAN);
        cr_expect_null(kit_draw(kit, chart));
    }
}

Test(layout, long_names_that_differ_in_the_middle_stay_apart) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("lots", CHART_BARS);
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    for (int lot = 7; lot <= 8; lot++)
        chart_add_point(series,
                        text_intern("Northern Hemisphere Accelerated Compute Partners, framework agreement lot %d with "
                                    "premium support and a dedicated engineer on site all year round",
                                    lot),
                        NAN, lot * 100);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autofree char *text = drawing_text(drawing);
    expect_contains(text, "lot 7");
    expect_contains(text, "lot 8");
}
