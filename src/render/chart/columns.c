/* Upright columns, one for each label: a plot whose x counts the labels. */
#include "render/chart/plot.h"

#include <math.h>

/* Fills and steps start where a column's room does; other lines pass through its middle. */
static void add_numbered(Chart *numbered, const ChartSeries *series, Names *labels) {
    ChartStroke stroke = series->stroke == STROKE_LINE ? STROKE_AREA : series->stroke;
    ChartSeries *copy = chart_new_series(numbered, series->name, series->colour, stroke);
    for (guint i = 0; i < series->points->len; i++) {
        ChartPoint point = *series_point(series, i);
        point.x = names_add(labels, point.label) + (stroke_is_filled(stroke) || stroke == STROKE_STEP ? 0 : 0.5);
        point.label = NULL;
        g_array_append_val(copy->points, point);
    }
}

void columns_draw(Canvas *canvas) {
    const Chart *chart = canvas->chart;
    g_auto(Names) labels = names_new();
    g_autoptr(Chart) numbered = chart_new(chart->id, CHART_COLUMNS);
    numbered->currency = chart->currency;
    numbered->y = chart->y;
    for (guint i = 0; i < chart->series->len; i++)
        add_numbered(numbered, chart->series->pdata[i], &labels);
    for (guint i = 0; i < chart->markers->len; i++)
        if (isnan(g_array_index(chart->markers, ChartMarker, i).x))
            g_array_append_val(numbered->markers, g_array_index(chart->markers, ChartMarker, i));
    canvas->chart = numbered;
    g_autoptr(Plot) plot = plot_new(canvas);
    plot->x = scale_of_names(chart->x.title, &labels);
    plot_draw(plot);
    canvas->chart = chart;
}
