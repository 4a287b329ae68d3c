/* Lines, dots and areas on two axes: trends, capacity, scaling, break-even curves, cash, frontiers, rooflines and
 * traces. */
#include "render/chart/plot.h"

#include "base/text.h"

#include <math.h>

#define TALLEST_PLOT 150.0
#define MARKER_RADIUS 3.8

static void draw_key(const Plot *plot) {
    g_autoptr(Key) key = key_new();
    fills_add_to_key(plot->fills, key);
    guint others = 0;
    for (guint i = 0; i < plot->lines->len; i++) {
        const Line *line = plot_line(plot, i);
        ChartStroke stroke = line->series->stroke;
        gboolean dotted = stroke == STROKE_DOTS || stroke == STROKE_MARKED || line->points->len == 1;
        others += line->background;
        if (line->naming == NAMED_IN_KEY)
            key_add(key, (KeyEntry){line->series->name, dotted ? SWATCH_DOT : SWATCH_LINE, line->look,
                                    .dash = line_paint(line).dash});
    }
    if (others)
        key_add(key, (KeyEntry){text_intern("%u more", others), SWATCH_LINE, {canvas_grey(plot->canvas)}});
    key_add_states(key, plot->canvas, SWATCH_DOT);
    key_draw(key, plot->canvas);
}

/* Draws its labels down the left, and returns their width. */
static double draw_upright_ticks(Plot *plot) {
    Canvas *canvas = plot->canvas;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func((GDestroyNotify)passage_unref);
    double width = 0, free_above = INFINITY;
    for (guint i = 0; i < plot->y.tick_count; i++) {
        Passage *label = canvas_small(canvas, plot->y.ticks[i].label, 90);
        g_ptr_array_add(labels, label);
        width = MAX(width, label->width);
    }
    for (guint i = 0; i < labels->len; i++) {
        Passage *label = labels->pdata[i];
        double y = scale_place(&plot->y, plot->y.ticks[i].value) - label->height / 2;
        if (y + label->height < free_above)
            free_above = canvas_put(canvas, label, width - label->width, y).y;
    }
    return width;
}

static void draw_axes(Plot *plot) {
    Canvas *canvas = plot->canvas;
    g_autofree char *text = axis_caption(plot->y.axis, plot->y.currency);
    g_autoptr(Passage) caption = canvas_small(canvas, text, CHART_WIDTH);
    canvas_put(canvas, caption, 0, canvas->top);
    double top = canvas->top + (*text ? caption->height + 8.5 : 6);
    double height = MIN(TALLEST_PLOT, canvas->limit - top - canvas_level_axis_height(canvas, plot->x.axis) - 1.5);
    double bottom = top + height;
    plot->y.from = bottom;
    plot->y.to = top;
    scale_choose_ticks(&plot->y, (guint)(height / (plot->y.axis.log ? 17 : 20)) + 1, !plot->y.axis.log);
    double left = draw_upright_ticks(plot) + 6, right = CHART_WIDTH - MAX(plot_margin_width(plot, height), 8);
    plot->x.from = left;
    plot->x.to = right;
    plot->area = (Box){left, top, right - left, height};
    canvas->top = bottom + 1.5;
    canvas_draw_level_axis(canvas, &plot->x);
    Paint axis = {.stroke = canvas->theme->muted, .line_width = 0.6};
    for (guint i = 0; i < plot->y.tick_count; i++) {
        double y = scale_place(&plot->y, plot->y.ticks[i].value);
        if (plot->y.ticks[i].value == 0 && y < bottom - 0.5)
            canvas_add_rule(canvas, (Rule){FALSE, y, left, right, axis, TRUE});
        else if (y < bottom - 0.5)
            canvas_add_grid_line(canvas, FALSE, y, left, right);
    }
    cairo_move_to(canvas->drawing->cairo, left, bottom);
    cairo_line_to(canvas->drawing->cairo, right, bottom);
    for (guint i = 0; i < plot->x.tick_count; i++) {
        cairo_move_to(canvas->drawing->cairo, scale_place(&plot->x, plot->x.ticks[i].value), bottom);
        cairo_rel_line_to(canvas->drawing->cairo, 0, 3);
    }
    drawing_add_path(canvas->drawing, axis);
}

static gboolean is_faint(const Line *line) {
    return line->background || line->series->stroke == STROKE_GUIDE;
}

/* Draws the stretches that are assumed, or those that are not. A marked line shows that by its dots instead. */
static void draw_stretches(const Plot *plot, const Line *line, gboolean assumed) {
    Drawing *drawing = plot->canvas->drawing;
    gboolean joined = FALSE;
    for (guint i = 1; i < line->points->len; i++) {
        const ChartPoint *a = line_point(line, i - 1), *b = line_point(line, i);
        gboolean dashed = stroke_is_plain(line->series->stroke) && (a->assumed || b->assumed);
        if (isnan(a->y) || isnan(b->y) || dashed != assumed) {
            joined = FALSE;
            continue;
        }
        Spot from = plot_spot(plot, a->x, a->y), to = plot_spot(plot, b->x, b->y);
        if (!joined)
            cairo_move_to(drawing->cairo, from.x, from.y);
        cairo_line_to(drawing->cairo, to.x, to.y);
        placer_avoid_line(plot->placer, from, to, is_faint(line) ? INK_GUIDE : INK_LINE);
        joined = TRUE;
    }
    Paint paint = line_paint(line);
    paint.dash = assumed ? ASSUMED_DASH : paint.dash;
    drawing_add_path(drawing, paint);
}

static gboolean has_dot(const Line *line, guint index) {
    const ChartPoint *point = line_point(line, index);
    ChartStroke stroke = line->series->stroke;
    gboolean alone = (index == 0 || isnan(line_point(line, index - 1)->y)) &&
                     (index + 1 == line->points->len || isnan(line_point(line, index + 1)->y));
    return !isnan(point->y) && (stroke == STROKE_MARKED || stroke == STROKE_DOTS || alone || point->flagged ||
                                (point->label && stroke != STROKE_GUIDE));
}

static void draw_dots(const Plot *plot, const Line *line) {
    for (guint i = 0; i < line->points->len; i++) {
        const ChartPoint *point = line_point(line, i);
        if (!has_dot(line, i))
            continue;
        double radius = point->highlighted ? 3.6 : line->points->len > 30 || line->background ? 1.9 : 2.8;
        Spot spot = plot_spot(plot, point->x, point->y);
        Look look = line->look;
        if (!line->background && (point->flagged || !look.variant))
            look.colour = canvas_point_colour(plot->canvas, point, look.colour);
        shape_dot(plot->canvas->drawing, spot.x, spot.y, radius, look, point->assumed);
        placer_avoid_dot(plot->placer, spot, radius);
    }
}

static void draw_marker(const Plot *plot, const ChartMarker *marker) {
    Canvas *canvas = plot->canvas;
    Box area = plot->area;
    Spot spot = plot_spot(plot, marker->x, marker->y);
    Rule rule = {
        TRUE, spot.x, area.y, area.y + area.height, {.stroke = canvas->theme->ink, .line_width = 0.6, .dash = 2}};
    if (isnan(marker->x)) {
        rule = (Rule){FALSE, spot.y, area.x, area.x + area.width, rule.paint, !plot->filled};
    } else if (!isnan(marker->y)) {
        rule.from = spot.y + MARKER_RADIUS;
        shape_dot(canvas->drawing, spot.x, spot.y, MARKER_RADIUS, (Look){canvas->theme->ink}, TRUE);
        placer_avoid_dot(plot->placer, spot, MARKER_RADIUS);
    }
    canvas_add_rule(canvas, rule);
    placer_avoid_line(plot->placer, rule.upright ? (Spot){rule.at, rule.from} : (Spot){rule.from, rule.at},
                      rule.upright ? (Spot){rule.at, rule.to} : (Spot){rule.to, rule.at}, INK_GUIDE);
}

/* The faint lines or the others, with the first on top, and dots over them all. */
static void draw_layer(const Plot *plot, gboolean faint) {
    for (guint i = plot->lines->len; i-- > 0;) {
        const Line *line = plot_line(plot, i);
        if (is_faint(line) == faint && line->series->stroke != STROKE_DOTS) {
            draw_stretches(plot, line, FALSE);
            draw_stretches(plot, line, TRUE);
        }
    }
    for (guint i = plot->lines->len; i-- > 0;)
        if (is_faint(plot_line(plot, i)) == faint)
            draw_dots(plot, plot_line(plot, i));
}

static void draw_lines(const Plot *plot) {
    fills_draw(plot->fills, &plot->x, &plot->y, plot->placer);
    if (!plot->lines->len)
        fills_draw_totals(plot->fills, &plot->x, &plot->y);
    draw_layer(plot, TRUE);
    draw_layer(plot, FALSE);
    for (guint i = 0; i < plot->markers->len; i++)
        draw_marker(plot, &g_array_index(plot->markers, ChartMarker, i));
}

void plot_draw(Plot *plot) {
    Canvas *canvas = plot->canvas;
    guint marks = canvas->drawing->marks->len;
    double top = canvas->top;
    Scale y = plot->y;
    for (;;) {
        draw_key(plot);
        draw_axes(plot);
        Box area = plot->area;
        g_autoptr(Placer) placer = placer_new(canvas, (Box){area.x, area.y - 13, area.width + 8, area.height + 12});
        plot->placer = placer;
        draw_lines(plot);
        if (plot_label(plot))
            return;
        g_array_set_size(canvas->drawing->marks, marks);
        g_array_set_size(canvas->rules, 0);
        canvas->top = top;
        plot->y = y;
    }
}

void lines_draw(Canvas *canvas) {
    g_autoptr(Plot) plot = plot_new(canvas);
    plot_draw(plot);
}
