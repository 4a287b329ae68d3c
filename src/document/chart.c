/* A chart's data, and its alternative text. */
#include "document/chart.h"

#include <math.h>

enum { MOST_DESCRIBED = 8 };

static void series_free(void *data) {
    ChartSeries *series = data;
    g_array_unref(series->points);
    g_free(series);
}

Chart *chart_new(const char *id, ChartKind kind) {
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.id = intern(id),
                     .kind = kind,
                     .x.unit = UNIT_NUMBER,
                     .y.unit = UNIT_NUMBER,
                     .series = g_ptr_array_new_with_free_func(series_free),
                     .markers = g_array_new(FALSE, TRUE, sizeof(ChartMarker))};
    return chart;
}

void chart_free(Chart *chart) {
    if (!chart)
        return;
    g_ptr_array_unref(chart->series);
    g_array_unref(chart->markers);
    g_free(chart);
}

ChartSeries *chart_new_series(Chart *chart, const char *name, int colour, ChartStroke stroke) {
    ChartSeries *series = g_new(ChartSeries, 1);
    *series = (ChartSeries){intern(name), colour, stroke, g_array_new(FALSE, TRUE, sizeof(ChartPoint))};
    g_ptr_array_add(chart->series, series);
    return series;
}

ChartPoint *chart_add_point(ChartSeries *series, const char *label, double x, double y) {
    ChartPoint point = {.label = intern(label), .x = x, .y = y, .low = NAN, .colour = -1};
    g_array_append_val(series->points, point);
    return &g_array_index(series->points, ChartPoint, series->points->len - 1);
}

static void append_number(GString *text, const char *before, double number, Unit unit, const Chart *chart) {
    g_autofree char *printed = format_number(number, unit, chart->currency, FORMAT_FULL);
    g_string_append_printf(text, "%s%s", before, printed);
}

static void describe_line(GString *text, const Chart *chart, const ChartSeries *series) {
    const ChartPoint *first = NULL, *last = NULL;
    for (guint i = 0; i < series->points->len; i++) {
        const ChartPoint *point = &g_array_index(series->points, ChartPoint, i);
        if (!isfinite(point->x) || !isfinite(point->y))
            continue;
        first = first && first->x <= point->x ? first : point;
        last = last && last->x > point->x ? last : point;
    }
    if (!first) {
        g_string_append(text, "no values");
        return;
    }
    append_number(text, first == last ? "" : "from ", first->y, chart->y.unit, chart);
    append_number(text, " at ", first->x, chart->x.unit, chart);
    if (first != last) {
        append_number(text, " to ", last->y, chart->y.unit, chart);
        append_number(text, " at ", last->x, chart->x.unit, chart);
    }
}

static void describe_peak(GString *text, const Chart *chart, const ChartSeries *series) {
    const ChartPoint *peak = &g_array_index(series->points, ChartPoint, 0);
    for (guint i = 1; i < series->points->len; i++)
        if (g_array_index(series->points, ChartPoint, i).y > peak->y || isnan(peak->y))
            peak = &g_array_index(series->points, ChartPoint, i);
    append_number(text, "At most ", peak->y, chart->y.unit, chart);
    g_string_append_printf(text, ", %s%s", peak->label ? peak->label : "", peak->label ? " " : "");
    append_number(text, "at ", peak->x, chart->x.unit, chart);
}

static void describe_bars(GString *text, const Chart *chart, const ChartSeries *series) {
    guint count = MIN(series->points->len, MOST_DESCRIBED);
    for (guint i = 0; i < count; i++) {
        const ChartPoint *point = &g_array_index(series->points, ChartPoint, i);
        g_string_append_printf(text, "%s%s%s", i ? "; " : "", point->label ? point->label : "",
                               point->label ? ", " : "");
        if (chart->kind == CHART_TORNADO)
            append_number(text, "", point->x, chart->y.unit, chart);
        append_number(text, chart->kind == CHART_TORNADO ? " to " : "", point->y, chart->y.unit, chart);
        if (point->assumed)
            g_string_append(text, " (assumed)");
    }
    if (series->points->len > count)
        g_string_append_printf(text, "; and %u more", series->points->len - count);
}

static void append_sentence(GString *text, const char *sentence) {
    if (sentence && *sentence)
        g_string_append_printf(text, "%s%s%s", text->len ? " " : "", sentence,
                               g_str_has_suffix(sentence, ".") ? "" : ".");
}

char *chart_describe(const Chart *chart) {
    static const char *const kinds[] = {
        [CHART_BARS] = "Bar chart",      [CHART_GROUPED] = "Grouped bar chart", [CHART_STACKED] = "Stacked bar chart",
        [CHART_LINES] = "Line chart",    [CHART_TORNADO] = "Tornado chart",     [CHART_WATERFALL] = "Waterfall chart",
        [CHART_PICTOGRAM] = "Pictogram", [CHART_COLUMNS] = "Column chart",      [CHART_HEAT] = "Heat map"};
    GString *text = g_string_new(NULL);
    append_sentence(text, chart->title);
    append_sentence(text, chart->subtitle);
    append_sentence(text, kinds[chart->kind]);
    for (guint i = 0; i < MIN(chart->series->len, MOST_DESCRIBED); i++) {
        const ChartSeries *series = chart->series->pdata[i];
        if (!series->points->len)
            continue;
        g_autoptr(GString) values = g_string_new(series->name);
        g_string_append(values, values->len ? ": " : "");
        (chart->kind == CHART_LINES  ? describe_line
         : chart->kind == CHART_HEAT ? describe_peak
                                     : describe_bars)(values, chart, series);
        append_sentence(text, values->str);
    }
    if (chart->series->len > MOST_DESCRIBED)
        g_string_append_printf(text, " And %u more series.", chart->series->len - MOST_DESCRIBED);
    return g_string_free(text, FALSE);
}
