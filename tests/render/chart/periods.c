/* Areas, bands, steps, columns and heat maps. */
#include "drawn.h"

static Chart *titled(ChartKind kind) {
    Chart *chart = chart_new("periods", kind);
    chart->title = "Title";
    return chart;
}

static ChartSeries *add_values(Chart *chart, ChartStroke stroke, double first_x, const double *values, guint count) {
    static const char *const labels[] = {"Q1", "Q2", "Q3"};
    ChartSeries *series = chart_new_series(chart, NULL, -1, stroke);
    for (guint i = 0; i < count; i++)
        chart_add_point(series, chart->kind == CHART_COLUMNS && i < G_N_ELEMENTS(labels) ? labels[i] : NULL,
                        first_x + i, values[i]);
    return series;
}

/* The filled shapes that are larger than a swatch, in the order drawn. */
static GPtrArray *shapes(const Drawing *drawing) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < drawing->marks->len; i++) {
        Mark *mark = &g_array_index(drawing->marks, Mark, i);
        if (mark->path && mark->paint.fill.alpha > 0 && path_box(mark->path).width > 9)
            g_ptr_array_add(found, mark);
    }
    return found;
}

static Box box_of(const GPtrArray *marks, guint index) {
    cr_assert_lt(index, marks->len);
    return path_box(((const Mark *)marks->pdata[index])->path);
}

static const Mark *thick_line(const Drawing *drawing) {
    for (guint i = 0; i < drawing->marks->len; i++)
        if (g_array_index(drawing->marks, Mark, i).paint.line_width > 1.5)
            return &g_array_index(drawing->marks, Mark, i);
    cr_assert_fail("there is no line");
    return NULL;
}

Test(periods, areas_stack_where_they_overlap_and_each_value_holds_for_its_period) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = titled(CHART_LINES);
    add_values(chart, STROKE_AREA, 0, (double[]){10, 10, 10, 10}, 4);
    add_values(chart, STROKE_AREA, 2, (double[]){30}, 1);
    g_array_index(add_values(chart, STROKE_BAND, 1, (double[]){25}, 1)->points, ChartPoint, 0).low = 5;
    add_values(chart, STROKE_STEP, 0, (double[]){10, 20, 20, 40}, 4);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autoptr(GPtrArray) found = shapes(drawing);
    Box base = box_of(found, 0), upper = box_of(found, 1), band = box_of(found, 2);
    expect_near(upper.height, 3 * base.height, 0.001);
    expect_near(upper.y + upper.height, base.y, 0.001);
    expect_near(upper.x, base.x + base.width / 2, 0.001);
    expect_near(upper.width, base.width / 4, 0.001);
    expect_near(band.height, 2 * base.height, 0.001);
    expect_near(band.y + band.height, base.y + base.height / 2, 0.001);
    Box line = path_box(thick_line(drawing)->path);
    expect_near(line.width, base.width, 0.001);
    expect_near(line.y, upper.y, 0.001);
}

Test(periods, a_step_runs_level_and_then_upright) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = titled(CHART_LINES);
    add_values(chart, STROKE_STEP, 0, (double[]){1, 3, 2}, 3);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    const cairo_path_t *path = thick_line(drawing)->path;
    cr_assert_eq(path->num_data, 10);
    for (int i = 3; i < path->num_data; i += 2)
        cr_expect(i % 4 == 3 ? path->data[i].point.y == path->data[i - 2].point.y
                             : path->data[i].point.x == path->data[i - 2].point.x);
}

Test(periods, columns_stack_by_label_with_negatives_below_and_the_net_total_above) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = titled(CHART_COLUMNS);
    add_values(chart, STROKE_LINE, NAN, (double[]){42, 21}, 2);
    add_values(chart, STROKE_LINE, NAN, (double[]){21, -14}, 2);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autoptr(GPtrArray) found = shapes(drawing);
    Box first = box_of(found, 0), second = box_of(found, 1), on_first = box_of(found, 2), under = box_of(found, 3);
    expect_near(first.height, 2 * second.height, 0.001);
    expect_near(on_first.y + on_first.height, first.y, 0.001);
    expect_near(under.y, second.y + second.height, 0.001);
    Box name = text_box(drawing, "Q2"), total = text_box(drawing, "63");
    expect_near(name.x + name.width / 2, second.x + second.width / 2, 0.001);
    cr_expect(total.y < on_first.y && total.x > first.x && total.x < first.x + first.width);
    cr_expect_gt(text_box(drawing, "7").x, second.x);
}

Test(periods, a_heat_map_is_darker_where_there_is_more_and_blank_where_nothing_is_known) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = titled(CHART_HEAT);
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "Monday", 9, 100);
    chart_add_point(series, "Monday", 8, 0);
    chart_add_point(series, "Tuesday", 8, NAN);
    chart_add_point(series, "Tuesday", 9, 50);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autoptr(GPtrArray) found = shapes(drawing);
    cr_assert_eq(found->len, 3);
    const Mark *none = found->pdata[0], *most = found->pdata[1], *half = found->pdata[2];
    cr_expect(most->paint.fill.red < half->paint.fill.red && half->paint.fill.red < none->paint.fill.red);
    cr_expect_lt(none->paint.fill.red, 1);
    cr_expect(box_of(found, 0).x < box_of(found, 1).x && box_of(found, 1).x == box_of(found, 2).x);
    cr_expect_gt(text_box(drawing, "Tuesday").y, box_of(found, 2).y);
    g_autofree char *description = chart_describe(chart);
    expect_contains(description, "Heat map. At most 100, Monday at 9");
}
