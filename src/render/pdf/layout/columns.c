/* Column widths: each column gets what it cannot do without, then what matters most to reading, while room lasts. */
#include "render/pdf/layout/columns.h"

#include <math.h>

/* All in ems. */
#define LEAST_GUTTER 0.95
#define USUAL_GUTTER 1.5
#define WIDEST_GUTTER 9.0
#define WIDEST_FIGURE 11.0 /* a word up to this wide is never broken */
#define SHORT_HEADING 6.6  /* "$ per GPU-hour" */
#define NARROWEST_TEXT 7.5
#define COMFORTABLE_TEXT 14.0
#define WIDEST_WORD 38.0 /* a SHA-256 */

typedef enum {
    WANT_LEAST,
    WANT_COMFORT,
    WANT_SHORT_HEADINGS,
    WANT_WHOLE_WORDS,
    WANT_WHOLE_CELLS,
    WANT_WHOLE_HEADINGS,
    WANT_EVEN_FIGURES
} Want;

static double wanted_width(const MeasuredColumn *column, Want want) {
    switch (want) {
    case WANT_LEAST: {

        double text = MAX(MIN(column->cells.line, NARROWEST_TEXT), MIN(column->cells.word, WIDEST_FIGURE));
        return MAX(MAX(text, MIN(column->heading.word, WIDEST_FIGURE)), 0.5);
    }
    case WANT_COMFORT:
        return MIN(column->cells.line, COMFORTABLE_TEXT);
    case WANT_SHORT_HEADINGS:
        return MIN(column->heading.line, CLAMP(column->heading.line * 0.62, SHORT_HEADING, WIDEST_FIGURE));
    case WANT_WHOLE_WORDS:
        return MIN(column->cells.word, WIDEST_WORD);
    case WANT_WHOLE_CELLS:
        return column->cells.line;
    case WANT_WHOLE_HEADINGS:
        return column->heading.line;
    case WANT_EVEN_FIGURES:
        return column->align == ALIGN_RIGHT ? NARROWEST_TEXT : 0;
    }
    return 0;
}

guint columns_that_fit(const MeasuredColumn *columns, guint count, double size) {
    double room = (TEXT_WIDTH - 2 * TABLE_INSET) / size + LEAST_GUTTER;
    guint fitting = 0;
    for (; fitting < count; fitting++) {
        room -= wanted_width(&columns[fitting], WANT_LEAST) + LEAST_GUTTER;
        if (room < 0)
            break;
    }
    return fitting;
}

/* A column's width when all may grow to `level`; one of long text grows faster. */
static double width_at(const MeasuredColumn *column, Want want, double level) {
    double wanted = wanted_width(column, want);
    return MAX(column->width, MIN(wanted, level * sqrt(CLAMP(wanted / COMFORTABLE_TEXT, 1, 6))));
}

/* Widens the narrow columns first. Returns what is left of `spare`. */
static double grow(MeasuredColumn *columns, guint count, Want want, double spare) {
    double low = 0, high = TEXT_WIDTH;
    for (int step = 0; step < 24; step++) {
        double level = (low + high) / 2, needed = 0;
        for (guint i = 0; i < count; i++)
            needed += width_at(&columns[i], want, level) - columns[i].width;
        *(needed <= spare ? &low : &high) = level;
    }
    for (guint i = 0; i < count; i++) {
        double width = width_at(&columns[i], want, low);
        spare -= width - columns[i].width;
        columns[i].width = width;
    }
    return MAX(spare, 0);
}

/* Figures followed by words both lean on the gutter between them, which then needs to be wider. */
static gboolean meets_next(const MeasuredColumn *columns, guint count, guint index) {
    return index + 1 < count && columns[index].align == ALIGN_RIGHT && columns[index + 1].align == ALIGN_LEFT;
}

void columns_place(MeasuredColumn *columns, guint count, double size) {
    guint gutters = MAX(count - 1, 1);
    double gutter = LEAST_GUTTER, spare = (TEXT_WIDTH - 2 * TABLE_INSET) / size - gutter * (count - 1);
    for (guint i = 0; i < count; i++) {
        columns[i].width = wanted_width(&columns[i], WANT_LEAST);
        spare -= columns[i].width;
    }
    gutter = MIN(USUAL_GUTTER, gutter + spare / gutters / 2);
    spare -= (gutter - LEAST_GUTTER) * (count - 1);
    for (Want want = WANT_COMFORT; want <= WANT_WHOLE_HEADINGS; want++)
        spare = grow(columns, count, want, spare);
    guint meetings = 0;
    for (guint i = 0; i < count; i++)
        meetings += meets_next(columns, count, i);
    double parting = meetings ? MIN(spare / meetings, USUAL_GUTTER) : 0;
    spare = grow(columns, count, WANT_EVEN_FIGURES, spare - parting * meetings);
    /* Figures end at the right edge if the eye can follow a row that far. A last column of words stays nearer. */
    gutter += columns[count - 1].align == ALIGN_RIGHT ? MIN(spare / gutters, WIDEST_GUTTER) : MIN(spare / count, 5);
    double x = TABLE_INSET;
    for (guint i = 0; i < count; i++) {
        columns[i].x = x;
        columns[i].width *= size;
        x += columns[i].width + (gutter + (meets_next(columns, count, i) ? parting : 0)) * size;
    }
}
