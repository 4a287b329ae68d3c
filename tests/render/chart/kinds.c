/* Each kind of chart puts its values where its axis says they are. */
#include "drawn.h"

#include "base/text.h"

static double middle(Box box) {
    return box.x + box.width / 2;
}

/* A series of points named "Item 0" and so on, with x counting from 1. */
static ChartSeries *add_values(Chart *chart, const char *name, const double *values, guint count) {
    ChartSeries *series = chart_new_series(chart, name, -1, STROKE_LINE);
    for (guint i = 0; i < count; i++)
        chart_add_point(series, chart->kind == CHART_LINES ? NULL : text_intern("Item %u", i), i + 1, values[i]);
    return series;
}

#define ADD_VALUES(chart, name, ...)                                                                                   \
    add_values(chart, name, (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

/* Reads the bar against the axis, from its labels "0" and "100". */
static void expect_bar(const Drawing *drawing, Colour colour, guint index, double from, double to) {
    g_autoptr(GArray) bars = filled_boxes(drawing, colour);
    cr_assert_gt(bars->len, index);
    Box bar = g_array_index(bars, Box, index);
    double zero = middle(text_box(drawing, "0")), per_point = 100 / (middle(text_box(drawing, "100")) - zero);
    cr_expect_float_eq((bar.x - zero) * per_point, from, 0.02);
    cr_expect_float_eq((bar.x + bar.width - zero) * per_point, to, 0.02);
}

Test(kinds, bars_run_from_zero_in_proportion) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("bars", CHART_BARS);
    ADD_VALUES(chart, NULL, 171, 169, NAN, -43);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    expect_bar(drawing, kit->theme.palette[0], 0, 0, 171);
    expect_bar(drawing, kit->theme.palette[0], 1, 0, 169);
    expect_bar(drawing, kit->theme.palette[0], 2, -43, 0);
    cr_expect_float_eq(text_box(drawing, "n/a").y, text_box(drawing, "Item 2").y, 0.01);
    cr_expect_lt(text_box(drawing, "−43").x, text_box(drawing, "0").x);
    cr_expect_lt(drawing->height, 120);
}

Test(kinds, too_many_bars_keep_the_highlighted_one_and_count_the_rest) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("many", CHART_BARS);
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    for (int i = 1; i <= 60; i++)
        chart_add_point(series, text_intern("Offer %d", i), NAN, i)->highlighted = i == 60;
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autofree char *text = drawing_text(drawing);
    int shown = 0;
    for (const char *at = text; (at = strstr(at, "Offer ")); at++)
        shown++;
    cr_expect_geq(shown, 15);
    expect_contains(text, "\nOffer 60\n");
    expect_contains(text, text_intern("%d of 60, from %d to 59, are not shown.", 60 - shown, shown));
}

Test(kinds, long_names_keep_the_ends_that_tell_them_apart) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("long", CHART_BARS);
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    g_autofree char *stem = g_strnfill(300, 'n');
    chart_add_point(series, text_intern("%s-east", stem), NAN, 1);
    chart_add_point(series, text_intern("%s-west", stem), NAN, 2)->assumed = TRUE;
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autofree char *text = drawing_text(drawing);
    expect_contains(text, "east\n");
    expect_contains(text, "west\n");
    expect_contains(text, "…");
    expect_contains(text, "\nAssumed\n");
}

Test(kinds, stacks_add_up_and_negatives_go_the_other_way) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("stacked", CHART_STACKED);
    ADD_VALUES(chart, "Hardware", 111);
    ADD_VALUES(chart, "Resale", -22);
    ADD_VALUES(chart, "Power", 35);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    expect_bar(drawing, kit->theme.palette[0], 0, 0, 111);
    expect_bar(drawing, kit->theme.palette[1], 0, -22, 0);
    expect_bar(drawing, kit->theme.palette[2], 0, 111, 146);
    cr_expect_gt(text_box(drawing, "124 net").x, text_box(drawing, "35").x);
}

Test(kinds, two_things_of_one_name_are_not_added_together) {
    g_autoptr(ChartKit) kit = kit_new();
    for (ChartKind kind = CHART_GROUPED; kind <= CHART_STACKED; kind++) {
        g_autoptr(Chart) chart = chart_new("twins", kind);
        chart_add_point(ADD_VALUES(chart, "Cost", 111), "Item 0", NAN, 133);
        g_autoptr(Drawing) drawing = kit_draw(kit, chart);
        expect_bar(drawing, kit->theme.palette[0], 1, 0, 133);
        cr_expect_gt(text_box(drawing, "133").y, text_box(drawing, "111").y + 15);
    }
}

Test(kinds, a_tornado_puts_the_widest_swing_first) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("tornado", CHART_TORNADO);
    chart->centre = 61;
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "Narrow", 72, 53);
    chart_add_point(series, "Wide", -11, 131)->detail = "8% to 12%";
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    expect_bar(drawing, kit->theme.palette[0], 0, -11, 61);
    expect_bar(drawing, kit->theme.palette[1], 0, 61, 131);
    expect_bar(drawing, kit->theme.palette[0], 1, 61, 72);
    cr_expect_gt(text_box(drawing, "8% to 12%").x, text_box(drawing, "131").x);
    cr_expect_lt(text_box(drawing, "Wide").y, text_box(drawing, "Narrow").y);
}

Test(kinds, a_long_waterfall_sums_its_small_changes_and_still_arrives) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("waterfall", CHART_WATERFALL);
    ChartSeries *series = chart_new_series(chart, NULL, -1, STROKE_LINE);
    chart_add_point(series, "Before", NAN, 111)->total = TRUE;
    for (int i = 0; i < 58; i++)
        chart_add_point(series, text_intern("Change %d", i), NAN, i == 3 ? -31 : 1);
    chart_add_point(series, "After", NAN, 137)->total = TRUE;
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autoptr(GArray) rises = filled_boxes(drawing, kit->theme.palette[1]);
    expect_bar(drawing, kit->theme.palette[2], 0, 83, 114);
    expect_bar(drawing, kit->theme.palette[1], rises->len - 1, 80 + rises->len - 1, 137);
    expect_bar(drawing, kit->theme.palette[0], 1, 0, 137);
    g_autofree char *text = drawing_text(drawing);
    expect_contains(text, text_intern("\n%u smaller changes\n", 57 - (rises->len - 1)));
    expect_lacks(text, "not shown");
}

Test(kinds, a_pictogram_has_a_house_for_each_round_number_of_homes) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("homes", CHART_PICTOGRAM);
    ADD_VALUES(chart, NULL, 3450);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    g_autoptr(GArray) houses = filled_boxes(drawing, kit->theme.palette[0]);
    cr_assert_eq(houses->len, 35);
    expect_near(g_array_index(houses, Box, 34).width, g_array_index(houses, Box, 0).width / 2, 0.02);
    g_autofree char *text = drawing_text(drawing);
    expect_contains(text, "\n= 100");
    expect_contains(text, "\n3,450");
}

static const cairo_path_t *line_path(const Drawing *drawing, Colour colour) {
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        if (mark->paint.stroke.red == colour.red && mark->paint.stroke.blue == colour.blue)
            return mark->path;
    }
    cr_assert_fail("There is no line");
    return NULL;
}

Test(kinds, a_log_axis_spaces_decades_evenly_and_owns_up_to_zeros) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("log", CHART_LINES);
    chart->y.log = TRUE;
    ADD_VALUES(chart, "Run", 10, 100, 0, 1000, 10000);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    const cairo_path_t *path = line_path(drawing, kit->theme.palette[0]);
    cr_assert_eq(path->num_data, 8);
    cr_expect_eq(path->data[4].header.type, CAIRO_PATH_MOVE_TO, "the line breaks at the zero");
    static const char *const ticks[] = {"10", "100", "1,000", "10,000"};
    for (int i = 0; i < 4; i++) {
        Box tick = text_box(drawing, ticks[i]);
        cr_expect_float_eq(path->data[2 * i + 1].point.y, tick.y + tick.height / 2, 0.01);
        cr_expect_float_eq(path->data[2 * i + 1].point.y - path->data[1].point.y,
                           i * (path->data[3].point.y - path->data[1].point.y), 0.03);
    }
    cr_expect_gt(text_box(drawing, "1 point at or below zero cannot be shown on a log scale.").y,
                 path->data[1].point.y);
    cr_expect_gt(text_box(drawing, "Run").x, path->data[7].point.x);
}

Test(kinds, a_limit_at_a_round_number_lies_over_its_grid_line) {
    g_autoptr(ChartKit) kit = kit_new();
    g_autoptr(Chart) chart = chart_new("limit", CHART_LINES);
    ADD_VALUES(chart, "Cash", 0, 250, 500);
    g_array_append_vals(chart->markers, &(ChartMarker){NAN, 200, "Budget"}, 1);
    g_autoptr(Drawing) drawing = kit_draw(kit, chart);
    Box tick = text_box(drawing, "200");
    g_autoptr(GString) order = g_string_new(NULL);
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = &g_array_index(drawing->marks, Mark, i);
        if (mark->path && fabs(path_box(mark->path).y - tick.y - tick.height / 2) < 0.01)
            g_string_append(order, mark->paint.dash > 0 ? "limit " : "grid ");
    }
    cr_expect_str_eq(order->str, "grid limit ");
}

Test(kinds, the_description_gives_the_title_kind_and_values) {
    g_autoptr(Chart) chart = chart_new("bars", CHART_BARS);
    chart->title = "Item 0 is cheaper";
    chart->y.unit = UNIT_MONEY;
    ADD_VALUES(chart, NULL, 12.4e6, 29.2e6);
    g_autofree char *bars = chart_describe(chart);
    cr_expect_str_eq(bars, "Item 0 is cheaper. Bar chart. Item 0, $12.4M; Item 1, $29.2M.");
    chart->kind = CHART_LINES;
    g_autofree char *lines = chart_describe(chart);
    expect_contains(lines, "from $12.4M at 1 to $29.2M at 2.");
}
