/* Prepares the series of a line chart for drawing. */
#include "render/chart/plot.h"

#include "base/text.h"

#include <math.h>

enum { MOST_NAMED_LINES = 12, MOST_EXCEPTIONS = 4 };

static void line_clear(void *data) {
    g_array_unref(((Line *)data)->points);
}

static gboolean axis_holds(ChartAxis axis, double value) {
    return number_is_drawable(value) && (!axis.log || value > 1e-100);
}

static gboolean holds_any_point(const Chart *chart, ChartAxis x, ChartAxis y) {
    for (guint i = 0; i < chart->series->len; i++) {
        const ChartSeries *series = chart->series->pdata[i];
        for (guint j = 0; j < series->points->len; j++)
            if (axis_holds(x, series_point(series, j)->x) && axis_holds(y, series_point(series, j)->y))
                return TRUE;
    }
    return FALSE;
}

static int by_x(const void *a, const void *b) {
    double first = ((const ChartPoint *)a)->x, second = ((const ChartPoint *)b)->x;
    return (first > second) - (first < second);
}

/* Adds to `lost` the values that only a log axis cannot show. */
static GArray *sorted_points(const ChartSeries *series, ChartAxis x, ChartAxis y, guint *lost) {
    GArray *points = g_array_new(FALSE, TRUE, sizeof(ChartPoint));
    for (guint i = 0; i < series->points->len; i++) {
        ChartPoint point = *series_point(series, i);
        gboolean held = axis_holds(x, point.x) && axis_holds(y, point.y);
        *lost += !held && number_is_drawable(point.x) && number_is_drawable(point.y) && series->stroke != STROKE_GUIDE;
        point.y = held ? point.y : NAN;
        if (axis_holds(x, point.x))
            g_array_append_val(points, point);
    }
    g_array_sort(points, by_x);
    while (points->len && isnan(g_array_index(points, ChartPoint, points->len - 1).y))
        g_array_set_size(points, points->len - 1);
    guint gaps = 0;
    while (gaps < points->len && isnan(g_array_index(points, ChartPoint, gaps).y))
        gaps++;
    return gaps ? g_array_remove_range(points, 0, gaps) : points;
}

/* Adds the corner at which each value ends. Takes `points`. */
static GArray *with_corners(const Plot *plot, GArray *points) {
    GArray *steps = g_array_sized_new(FALSE, TRUE, sizeof(ChartPoint), 2 * points->len);
    for (guint i = 0; i < points->len; i++) {
        const ChartPoint *point = &g_array_index(points, ChartPoint, i);
        ChartPoint corner = {.x = i + 1 < points->len ? point[1].x : fills_period_end(plot->fills, point->x),
                             .y = point->y,
                             .colour = -1,
                             .assumed = point->assumed};
        g_array_append_vals(steps, point, 1);
        g_array_append_vals(steps, &corner, corner.x > point->x);
    }
    g_array_unref(points);
    return steps;
}

static void add_lines(Plot *plot, ChartAxis x, ChartAxis y) {
    const GPtrArray *all = plot->canvas->chart->series;
    g_autofree Look *looks = canvas_looks(plot->canvas);
    guint lost = 0;
    for (guint i = 0; i < all->len; i++) {
        const ChartSeries *series = all->pdata[i];
        if (stroke_is_filled(series->stroke))
            continue;
        Line line = {series, sorted_points(series, x, y, &lost), looks[i]};
        if (series->stroke == STROKE_STEP)
            line.points = with_corners(plot, line.points);
        line.look.colour = look_shade(line.look);
        if (line.points->len)
            g_array_append_val(plot->lines, line);
        else
            line_clear(&line);
    }
    if (lost)
        canvas_add_footnote(plot->canvas, text_intern("%u %s at or below zero cannot be shown on a log scale.", lost,
                                                      lost > 1 ? "points" : "point"));
}

static void add_markers(Plot *plot, ChartAxis x, ChartAxis y) {
    const GArray *markers = plot->canvas->chart->markers;
    for (guint i = 0; i < markers->len; i++) {
        ChartMarker marker = g_array_index(markers, ChartMarker, i);
        if ((isnan(marker.x) || axis_holds(x, marker.x)) && (isnan(marker.y) || axis_holds(y, marker.y)) &&
            !(isnan(marker.x) && isnan(marker.y)))
            g_array_append_val(plot->markers, marker);
    }
}

static void choose_scales(Plot *plot, ChartAxis x, ChartAxis y) {
    Range across = range_empty(), up = range_empty();
    gboolean dotted = FALSE;
    for (guint i = 0; i < plot->lines->len; i++) {
        const Line *line = plot_line(plot, i);
        dotted |= line->series->stroke == STROKE_MARKED || line->series->stroke == STROKE_DOTS;
        for (guint j = 0; j < line->points->len; j++) {
            range_include(&across, line_point(line, j)->x);
            range_include(&up, line_point(line, j)->y);
        }
    }
    fills_include(plot->fills, &across, &up);
    Range of_lines = across;
    double highest = up.high;
    for (guint i = 0; i < plot->markers->len; i++) {
        range_include(&across, g_array_index(plot->markers, ChartMarker, i).x);
        range_include(&up, g_array_index(plot->markers, ChartMarker, i).y);
    }
    plot->x = scale_new(x, plot->canvas->chart->currency, across);
    plot->y = scale_new(y, plot->canvas->chart->currency, up);
    if (dotted || across.low < of_lines.low || across.high > of_lines.high)
        scale_pad(&plot->x, plot->x.range.low == 0 ? 0 : 0.03, 0.03);
    /* A limit above the lines needs room for its label, as do totals and marked months above fills. */
    scale_pad(&plot->y, y.log ? 0.06 : 0,
              plot->canvas->chart->kind == CHART_COLUMNS   ? 0.1
              : y.log || plot->filled || up.high > highest ? 0.06
                                                           : 0);
}

static gboolean is_highlighted(const Line *line) {
    for (guint i = 0; i < line->points->len; i++)
        if (line_point(line, i)->highlighted)
            return TRUE;
    return FALSE;
}

static gboolean is_named_before(const Plot *plot, guint index) {
    const Line *line = plot_line(plot, index);
    for (guint i = 0; i < index; i++)
        if (plot_line(plot, i)->naming != NAMED_NOWHERE &&
            text_is(plot_line(plot, i)->series->name, line->series->name) &&
            plot_line(plot, i)->look.colour.red == line->look.colour.red)
            return TRUE;
    return FALSE;
}

static Naming choose_naming(const Plot *plot, const Line *line) {
    const ChartPoint *last = line_point(line, line->points->len - 1);
    if (line->points->len == 1)
        return last->label && text_is(last->label, line->series->name) ? NAMED_NOWHERE : NAMED_IN_PLOT;
    if (line->series->stroke == STROKE_DOTS)
        return NAMED_IN_KEY;
    return scale_place(&plot->x, last->x) > 0.94 ? NAMED_IN_MARGIN : NAMED_IN_PLOT;
}

/* Past the first few, and those highlighted, lines go grey and unnamed. */
static void choose_namings(Plot *plot) {
    guint named = 0, exceptions = 0;
    for (guint i = 0; i < plot->lines->len; i++) {
        Line *line = plot_line(plot, i);
        if (!line->series->name || !*line->series->name || is_named_before(plot, i))
            continue;
        gboolean excepted = is_highlighted(line) || line->series->stroke == STROKE_GUIDE;
        guint most = plot->lines->len > MOST_NAMED_LINES + MOST_EXCEPTIONS ? THEME_PALETTE_SIZE : MOST_NAMED_LINES;
        if (excepted && exceptions < MOST_EXCEPTIONS)
            exceptions++;
        else
            line->background = named++ >= most;
        if (line->background)
            line->look = (Look){canvas_grey(plot->canvas)};
        else
            line->naming = choose_naming(plot, line);
    }
}

Plot *plot_new(Canvas *canvas) {
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){canvas, g_array_new(FALSE, TRUE, sizeof(Line)), g_array_new(FALSE, TRUE, sizeof(ChartMarker))};
    g_array_set_clear_func(plot->lines, line_clear);
    ChartAxis x = canvas->chart->x, y = canvas->chart->y;
    Range across = range_empty(), up = range_empty();
    plot->fills = fills_new(canvas);
    fills_include(plot->fills, &across, &up);
    plot->filled = across.low <= across.high;
    x.log = x.log && !plot->filled && holds_any_point(canvas->chart, x, (ChartAxis){0});
    y.log = y.log && !plot->filled && holds_any_point(canvas->chart, x, y);
    add_lines(plot, x, y);
    add_markers(plot, x, y);
    choose_scales(plot, x, y);
    choose_namings(plot);
    return plot;
}

void plot_free(Plot *plot) {
    g_array_unref(plot->lines);
    g_array_unref(plot->markers);
    fills_free(plot->fills);
    g_free(plot);
}

Paint line_paint(const Line *line) {
    static const double dashes[] = {0, 4.4, 1.2, 8};
    if (line->series->stroke == STROKE_GUIDE)
        return (Paint){.stroke = line->look.colour, .line_width = 0.8, .dash = 3};
    double width = line->background ? 0.6 : line->series->points->len > 150 ? 0.9 : 1.6;
    double dash = stroke_is_plain(line->series->stroke) ? dashes[line->look.variant % G_N_ELEMENTS(dashes)] : 0;
    return (Paint){.stroke = line->look.colour, .line_width = width, .dash = dash};
}

Spot plot_spot(const Plot *plot, double x, double y) {
    return (Spot){scale_place(&plot->x, x), scale_place(&plot->y, y)};
}
