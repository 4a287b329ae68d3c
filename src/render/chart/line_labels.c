/* Names the lines of a plot where they run, and labels its markers and points. */
#include "render/chart/plot.h"

#include "base/text.h"

#include <math.h>

#define MARGIN_GAP 9.0
#define MARGIN_NAME_WIDTH 118.0
#define SAMPLE_WIDTH 13.0
#define NOTE_WIDTH 150.0

enum { MOST_ANCHORS = 12, MOST_VALUES = 12, MOST_NOTES = 60 };

typedef struct {
    const Line *line;
    Passage *passage;
    Spot end;
    double top;
} MarginName;

static void margin_name_clear(void *data) {
    passage_unref(((MarginName *)data)->passage);
}

static TextStyle name_style(const Line *line) {
    return (TextStyle){LABEL_SIZE, colour_for_text(line->look.colour), .bold = line->series->stroke != STROKE_GUIDE};
}

static GArray *shape_margin_names(const Plot *plot, double height) {
    GArray *names = g_array_new(FALSE, TRUE, sizeof(MarginName));
    g_array_set_clear_func(names, margin_name_clear);
    guint count = 0;
    for (guint i = 0; i < plot->lines->len; i++)
        count += plot_line(plot, i)->naming == NAMED_IN_MARGIN;
    Wrap wrap = {MARGIN_NAME_WIDTH, .max_lines = count * (2 * LABEL_HEIGHT + 4) <= height ? 2 : 1};
    for (guint i = 0; i < plot->lines->len; i++) {
        const Line *line = plot_line(plot, i);
        if (line->naming != NAMED_IN_MARGIN)
            continue;
        MarginName name = {line, canvas_fit(plot->canvas, line->series->name, name_style(line), wrap)};
        g_array_append_val(names, name);
    }
    return names;
}

/* Where lines of one colour differ only in their dashes, each name follows a sample of its line. */
static double sample_width(const GArray *names) {
    for (guint i = 0; i < names->len; i++) {
        const Line *line = g_array_index(names, MarginName, i).line;
        if (line->look.variant && stroke_is_plain(line->series->stroke))
            return SAMPLE_WIDTH + 3;
    }
    return 0;
}

double plot_margin_width(const Plot *plot, double height) {
    g_autoptr(GArray) names = shape_margin_names(plot, height);
    double width = 0;
    for (guint i = 0; i < names->len; i++)
        width = MAX(width, g_array_index(names, MarginName, i).passage->width + MARGIN_GAP + sample_width(names));
    return width;
}

static int highest_first(const void *a, const void *b) {
    double first = ((const MarginName *)a)->end.y, second = ((const MarginName *)b)->end.y;
    return (first > second) - (first < second);
}

static double name_pitch(const MarginName *name) {
    return name->passage->height + (name->passage->lines > 1 ? 4 : 0.4);
}

/* Names that would collide form a run, centred on their lines' ends. Returns whether all fit within `room`. */
static gboolean spread(MarginName *names, guint count, Range room) {
    for (guint last = 0; last < count; last++)
        for (guint first = last;; first--) {
            double height = 0, wanted = 0;
            for (guint i = first; i <= last; i++) {
                wanted += names[i].end.y - names[i].passage->height / 2 - height;
                height += name_pitch(&names[i]);
            }
            if (height > room.high - room.low)
                return FALSE;
            double top = CLAMP(wanted / (last - first + 1), room.low, room.high - height);
            if (first > 0 && top < names[first - 1].top + name_pitch(&names[first - 1]))
                continue;
            for (guint i = first; i <= last; i++) {
                names[i].top = top;
                top += name_pitch(&names[i]);
            }
            break;
        }
    return TRUE;
}

static gboolean draw_margin_names(Plot *plot) {
    Box area = plot->area;
    g_autoptr(GArray) names = shape_margin_names(plot, area.height);
    for (guint i = 0; i < names->len; i++) {
        MarginName *name = &g_array_index(names, MarginName, i);
        const ChartPoint *last = line_point(name->line, name->line->points->len - 1);
        name->end = plot_spot(plot, last->x, last->y);
    }
    g_array_sort(names, highest_first);
    if (!spread((MarginName *)(void *)names->data, names->len, (Range){area.y - 6, area.y + area.height + 4.5})) {
        for (guint i = 0; i < plot->lines->len; i++)
            if (plot_line(plot, i)->naming == NAMED_IN_MARGIN)
                plot_line(plot, i)->naming = NAMED_IN_KEY;
        return FALSE;
    }
    double indent = sample_width(names);
    gboolean moved = FALSE;
    for (guint i = 0; i < names->len; i++) {
        const MarginName *name = &g_array_index(names, MarginName, i);
        moved |= fabs(name->top + name->passage->height / 2 - name->end.y) > 5;
    }
    for (guint i = 0; i < names->len; i++) {
        const MarginName *name = &g_array_index(names, MarginName, i);
        double x = area.x + area.width + MARGIN_GAP - (moved || indent > 0 ? 0 : 4),
               y = name->top + name->passage->height / 2;
        canvas_put(plot->canvas, name->passage, x + indent, name->top);
        if (indent > 0)
            drawing_add_line(plot->canvas->drawing, x, y, x + SAMPLE_WIDTH, y, line_paint(name->line));
        else if (moved)
            drawing_add_line(plot->canvas->drawing, name->end.x + 1.5, name->end.y, x - 1.5, y,
                             (Paint){.stroke = name->line->look.colour, .line_width = 0.4});
    }
    return TRUE;
}

/* Its end, then places back along it. */
static guint line_anchors(const Plot *plot, const Line *line, Spot anchors[MOST_ANCHORS]) {
    guint count = 0, last = line->points->len - 1;
    for (guint i = 0; i < (last ? MOST_ANCHORS : 1); i++) {
        double along = last * (1 - (double)i / MOST_ANCHORS), share = along - floor(along);
        const ChartPoint *a = line_point(line, (guint)floor(along)), *b = line_point(line, (guint)ceil(along));
        Spot from = plot_spot(plot, a->x, a->y), to = plot_spot(plot, b->x, b->y);
        if (!isnan(a->y) && !isnan(b->y))
            anchors[count++] = spot_between(from, to, share);
    }
    return count;
}

/* Tries it on one line, then on two. */
static gboolean put_text(const Plot *plot, const char *text, TextStyle style, const Spot *anchors, guint count,
                         Insistence insistence) {
    g_autoptr(Passage) wide = canvas_fit(plot->canvas, text, style, (Wrap){NOTE_WIDTH, .max_lines = 2});
    if (placer_put(plot->placer, wide, anchors, count, MIN(insistence, PLACE_CLEAR)))
        return TRUE;
    if (wide->lines == 1 && wide->width > 70) {
        g_autoptr(Passage) narrow = canvas_fit(plot->canvas, text, style, (Wrap){wide->width * 0.68, .max_lines = 3});
        if (placer_put(plot->placer, narrow, anchors, count, MIN(insistence, PLACE_CLEAR)))
            return TRUE;
    }
    return insistence == PLACE_ANYHOW && placer_put(plot->placer, wide, anchors, count, insistence);
}

static gboolean draw_plot_names(Plot *plot) {
    gboolean all = TRUE;
    for (guint i = 0; i < plot->lines->len; i++) {
        Line *line = plot_line(plot, i);
        if (line->naming != NAMED_IN_PLOT)
            continue;
        Spot anchors[MOST_ANCHORS];
        if (!put_text(plot, line->series->name, name_style(line), anchors, line_anchors(plot, line, anchors),
                      PLACE_CLEAR)) {
            line->naming = NAMED_IN_KEY;
            all = FALSE;
        }
    }
    return all;
}

static void label_marker(const Plot *plot, const ChartMarker *marker) {
    Box area = plot->area;
    Spot anchors[MOST_ANCHORS], spot = plot_spot(plot, marker->x, marker->y);
    guint count = isnan(marker->x) || isnan(marker->y) ? MOST_ANCHORS : 1;
    for (guint i = 0; i < count; i++) {
        double share = (double)i / MOST_ANCHORS;
        anchors[i] = (Spot){isnan(marker->x) ? area.x + 2 + share * area.width : spot.x,
                            isnan(marker->y) ? area.y + 6 + share * area.height : spot.y};
    }
    put_text(plot, marker->label, (TextStyle){7.5, plot->canvas->theme->ink, .bold = count == 1}, anchors, count,
             PLACE_ANYHOW);
}

/* A few marked points with no notes are labelled with their values. */
static gboolean wants_values(const Plot *plot) {
    guint count = 0;
    for (guint i = 0; i < plot->lines->len; i++) {
        const Line *line = plot_line(plot, i);
        for (guint j = 0; j < line->points->len; j++) {
            if (line_point(line, j)->label)
                return FALSE;
            count += line->series->stroke == STROKE_MARKED;
        }
    }
    return count <= MOST_VALUES;
}

static void label_point(const Plot *plot, const Line *line, const ChartPoint *point, const char *text) {
    const Theme *theme = plot->canvas->theme;
    Spot spot = plot_spot(plot, point->x, point->y);
    Colour colour = point->flagged ? theme->muted : point->label ? theme->ink : colour_for_text(line->look.colour);
    put_text(plot, point->detail ? text_intern("%s, %s", text, point->detail) : text,
             (TextStyle){7.5, colour, .bold = point->highlighted}, &spot, 1,
             point->highlighted ? PLACE_ANYHOW
             : point->label     ? PLACE_CLEAR
                                : PLACE_BESIDE);
}

static void label_points(const Plot *plot, gboolean highlighted) {
    gboolean values = wants_values(plot);
    guint tried = 0;
    for (guint i = 0; i < plot->lines->len; i++) {
        const Line *line = plot_line(plot, i);
        for (guint j = 0; j < line->points->len && !line->background; j++) {
            const ChartPoint *point = line_point(line, j);
            gboolean valued = values && line->series->stroke == STROKE_MARKED;
            if (!isnan(point->y) && !point->highlighted == !highlighted && (point->label || valued) &&
                tried++ < MOST_NOTES)
                label_point(plot, line, point, valued ? canvas_value(plot->canvas, point->y) : point->label);
        }
    }
}

gboolean plot_label(Plot *plot) {
    if (!draw_margin_names(plot))
        return FALSE;
    for (guint i = 0; i < plot->markers->len; i++)
        if (g_array_index(plot->markers, ChartMarker, i).label)
            label_marker(plot, &g_array_index(plot->markers, ChartMarker, i));
    label_points(plot, TRUE);
    if (!draw_plot_names(plot))
        return FALSE;
    label_points(plot, FALSE);
    return TRUE;
}
