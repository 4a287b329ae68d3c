/* What every kind of chart draws with: text, colours, shapes, rules and a key. */
#pragma once

#include "render/chart/scale.h"

#define LABEL_SIZE 8.0
#define SMALL_SIZE 7.0
#define LABEL_HEIGHT (LABEL_SIZE * 1.2)
#define ASSUMED_DASH 2.4
#define WHITE ((Colour){1, 1, 1, 1})

typedef struct {
    double x, y;
} Spot;

static inline Spot spot_between(Spot from, Spot to, double share) {
    return (Spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

typedef struct {
    double x, y, width, height;
} Box;

/* Whether they come within `gap` of each other. */
gboolean boxes_meet(Box a, Box b, double gap);
/* What a text mark covers. */
Box mark_box(const Mark *mark);

typedef struct {
    const Chart *chart;
    const Theme *theme;
    Typesetter *typesetter;
    Drawing *drawing;
    double top;           /* all above this is drawn */
    double limit;         /* the chart's body must end above this */
    GPtrArray *footnotes; /* Passage *, to go under the body */
    GArray *rules;        /* Rule */
} Canvas;

/* A level or upright line. It is drawn last, with a gap wherever it would cross a text. */
typedef struct {
    gboolean upright;
    double at, from, to;
    Paint paint;
    gboolean behind; /* under all else, as a grid line is */
} Rule;

void canvas_add_rule(Canvas *canvas, Rule rule);
void canvas_add_grid_line(Canvas *canvas, gboolean upright, double at, double from, double to);
void canvas_draw_rules(Canvas *canvas);

/* Within `wrap`, shortened in the middle if need be, since names often differ only at their ends. */
Passage *canvas_fit(const Canvas *canvas, const char *text, TextStyle style, Wrap wrap);
/* One line of small print, as on an axis. */
Passage *canvas_small(const Canvas *canvas, const char *text, double width);
/* Draws it as near to x as keeps it on the drawing, and returns where. */
Box canvas_put(Canvas *canvas, Passage *passage, double x, double y);
/* Sets room aside under the body for small print. */
void canvas_add_footnote(Canvas *canvas, const char *text);
/* A value as it stands beside a bar or a dot. Interned. */
const char *canvas_value(const Canvas *canvas, double value);

/* Chooses the ticks of a level axis so that their labels fit, and draws them and the caption from canvas->top. */
void canvas_draw_level_axis(Canvas *canvas, Scale *scale);
/* The height that this takes. */
double canvas_level_axis_height(const Canvas *canvas, ChartAxis axis);

/* How a series is told from the others. */
typedef struct {
    Colour colour;
    guint variant; /* how many series before it have this colour */
} Look;

/* One for each series. */
Look *canvas_looks(const Canvas *canvas);
/* For a bar: a paler colour for each variant. */
Colour look_fill(Look look);
/* For a line: variants are paler and darker by turns. */
Colour look_shade(Look look);
/* Its own colour or else `series`; grey where it is flagged. */
Colour canvas_point_colour(const Canvas *canvas, const ChartPoint *point, Colour series);
Colour canvas_grey(const Canvas *canvas);
/* Darkened until text in it can be read on white. */
Colour colour_for_text(Colour colour);
gboolean colour_is_dark(Colour colour);

void shape_bar(Drawing *drawing, Box box, Colour colour, gboolean hatched);
/* A circle, square, diamond or triangle, by its variant. */
void shape_dot(Drawing *drawing, double x, double y, double radius, Look look, gboolean hollow);
/* The left `share` of a house, over a pale whole one. */
void shape_house(Drawing *drawing, Box box, double share, Colour colour, gboolean hollow);

typedef enum { SWATCH_BAR, SWATCH_DOT, SWATCH_LINE, SWATCH_HOUSE } Swatch;

typedef struct {
    const char *text;
    Swatch swatch;
    Look look;
    gboolean assumed; /* hatched or hollow */
    double dash;
} KeyEntry;

/* An array of KeyEntry. */
typedef GArray Key;

Key *key_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, g_array_unref)
/* An entry with no text is left out. */
void key_add(Key *key, KeyEntry entry);
/* Explains assumed and flagged points, if the chart has any. */
void key_add_states(Key *key, const Canvas *canvas, Swatch swatch);
/* From canvas->top, which it moves down. */
void key_draw(const Key *key, Canvas *canvas);

/* The kinds. Each draws from canvas->top, and leaves that at the foot of what it drew. */
void bars_draw(Canvas *canvas);
void grouped_draw(Canvas *canvas);
void stacked_draw(Canvas *canvas);
void lines_draw(Canvas *canvas);
void tornado_draw(Canvas *canvas);
void waterfall_draw(Canvas *canvas);
void pictogram_draw(Canvas *canvas);
void columns_draw(Canvas *canvas);
void heat_draw(Canvas *canvas);

static inline const ChartPoint *series_point(const ChartSeries *series, guint index) {
    return &g_array_index(series->points, ChartPoint, index);
}
