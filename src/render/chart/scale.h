/* Scales: from numbers to places on the page, with round ticks. */
#pragma once

#include "render/chart/draw.h"

/* Whether a number is present, and small enough to do geometry with. */
gboolean number_is_drawable(double number);

/* 1, 2, 5, 10, 20 and so on from an index of 0; and 0.5, 0.2 and so on below it. */
double round_number(int index);

typedef struct {
    double low, high;
} Range;

Range range_empty(void);
/* Leaves out what is not drawable. */
void range_include(Range *range, double number);

/* Labels, numbered from 0 in the order that they are first met. */
typedef struct {
    GPtrArray *list; /* interned */
    GHashTable *numbers;
} Names;

Names names_new(void);
void names_clear(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)
/* Returns its number. NULL counts as "". */
guint names_add(Names *names, const char *name);

enum { MOST_TICKS = 16, TICK_LABEL_BYTES = 48 };

typedef struct {
    double value;
    char label[TICK_LABEL_BYTES];
} Tick;

typedef struct {
    ChartAxis axis;
    const char *currency;
    Range range;
    double from, to; /* where the ends of the range are on the page */
    Tick ticks[MOST_TICKS];
    guint tick_count;
    const Names *names; /* or NULL */
} Scale;

/* Covers `range`, widened where it is a single value or the axis starts from zero. On a log axis it must be positive.
 */
Scale scale_new(ChartAxis axis, const char *currency, Range range);
/* Each name takes the room from its number to the next, with its tick in the middle. It borrows `names`. */
Scale scale_of_names(const char *title, const Names *names);
/* Chooses about `most` ticks or fewer within the range; or, if `outwards`, widens the range to the next tick. */
void scale_choose_ticks(Scale *scale, guint most, gboolean outwards);
double scale_place(const Scale *scale, double value);
/* Widens the range by these shares of its length. */
void scale_pad(Scale *scale, double below, double above);

/* "Cost ($ per GPU-hour, log scale)"; "" where the ticks say it all. */
char *axis_caption(ChartAxis axis, const char *currency);
