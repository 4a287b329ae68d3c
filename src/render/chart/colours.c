/* Which colour each series and point has. */
#include "render/chart/canvas.h"

#define BLACK ((Colour){0, 0, 0, 1})

/* The colour that the series names, or that all its points share; else -1. */
static int stated_colour(const ChartSeries *series) {
    int colour = series->colour;
    if (colour < 0 && series->points->len) {
        colour = series_point(series, 0)->colour;
        for (guint i = 1; i < series->points->len; i++)
            if (series_point(series, i)->colour != colour)
                return -1;
    }
    return colour < 0 ? -1 : colour % THEME_PALETTE_SIZE;
}

static int least_used(const guint uses[THEME_PALETTE_SIZE]) {
    int least = 0;
    for (int i = 1; i < THEME_PALETTE_SIZE; i++)
        least = uses[i] < uses[least] ? i : least;
    return least;
}

Look *canvas_looks(const Canvas *canvas) {
    const GPtrArray *all = canvas->chart->series;
    Look *looks = g_new0(Look, all->len);
    guint claims[THEME_PALETTE_SIZE] = {0}, variants[THEME_PALETTE_SIZE][2] = {{0}}, in_ink = 0;
    for (guint i = 0; i < all->len; i++) {
        int colour = stated_colour(all->pdata[i]);
        if (colour >= 0)
            claims[colour]++;
    }
    gboolean lines = canvas->chart->kind == CHART_LINES || canvas->chart->kind == CHART_COLUMNS, areas = FALSE;
    for (guint i = 0; lines && i < all->len; i++)
        areas |= ((const ChartSeries *)all->pdata[i])->stroke == STROKE_AREA;
    for (guint i = 0; i < all->len; i++) {
        const ChartSeries *series = all->pdata[i];
        int colour = stated_colour(series);
        if (lines && series->stroke == STROKE_GUIDE) {
            looks[i].colour = colour < 0 ? canvas->theme->muted : canvas->theme->palette[colour];
            continue;
        }
        /* A band takes no colour from the lines, and what runs over areas is in ink. */
        if (lines && series->stroke == STROKE_BAND) {
            looks[i].colour = colour < 0 && areas ? canvas->theme->ink : canvas->theme->palette[MAX(colour, 0)];
            continue;
        }
        if (colour < 0 && areas && series->stroke != STROKE_AREA) {
            looks[i] = (Look){canvas->theme->ink, in_ink++};
            continue;
        }
        if (colour < 0) {
            colour = least_used(claims);
            claims[colour]++;
        }
        looks[i].colour = canvas->theme->palette[colour];
        /* A line and dots of one colour differ already, and a line with no name has nothing to be told from. */
        if (series->name || !lines)
            looks[i].variant = variants[colour][lines && stroke_is_plain(series->stroke)]++;
    }
    return looks;
}

Colour look_fill(Look look) {
    return colour_mix(look.colour, WHITE, 0.85 * look.variant / (look.variant + 0.8));
}

Colour canvas_grey(const Canvas *canvas) {
    return colour_mix(canvas->theme->muted, WHITE, 0.66);
}

Colour canvas_point_colour(const Canvas *canvas, const ChartPoint *point, Colour series) {
    if (point->flagged)
        return canvas_grey(canvas);
    return point->colour < 0 ? series : canvas->theme->palette[point->colour % THEME_PALETTE_SIZE];
}

/* Relative luminance, near enough. */
static double luminance(Colour colour) {
    return 0.2126 * colour.red * colour.red + 0.7152 * colour.green * colour.green + 0.0722 * colour.blue * colour.blue;
}

gboolean colour_is_dark(Colour colour) {
    return luminance(colour) < 0.26;
}

Colour look_shade(Look look) {
    gboolean paler = (look.variant % 3 == 1) == colour_is_dark(look.colour);
    return look.variant % 3 ? colour_mix(look.colour, paler ? WHITE : BLACK, 0.36) : look.colour;
}

Colour colour_for_text(Colour colour) {
    while (luminance(colour) > 0.23)
        colour = colour_mix(colour, BLACK, 0.04);
    return colour;
}
