/* Text turned into glyphs, at no particular size and on no particular lines. Lengths are in ems. */
#pragma once

#include "render/text/glyphs.h"

#include <pango/pango.h>

enum { STYLE_BOLD = 1, STYLE_ITALIC = 2, STYLE_COUNT = 4 };

struct Typesetter {
    PangoFontMap *map;
    PangoContext *context;
    PangoFontDescription *description;
    const Face *first_faces[STYLE_COUNT]; /* each loaded when first needed */
    GHashTable *faces;                    /* PangoFont * to Face * */
    GHashTable *shaped;                   /* styles and text to Shaped * */
    hb_buffer_t *buffer;
};

/* The face that a style tries first; NULL only where there are no fonts. */
const Face *typesetter_first_face(Typesetter *typesetter, guint style);
const Face *typesetter_face(Typesetter *typesetter, PangoFont *font);
/* With these, glyphs have the same shapes and widths at every scale. */
cairo_font_options_t *unhinted_options_new(void);

typedef struct {
    guint id;
    float x, y; /* from its cluster's start */
} ShapedGlyph;

/* Characters and glyphs that cannot be parted. */
typedef struct {
    const Face *face;
    guint start, length; /* in bytes of the text */
    guint first_glyph, glyph_count;
    guint part;
    float advance;
    guint8 level; /* odd for right to left */
    gboolean space : 2, new_line : 2, may_start_line : 2;
} Cluster;

typedef struct {
    char *text;
    GArray *clusters; /* Cluster, in reading order */
    GArray *glyphs;   /* ShapedGlyph */
    gboolean has_breaks;
} Shaped;

/* Belongs to the typesetter, which shapes each text only once. */
Shaped *shaped_get(Typesetter *typesetter, const StyledText *parts, guint count);
/* Sets `may_start_line`, which text that fits on one line never needs. */
void shaped_find_breaks(Shaped *shaped);
