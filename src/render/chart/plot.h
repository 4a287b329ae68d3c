/* A plot of x against y, as lines.c draws it and line_labels.c labels it. */
#pragma once

#include "render/chart/fills.h"

typedef enum {
    NAMED_NOWHERE,
    NAMED_IN_MARGIN, /* to the right of the plot, level with its end */
    NAMED_IN_PLOT,
    NAMED_IN_KEY,
} Naming;

typedef struct {
    const ChartSeries *series;
    GArray *points; /* ChartPoint, in order of x; a y of NaN is a gap, and neither end is one */
    Look look;
    gboolean background; /* one of too many to tell apart */
    Naming naming;
} Line;

typedef struct {
    Canvas *canvas;
    GArray *lines;   /* Line */
    GArray *markers; /* ChartMarker, of those that the axes can show */
    Fills *fills;
    gboolean filled; /* whether there are any */
    Scale x, y;
    Box area;
    Placer *placer;
} Plot;

static inline Line *plot_line(const Plot *plot, guint index) {
    return &g_array_index(plot->lines, Line, index);
}

static inline const ChartPoint *line_point(const Line *line, guint index) {
    return &g_array_index(line->points, ChartPoint, index);
}

/* Sorts the points, chooses the scales and how each line is named, and notes on the canvas what a log axis leaves out.
 */
Plot *plot_new(Canvas *canvas);
void plot_free(Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)

/* With its key, axes and labels, from canvas->top. */
void plot_draw(Plot *plot);

Paint line_paint(const Line *line);
Spot plot_spot(const Plot *plot, double x, double y);

/* The room that names need to the right of a plot this tall. */
double plot_margin_width(const Plot *plot, double height);
/* Labels the markers, lines and points. Returns FALSE where a name found no room, having moved it to the key: the plot
 * must then be drawn again. */
gboolean plot_label(Plot *plot);
