/* A chart's data. Strings are interned. A missing number is NaN. */
#pragma once

#include "base/unit.h"

typedef enum {
    CHART_BARS,      /* one series; a horizontal bar of `y` for each point, in order */
    CHART_GROUPED,   /* the points of several series that share a label, side by side */
    CHART_STACKED,   /* the same, end to end, with the total; negatives go the other way */
    CHART_LINES,     /* x against y: trends, scaling, break-even curves, cash, frontiers, rooflines, traces */
    CHART_TORNADO,   /* for each point, bars from the chart's `centre` to `x` (driver low) and to `y` (driver high) */
    CHART_WATERFALL, /* each point's `y` is a change from the one before, or a level where `total` is set */
    CHART_PICTOGRAM, /* for each point, a row of houses for `y` homes, with a round number of homes to a house */
    CHART_COLUMNS,   /* the points that share a label, stacked in an upright column; other strokes run over them */
    CHART_HEAT,      /* a row for each label (or series), a column for each `x`, and a shade for `y` */
} ChartKind;

typedef struct {
    const char *label;  /* a bar's name; or a note beside a point of a line, or NULL */
    const char *detail; /* a few words more, after its value: "needs liquid cooling"; or NULL */
    double x, y;
    double low;           /* where a band starts; it ends at `y` */
    int colour;           /* in the palette, wrapping round; -1 for the series' own */
    gboolean assumed;     /* not measured: hatched or hollow, with a key */
    gboolean flagged;     /* impossible or infeasible: greyed */
    gboolean highlighted; /* the one that the title is about */
    gboolean total;
} ChartPoint;

typedef enum {
    STROKE_LINE,
    STROKE_MARKED, /* a line with a dot at each point */
    STROKE_DOTS,
    STROKE_GUIDE, /* thin and dashed: an ideal, a roof, a limit */
    STROKE_STEP,  /* each value holds until the next x */
    STROKE_AREA,  /* the same, filled, and stacked on the areas before it */
    STROKE_BAND,  /* the same, shaded from `low` to `y` */
} ChartStroke;

static inline gboolean stroke_is_filled(ChartStroke stroke) {
    return stroke == STROKE_AREA || stroke == STROKE_BAND;
}

/* Whether it is a solid line without dots, which shows what is assumed by dashes. */
static inline gboolean stroke_is_plain(ChartStroke stroke) {
    return stroke == STROKE_LINE || stroke == STROKE_STEP;
}

typedef struct {
    const char *name; /* labels its line directly, or its part of a bar in a key; or NULL */
    int colour;       /* in the palette; -1 for the next one free. Lines that share a colour differ in dash or dot */
    ChartStroke stroke;
    GArray *points; /* ChartPoint */
} ChartSeries;

typedef struct {
    const char *title; /* without the unit, which is added */
    Unit unit;         /* UNIT_DATE gives a time axis */
    gboolean log;      /* for lines only */
    gboolean from_zero;
} ChartAxis;

/* With x and y it marks a point, such as a crossing. With one of them it is a rule across the chart; bars take `y`. */
typedef struct {
    double x, y;
    const char *label;
} ChartMarker;

typedef struct {
    const char *id; /* names its files */
    ChartKind kind;
    const char *title;    /* the conclusion */
    const char *subtitle; /* what is shown; or NULL */
    const char *note;     /* the source, under the chart; or NULL */
    const char *currency;
    ChartAxis x, y; /* the length of any bar is along `y` */
    double centre;
    GPtrArray *series; /* ChartSeries * */
    GArray *markers;   /* ChartMarker */
} Chart;

Chart *chart_new(const char *id, ChartKind kind);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* Adds it to the chart. The name chart_add_series belongs to libxlsxwriter. */
ChartSeries *chart_new_series(Chart *chart, const char *name, int colour, ChartStroke stroke);
/* With colour -1. The pointer is valid until the next is added. */
ChartPoint *chart_add_point(ChartSeries *series, const char *label, double x, double y);

/* Alternative text: its title, kind and main values. */
char *chart_describe(const Chart *chart);
