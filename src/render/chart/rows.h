/* Charts with a named row for each thing. A kind says what its rows hold, and these lay them out and draw them. */
#pragma once

#include "render/chart/canvas.h"

typedef struct {
    double from, to;
    Colour colour;
    gboolean assumed;
    guint lane;         /* which of the row's lines it lies on */
    const char *inside; /* shown within the bar if there is room; or NULL */
} Bar;

/* A value beside a bar. */
typedef struct {
    const char *text;
    const char *detail; /* or NULL */
    double at;
    gboolean leftwards;
    guint lane;
} Tag;

typedef struct {
    const char *name;
    const char *aside; /* in a column at the right; or NULL */
    double value;      /* for saying what is left out; or NaN */
    gboolean strong, faint;
    guint lanes;
    double link; /* a line at this value joins it to the next row; or NaN */
    GArray *bars, *tags;
    GArray *members;    /* Member, from rows_by_label */
    double top, height; /* of its lanes, once laid out */
} ChartRow;

typedef struct {
    guint series;
    const ChartPoint *point;
} Member;

/* An array of ChartRow *. */
typedef GPtrArray Rows;

Rows *rows_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, g_ptr_array_unref)

/* Named after the point and styled as it is, with the point as its one member. */
ChartRow *rows_add(Rows *rows, guint series, const ChartPoint *point);
/* A row for each point of each series. */
Rows *rows_by_point(const Chart *chart);
/* A row for each label. Where one series has a label twice, so do the rows. */
Rows *rows_by_label(const Chart *chart);

static inline Member row_member(const ChartRow *row, guint index) {
    return g_array_index(row->members, Member, index);
}

/* Once it is laid out. */
static inline double row_lane_height(const ChartRow *row) {
    return row->height / row->lanes;
}

void row_add_bar(ChartRow *row, Bar bar);
void row_add_tag(ChartRow *row, Tag tag);
/* What its bars cover. */
Range row_extent(const ChartRow *row);
/* A bar from zero, if the point has a value, with that value at its end. */
void row_add_value(ChartRow *row, const Canvas *canvas, const ChartPoint *point, Colour colour, guint lane);

/* The height of a lane and the gap between rows, from the tightest to the most generous. */
typedef struct {
    Range lane, gap;
} Spacing;

#define SINGLE_BARS ((Spacing){{8.4, 14}, {2.2, 7}})

/* Places the rows from canvas->top, leaving `reserved` beneath, and draws their names. Rows that do not fit are
 * removed, and a footnote says so. Returns the room beside the names. */
Box rows_lay_out(Rows *rows, Canvas *canvas, Spacing spacing, double reserved);
/* The tag's value and detail on one line. */
Passage *row_shape_tag(const ChartRow *row, const Tag *tag, const Canvas *canvas, double width);

/* How many rows of single bars rows_draw has room for. */
guint rows_capacity(const Canvas *canvas);

typedef struct {
    double value;
    const char *label;
    const char *aside_heading; /* over the rows' asides */
} Origin;

/* Draws names, bars, tags, markers and an axis. Bars start from `base`; if it is NULL, from zero, with no asides. */
void rows_draw(Rows *rows, Canvas *canvas, Spacing spacing, const Origin *base);
