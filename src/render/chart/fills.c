#include "render/chart/fills.h"

#include "base/text.h"

#include <math.h>

#define BAND_OPACITY 0.13
#define BAND_EDGE_OPACITY 0.55
#define AREA_PALENESS 0.4 /* so that a line over them stands out */
#define COLUMN_SHARE 0.7
#define WIDEST_COLUMN 56.0

enum { MOST_NAMED_FILLS = 12 };

typedef struct {
    double start, end;
    double above, below; /* how far its stack reaches from zero */
} Period;

/* One series in one period. */
typedef struct {
    const Period *period;
    double low, high;
    gboolean assumed;
} Slab;

typedef struct {
    const ChartSeries *series;
    Colour colour;
    GArray *slabs; /* Slab, in order of x */
} Fill;

struct Fills {
    Canvas *canvas;
    gboolean columns;
    GArray *periods; /* Period, in order */
    GArray *fills;   /* Fill */
};

static gboolean is_shown(const ChartSeries *series, const ChartPoint *point) {
    return stroke_is_filled(series->stroke) && number_is_drawable(point->x) && number_is_drawable(point->y) &&
           (series->stroke != STROKE_BAND || number_is_drawable(point->low));
}

static int by_start(const void *a, const void *b) {
    double first = ((const Period *)a)->start, second = ((const Period *)b)->start;
    return (first > second) - (first < second);
}

static int by_period(const void *a, const void *b) {
    return by_start(((const Slab *)a)->period, ((const Slab *)b)->period);
}

static Period *period_at(const Fills *fills, double x) {
    guint index = 0;
    return g_array_binary_search(fills->periods, &(Period){x}, by_start, &index)
               ? &g_array_index(fills->periods, Period, index)
               : NULL;
}

static void find_periods(Fills *fills) {
    const GPtrArray *all = fills->canvas->chart->series;
    for (guint i = 0; i < all->len; i++)
        for (guint j = 0; j < ((const ChartSeries *)all->pdata[i])->points->len; j++)
            if (is_shown(all->pdata[i], series_point(all->pdata[i], j)))
                g_array_append_vals(fills->periods, &(Period){series_point(all->pdata[i], j)->x}, 1);
    g_array_sort(fills->periods, by_start);
    Period *periods = (Period *)(void *)fills->periods->data;
    guint count = 0;
    for (guint i = 0; i < fills->periods->len; i++)
        if (!count || periods[i].start > periods[count - 1].start)
            periods[count++] = periods[i];
    for (guint i = 0; i < count; i++)
        periods[i].end = fills->columns || count == 1 ? periods[i].start + 1
                         : i + 1 < count              ? periods[i + 1].start
                                                      : 2 * periods[i].start - periods[i - 1].start;
    g_array_set_size(fills->periods, count);
}

static GArray *stack_series(const Fills *fills, const ChartSeries *series) {
    GArray *slabs = g_array_new(FALSE, FALSE, sizeof(Slab));
    for (guint i = 0; i < series->points->len; i++) {
        const ChartPoint *point = series_point(series, i);
        if (!is_shown(series, point))
            continue;
        Period *period = period_at(fills, point->x);
        double from = point->low, to = point->y, *reach = point->y < 0 ? &period->below : &period->above;
        if (series->stroke == STROKE_AREA) {
            from = *reach;
            to = *reach += point->y;
        }
        if (from != to || series->stroke == STROKE_BAND)
            g_array_append_vals(slabs, &(Slab){period, MIN(from, to), MAX(from, to), point->assumed}, 1);
    }
    g_array_sort(slabs, by_period);
    return slabs;
}

static void fill_clear(void *data) {
    g_array_unref(((Fill *)data)->slabs);
}

Fills *fills_new(Canvas *canvas) {
    Fills *fills = g_new(Fills, 1);
    *fills = (Fills){canvas, canvas->chart->kind == CHART_COLUMNS, g_array_new(FALSE, FALSE, sizeof(Period)),
                     g_array_new(FALSE, FALSE, sizeof(Fill))};
    g_array_set_clear_func(fills->fills, fill_clear);
    find_periods(fills);
    g_autofree Look *looks = canvas_looks(canvas);
    for (guint i = 0; i < canvas->chart->series->len; i++) {
        const ChartSeries *series = canvas->chart->series->pdata[i];
        Fill fill = {series, look_fill(looks[i]), stack_series(fills, series)};
        if (series->stroke == STROKE_BAND)
            fill.colour.alpha = BAND_OPACITY;
        else if (fills->fills->len >= MOST_NAMED_FILLS)
            fill.colour = canvas_grey(canvas);
        else if (!fills->columns)
            fill.colour = colour_mix(fill.colour, WHITE, AREA_PALENESS);
        if (fill.slabs->len)
            g_array_append_val(fills->fills, fill);
        else
            fill_clear(&fill);
    }
    return fills;
}

void fills_free(Fills *fills) {
    g_array_unref(fills->fills);
    g_array_unref(fills->periods);
    g_free(fills);
}

void fills_include(const Fills *fills, Range *across, Range *up) {
    for (guint i = 0; i < fills->periods->len; i++) {
        const Period *period = &g_array_index(fills->periods, Period, i);
        *across = (Range){MIN(across->low, period->start), MAX(across->high, period->end)};
        *up = (Range){MIN(up->low, 0), MAX(up->high, 0)};
    }
    for (guint i = 0; i < fills->fills->len; i++) {
        const GArray *slabs = g_array_index(fills->fills, Fill, i).slabs;
        for (guint j = 0; j < slabs->len; j++)
            *up = (Range){MIN(up->low, g_array_index(slabs, Slab, j).low),
                          MAX(up->high, g_array_index(slabs, Slab, j).high)};
    }
}

double fills_period_end(const Fills *fills, double x) {
    const Period *period = period_at(fills, x);
    return fills->columns ? x + 1 : period ? period->end : x;
}

void fills_add_to_key(const Fills *fills, Key *key) {
    guint others = 0, bands = 0;
    gboolean assumed = FALSE;
    for (guint i = 0; i < fills->fills->len; i++) {
        const Fill *fill = &g_array_index(fills->fills, Fill, i);
        if (i < MOST_NAMED_FILLS || (fill->series->stroke == STROKE_BAND && !bands++))
            key_add(key, (KeyEntry){fill->series->name, SWATCH_BAR, {fill->colour}});
        else
            others++;
        for (guint j = 0; j < fill->slabs->len; j++)
            assumed |= g_array_index(fill->slabs, Slab, j).assumed;
    }
    if (others)
        key_add(key, (KeyEntry){text_intern("%u more", others), SWATCH_BAR, {canvas_grey(fills->canvas)}});
    if (assumed)
        key_add(key, (KeyEntry){"Assumed", SWATCH_BAR, {fills->canvas->theme->muted}, TRUE});
}

static Box slab_box(const Fills *fills, const Slab *slab, const Scale *x, const Scale *y) {
    double left = scale_place(x, slab->period->start), room = scale_place(x, slab->period->end) - left;
    double width = fills->columns ? MIN(room * COLUMN_SHARE, WIDEST_COLUMN) : room, top = scale_place(y, slab->high);
    return (Box){left + (room - width) / 2, top, width, scale_place(y, slab->low) - top};
}

/* Neighbouring boxes as one outline, so that no seam shows between them. It empties `run`. */
static void add_outline(cairo_t *cairo, GArray *run) {
    cairo_new_sub_path(cairo);
    for (guint i = 0; i < 2 * run->len; i++) {
        gboolean back = i >= run->len;
        Box box = g_array_index(run, Box, back ? 2 * run->len - 1 - i : i);
        cairo_line_to(cairo, box.x + (back ? box.width : 0), box.y + (back ? box.height : 0));
        cairo_line_to(cairo, box.x + (back ? 0 : box.width), box.y + (back ? box.height : 0));
    }
    cairo_close_path(cairo);
    g_array_set_size(run, 0);
}

static void draw_fill(const Fills *fills, const Fill *fill, const Scale *x, const Scale *y, Placer *placer) {
    Drawing *drawing = fills->canvas->drawing;
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(Box));
    Paint paint = {fill->colour, fill->colour, 0.4};
    paint.stroke.alpha = fill->series->stroke == STROKE_BAND ? BAND_EDGE_OPACITY : 0;
    const Slab *slabs = (const Slab *)(void *)fill->slabs->data, *end = slabs + fill->slabs->len;
    for (const Slab *slab = slabs; slab < end; slab++) {
        Box box = slab_box(fills, slab, x, y);
        placer_avoid_box(placer, box, INK_GUIDE);
        if (fills->columns || slab->assumed) {
            shape_bar(drawing, box, fill->colour, slab->assumed);
            continue;
        }
        g_array_append_val(run, box);
        if (slab + 1 == end || slab[1].assumed || slab[1].period != slab->period + 1) {
            add_outline(drawing->cairo, run);
            drawing_add_path(drawing, paint);
        }
    }
}

void fills_draw(const Fills *fills, const Scale *x, const Scale *y, Placer *placer) {
    for (ChartStroke stroke = STROKE_AREA; stroke <= STROKE_BAND; stroke++)
        for (guint i = 0; i < fills->fills->len; i++)
            if (g_array_index(fills->fills, Fill, i).series->stroke == stroke)
                draw_fill(fills, &g_array_index(fills->fills, Fill, i), x, y, placer);
}

void fills_draw_totals(const Fills *fills, const Scale *x, const Scale *y) {
    Canvas *canvas = fills->canvas;
    guint before = canvas->drawing->marks->len;
    for (guint i = 0; fills->columns && i < fills->periods->len; i++) {
        const Period *period = &g_array_index(fills->periods, Period, i);
        double left = scale_place(x, period->start), room = scale_place(x, period->end) - left;
        g_autoptr(Passage) total =
            passage_plain(canvas->typesetter, canvas_value(canvas, period->above + period->below),
                          (TextStyle){SMALL_SIZE, canvas->theme->ink}, (Wrap){0});
        if (total->width > room - 2) {
            g_array_set_size(canvas->drawing->marks, before);
            return;
        }
        canvas_put(canvas, total, left + (room - total->width) / 2, scale_place(y, period->above) - total->height - 1);
    }
}
