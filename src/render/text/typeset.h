/* Shaped, wrapped text. Pango shapes it once; the PDF, SVG and PNG all draw the same glyphs. Lengths are in points,
 * with y running down. Shaping is for one thread; a finished passage may be painted from any. */
#pragma once

#include "base/findings.h"
#include "base/problems.h"
#include "document/document.h"

#include <cairo.h>

typedef struct {
    double red, green, blue; /* 0 to 1 */
    double alpha;            /* 0 means that nothing is drawn */
} Colour;

typedef struct {
    double size;
    Colour colour;
    gboolean bold;
    gboolean italic;
} TextStyle;

/* The text is printed as it is, never read as markup. */
typedef struct {
    const char *text;
    TextStyle style;
} StyledText;

typedef struct Typesetter Typesetter;

/* NULL, with a problem that names the packages to install, where there are no fonts. */
Typesetter *typesetter_new(const char *family, Problems *problems);
void typesetter_free(Typesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typesetter, typesetter_free)

/* Adds a `missing-font` finding, naming the font to install, for each script in `text` that no font has. Cheap for
 * Latin text. */
void typesetter_check(Typesetter *typesetter, const char *text, Findings *findings);

typedef struct {
    double width;  /* of the widest line */
    double height; /* of all lines */
    guint lines;
    struct PassageGlyphs *glyphs;
} Passage;

typedef struct {
    double width;    /* wraps within this, inside a word if it must; 0 for no wrapping */
    Align align;     /* of the lines within the passage's own width */
    guint max_lines; /* ends in an ellipsis past this; 0 for no limit */
    double leading;  /* line height over type size; 0 for 1.2 */
} Wrap;

/* Passages are reference-counted, and must not outlive their typesetter. */
Passage *passage_new(Typesetter *typesetter, const StyledText *parts, guint count, Wrap wrap);
Passage *passage_plain(Typesetter *typesetter, const char *text, TextStyle style, Wrap wrap);
Passage *passage_ref(Passage *passage);
void passage_unref(Passage *passage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Passage, passage_unref)

typedef struct {
    double word; /* the widest stretch that has no place to break */
    double line; /* unwrapped */
} TextWidths;

TextWidths text_widths(Typesetter *typesetter, const StyledText *parts, guint count);

/* How far below the top a line starts, counting from 0. One past the last line gives the height. */
double passage_line_top(const Passage *passage, guint line);
/* Some of its lines as a passage of their own, as wide as the whole. */
Passage *passage_slice(const Passage *passage, guint first_line, guint count);

/* Paints with its top left corner at the origin. */
void passage_paint(const Passage *passage, cairo_t *cairo);
