/* The frame of a chart: its title, subtitle and notes, round the body that its kind draws. */
#include "render/chart/canvas.h"

#include <math.h>

static gboolean has_values(const Chart *chart) {
    for (guint i = 0; i < chart->series->len; i++) {
        const ChartSeries *series = chart->series->pdata[i];
        for (guint j = 0; j < series->points->len; j++) {
            gboolean x = number_is_drawable(series_point(series, j)->x);
            gboolean y = number_is_drawable(series_point(series, j)->y);
            if (chart->kind == CHART_LINES || chart->kind == CHART_HEAT ? x && y
                : chart->kind == CHART_TORNADO                          ? (x || y) && number_is_drawable(chart->centre)
                                                                        : y)
                return TRUE;
        }
    }
    return FALSE;
}

static void draw_heading(Canvas *canvas, const char *text, TextStyle style, guint most_lines) {
    if (!text || !*text)
        return;
    g_autoptr(Passage) passage =
        passage_plain(canvas->typesetter, text, style, (Wrap){.width = CHART_WIDTH, .max_lines = most_lines});
    /* A word alone on a second line is given company. */
    g_autoptr(Passage) unwrapped = passage_plain(canvas->typesetter, text, style, (Wrap){0});
    g_autoptr(Passage) narrower = passage_plain(canvas->typesetter, text, style, (Wrap){.width = CHART_WIDTH * 0.85});
    gboolean orphan = passage->lines == 2 && narrower->lines == 2 && unwrapped->width < passage->width + 60;
    canvas->top += canvas_put(canvas, orphan ? narrower : passage, 0, canvas->top).height + 1.5;
}

static void draw_footnotes(Canvas *canvas) {
    canvas->top += canvas->footnotes->len ? 4 : 0;
    for (guint i = 0; i < canvas->footnotes->len; i++)
        canvas->top += canvas_put(canvas, canvas->footnotes->pdata[i], 0, canvas->top).height;
}

Drawing *chart_draw(const Chart *chart, const Theme *theme, Typesetter *typesetter) {
    static void (*const kinds[])(Canvas *) = {
        [CHART_BARS] = bars_draw,           [CHART_GROUPED] = grouped_draw, [CHART_STACKED] = stacked_draw,
        [CHART_LINES] = lines_draw,         [CHART_TORNADO] = tornado_draw, [CHART_WATERFALL] = waterfall_draw,
        [CHART_PICTOGRAM] = pictogram_draw, [CHART_COLUMNS] = columns_draw, [CHART_HEAT] = heat_draw};
    if (!has_values(chart))
        return NULL;
    g_autoptr(GPtrArray) footnotes = g_ptr_array_new_with_free_func((GDestroyNotify)passage_unref);
    g_autoptr(GArray) rules = g_array_new(FALSE, TRUE, sizeof(Rule));
    Drawing *drawing = drawing_new(CHART_WIDTH, CHART_MOST_HEIGHT);
    Canvas canvas = {chart, theme, typesetter, drawing, 0, CHART_MOST_HEIGHT - 0.01, footnotes, rules};
    draw_heading(&canvas, chart->title, (TextStyle){10.5, theme->ink, .bold = TRUE}, 3);
    draw_heading(&canvas, chart->subtitle, (TextStyle){8.5, theme->muted}, 3);
    canvas.top += 6;
    if (chart->note && *chart->note)
        canvas_add_footnote(&canvas, chart->note);
    kinds[chart->kind](&canvas);
    draw_footnotes(&canvas);
    canvas_draw_rules(&canvas);
    drawing->height = ceil(canvas.top);
    return drawing;
}
