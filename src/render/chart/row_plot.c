/* Draws the bars of rows along one scale, with their values, markers and axis. */
#include "render/chart/rows.h"

#include "base/text.h"

#include <math.h>

#define TAG_GAP 3.5
#define MARKER_PITCH 10.5
#define ASIDE_WIDTH 92.0
#define THINNEST_BAR 0.6

enum { MOST_MARKERS = 3 };

typedef struct {
    const ChartRow *row;
    const Tag *tag;
    Passage *passage;
} ShapedTag;

static void shaped_tag_clear(void *data) {
    passage_unref(((ShapedTag *)data)->passage);
}

static GArray *drawable_markers(const Chart *chart) {
    GArray *markers = g_array_new(FALSE, TRUE, sizeof(ChartMarker));
    for (guint i = 0; i < chart->markers->len; i++)
        if (number_is_drawable(g_array_index(chart->markers, ChartMarker, i).y))
            g_array_append_val(markers, g_array_index(chart->markers, ChartMarker, i));
    return markers;
}

static ChartAxis value_axis(const Chart *chart) {
    return (ChartAxis){chart->y.title, chart->y.unit};
}

guint rows_capacity(const Canvas *canvas) {
    double room = canvas->limit - canvas->top - canvas_level_axis_height(canvas, value_axis(canvas->chart)) -
                  MIN(canvas->chart->markers->len, MOST_MARKERS) * MARKER_PITCH;
    return (guint)MAX(1, room / (SINGLE_BARS.lane.low + SINGLE_BARS.gap.low) - 0.01);
}

/* Values are left to the axis where lanes are too thin to hold them. */
static GArray *shape_tags(const Rows *rows, const Canvas *canvas, double width) {
    GArray *tags = g_array_new(FALSE, TRUE, sizeof(ShapedTag));
    g_array_set_clear_func(tags, shaped_tag_clear);
    gboolean sides[2] = {FALSE, FALSE};
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        for (guint j = 0; j < row->tags->len; j++)
            sides[g_array_index(row->tags, Tag, j).leftwards] = TRUE;
    }
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        for (guint j = 0; j < row->tags->len && row_lane_height(row) >= SMALL_SIZE * 1.2 - 0.001; j++) {
            const Tag *tag = &g_array_index(row->tags, Tag, j);
            ShapedTag shaped = {row, tag, row_shape_tag(row, tag, canvas, width * (sides[0] && sides[1] ? 0.4 : 0.6))};
            g_array_append_val(tags, shaped);
        }
    }
    return tags;
}

static Range extent(const Rows *rows, const GArray *markers, double origin) {
    Range range = {origin, origin};
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        Range ends = row_extent(row);
        range = (Range){MIN(range.low, ends.low), MAX(range.high, ends.high)};
    }
    for (guint i = 0; i < markers->len; i++)
        range_include(&range, g_array_index(markers, ChartMarker, i).y);
    return range;
}

/* Makes the bars as long as leaves room for each tag. Every round fits, and each wastes less than the last. */
static void stretch(Scale *scale, const GArray *tags, Box area) {
    scale->from = scale->to = 0;
    for (int round = 0; round < 6; round++) {
        double left = 0, right = 8;
        for (guint i = 0; i < tags->len; i++) {
            const ShapedTag *shaped = &g_array_index(tags, ShapedTag, i);
            double at = scale_place(scale, shaped->tag->at), needs = shaped->passage->width + TAG_GAP;
            if (shaped->tag->leftwards)
                left = MAX(left, needs - (at - scale->from));
            else
                right = MAX(right, needs - (scale->to - at));
        }
        scale->from = area.x + left;
        scale->to = area.x + area.width - right;
    }
    /* The axis runs on under the tags. */
    double length = scale->to - scale->from, end = area.x + area.width - 8;
    double below = scale->range.low != 0 ? scale->from - area.x : 0,
           above = scale->range.high != 0 ? end - scale->to : 0;
    scale_pad(scale, below / length, above / length);
    scale->from -= below;
    scale->to += above;
}

static void draw_inside(Canvas *canvas, const Bar *bar, Box box) {
    if (!bar->inside || box.width < 16 || box.height < SMALL_SIZE * 1.2 - 0.001)
        return;
    Colour colour = colour_is_dark(bar->colour) && !bar->assumed ? WHITE : canvas->theme->ink;
    g_autoptr(Passage) text =
        passage_plain(canvas->typesetter, bar->inside, (TextStyle){SMALL_SIZE, colour}, (Wrap){0});
    if (text->width + 5 > box.width)
        return;
    double x = box.x + (box.width - text->width) / 2, y = box.y + (box.height - text->height) / 2;
    if (bar->assumed)
        drawing_add_box(canvas->drawing, x - 1.5, y + 0.6, text->width + 3, text->height - 1.2,
                        colour_mix(bar->colour, WHITE, 0.82));
    canvas_put(canvas, text, x, y);
}

static void draw_bars(Canvas *canvas, const ChartRow *row, const Scale *scale) {
    double lane = row_lane_height(row), inset = row->lanes > 1 ? lane * 0.05 : 0;
    for (guint i = 0; i < row->bars->len; i++) {
        const Bar *bar = &g_array_index(row->bars, Bar, i);
        if (bar->from == bar->to)
            continue;
        double from = scale_place(scale, bar->from),
               width = MAX(fabs(scale_place(scale, bar->to) - from), THINNEST_BAR);
        Box box = {bar->to > bar->from ? from : from - width, row->top + bar->lane * lane + inset, width,
                   lane - 2 * inset};
        shape_bar(canvas->drawing, box, bar->colour, bar->assumed);
        draw_inside(canvas, bar, box);
    }
}

static void draw_tag(Canvas *canvas, const ShapedTag *shaped, const Scale *scale) {
    double at = scale_place(scale, shaped->tag->at), lane = row_lane_height(shaped->row);
    canvas_put(canvas, shaped->passage, shaped->tag->leftwards ? at - TAG_GAP - shaped->passage->width : at + TAG_GAP,
               shaped->row->top + shaped->tag->lane * lane + (lane - shaped->passage->height) / 2);
}

/* Each label has a line of its own above the rows. */
static void draw_markers(Canvas *canvas, const GArray *markers, const Scale *scale, Box area, double origin) {
    Colour ink = canvas->theme->ink;
    for (guint i = 0; i < markers->len; i++) {
        const ChartMarker *marker = &g_array_index(markers, ChartMarker, i);
        double x = scale_place(scale, marker->y), y = area.y - (markers->len - i) * MARKER_PITCH;
        g_autoptr(Passage) label = canvas_fit(canvas, marker->label ? marker->label : canvas_value(canvas, marker->y),
                                              (TextStyle){7.5, ink, .bold = TRUE}, (Wrap){area.x + area.width});
        canvas_put(canvas, label, MIN(x - label->width / 2, area.x + area.width - label->width), y);
        double foot = marker->y == origin ? area.y : area.y + area.height;
        canvas_add_rule(canvas, (Rule){TRUE, x, y + MARKER_PITCH, foot, {.stroke = ink, .line_width = 0.6, .dash = 2}});
    }
}

/* Returns the width that they take. */
static double draw_asides(const Rows *rows, Canvas *canvas, const char *heading, double top) {
    double width = 0;
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        g_autoptr(Passage) text = canvas_small(canvas, row->aside, ASIDE_WIDTH);
        width = fmax(width, canvas_put(canvas, text, CHART_WIDTH, row->top + (row->height - text->height) / 2).width);
    }
    if (width == 0)
        return 0;
    g_autoptr(Passage) text =
        canvas_fit(canvas, heading, (TextStyle){7.5, canvas->theme->muted, .bold = TRUE}, (Wrap){ASIDE_WIDTH});
    return fmax(width, canvas_put(canvas, text, CHART_WIDTH, top - MARKER_PITCH).width) + 10;
}

static gboolean marks_zero(const GArray *markers) {
    for (guint i = 0; i < markers->len; i++)
        if (g_array_index(markers, ChartMarker, i).y == 0)
            return TRUE;
    return FALSE;
}

void rows_draw(Rows *rows, Canvas *canvas, Spacing spacing, const Origin *base) {
    double origin = base ? base->value : 0;
    const Chart *chart = canvas->chart;
    g_autoptr(GArray) markers = drawable_markers(chart);
    if (base)
        g_array_prepend_vals(markers, &(ChartMarker){NAN, origin, base->label}, 1);
    if (markers->len > MOST_MARKERS) {
        canvas_add_footnote(
            canvas, text_intern("Only the first %d of %u reference lines are shown.", MOST_MARKERS, markers->len));
        g_array_set_size(markers, MOST_MARKERS);
    }
    canvas->top += markers->len * MARKER_PITCH;
    Box area = rows_lay_out(rows, canvas, spacing, canvas_level_axis_height(canvas, value_axis(chart)));
    area.width -= base ? draw_asides(rows, canvas, base->aside_heading, area.y) : 0;
    g_autoptr(GArray) tags = shape_tags(rows, canvas, area.width);
    Range range = extent(rows, markers, origin);
    Scale scale = scale_new(value_axis(chart), chart->currency, range);
    stretch(&scale, tags, area);
    for (guint i = 0; i < rows->len; i++) {
        const ChartRow *row = rows->pdata[i];
        draw_bars(canvas, row, &scale);
        if (i + 1 < rows->len && row->link >= range.low && row->link <= range.high)
            canvas_add_rule(canvas, (Rule){TRUE,
                                           scale_place(&scale, row->link),
                                           row->top + row->height,
                                           ((ChartRow *)rows->pdata[i + 1])->top,
                                           {.stroke = canvas->theme->muted, .line_width = 0.5}});
    }
    for (guint i = 0; i < tags->len; i++)
        draw_tag(canvas, &g_array_index(tags, ShapedTag, i), &scale);
    draw_markers(canvas, markers, &scale, area, origin);
    canvas_draw_level_axis(canvas, &scale);
    double bottom = area.y + area.height;
    for (guint i = 0; i < scale.tick_count; i++)
        canvas_add_grid_line(canvas, TRUE, scale_place(&scale, scale.ticks[i].value), area.y, bottom + 1.5);
    if (origin != 0 && !marks_zero(markers) && range.low < 0 && range.high > 0)
        canvas_add_rule(canvas, (Rule){TRUE,
                                       scale_place(&scale, 0),
                                       area.y,
                                       bottom + 1.5,
                                       {.stroke = canvas->theme->muted, .line_width = 0.6}});
    canvas_add_rule(canvas, (Rule){TRUE,
                                   scale_place(&scale, origin),
                                   area.y,
                                   bottom + 1.5,
                                   {.stroke = canvas->theme->ink, .line_width = 0.6}});
}
