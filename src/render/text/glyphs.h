/* What a passage is made of, for the code that paints it or writes it into a PDF. */
#pragma once

#include "render/text/typeset.h"

#include <hb.h>

/* One font, at no particular size. It belongs to its typesetter. */
typedef struct {
    hb_font_t *font;
    double em; /* in the units of `font` */
    cairo_font_face_t *cairo_face;
    cairo_matrix_t slant; /* the font matrix at a size of 1 */
    gboolean altered;     /* variable, emboldened or slanted, so that its file alone does not give its shapes */
} Face;

typedef struct {
    guint id;
    double x, y;      /* from the passage's top left */
    const char *text; /* of its cluster, not terminated; NULL for all but a cluster's first glyph */
    guint text_length;
} PlacedGlyph;

/* Glyphs of one face and style on one line, from left to right. */
typedef struct {
    const Face *face;
    double size;
    Colour colour;
    guint line;
    guint first, count; /* in the passage's glyphs */
} GlyphRun;

struct PassageGlyphs {
    GArray *runs;      /* GlyphRun */
    GArray *glyphs;    /* PlacedGlyph */
    GArray *line_ends; /* double: the foot of each line */
};

/* Makes the face Cairo's font. */
void face_select(const Face *face, double size, cairo_t *cairo);
