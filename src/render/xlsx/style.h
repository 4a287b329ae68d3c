/* How cells look. Each format is made once, when first asked for. */
#pragma once

#include "render/theme.h"

#include <xlsxwriter.h>

typedef enum {
    STYLE_TITLE,
    STYLE_SECTION,
    STYLE_NOTE, /* runs on into the next cells, as do the two above */
    STYLE_PROSE,
    STYLE_HEADING,
    STYLE_NUMBER_HEADING,
    STYLE_BAND, /* starts a group of rows or columns */
    STYLE_TEXT,
    STYLE_STRONG_TEXT,
    STYLE_LIGHT_TEXT,
    STYLE_PARTICULAR, /* words in a column of numbers: they wrap rather than widen it */
    STYLE_SHEET_LINK,
    STYLE_STATUS,
    STYLE_ANSWER,
    STYLE_NUMBER,
    STYLE_STRONG_NUMBER,
    STYLE_LIGHT_NUMBER,
    STYLE_INPUT,
    STYLE_FIXED_INPUT,
    STYLE_LINKED_INPUT,
    STYLE_COUNT
} Style;

/* What a conditional format turns a cell to. */
typedef enum { SIGNAL_GOOD, SIGNAL_WARNING, SIGNAL_BAD, SIGNAL_FADED, SIGNAL_COUNT } Signal;

typedef struct {
    lxw_workbook *workbook;
    const Theme *theme;
    GHashTable *formats[STYLE_COUNT]; /* by number format */
    lxw_format *signals[SIGNAL_COUNT];
} Styles;

#define STYLE_FONT "Arial"       /* the theme's may not be on the reader's machine */
#define STYLE_INPUT_TAB 0xF2C744 /* the colour of the tab of a sheet with inputs */

void styles_init(Styles *styles, lxw_workbook *workbook, const Theme *theme);
void styles_clear(Styles *styles);

/* `number_format` is interned, or NULL. */
lxw_format *styles_format(Styles *styles, Style style, const char *number_format);
/* Whether its text stays within its column, so that the column must be wide enough. */
gboolean style_takes_width(Style style);
gboolean style_wraps(Style style);
double style_font_points(Style style);
lxw_color_t style_colour(Colour colour);
