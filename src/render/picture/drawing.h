/* A drawing: Cairo paths and shaped text in order, made once and then painted as SVG or PNG or replayed into the PDF.
 * Lengths are in points, from the top left. */
#pragma once

#include "render/text/typeset.h"

typedef struct {
    Colour fill;
    Colour stroke;
    double line_width;
    double dash; /* the length of each dash and gap; 0 for a solid line */
} Paint;

/* A path or a text. Lines have round joins and butt caps, and nothing is clipped. */
typedef struct {
    cairo_path_t *path;
    Paint paint;
    Passage *passage;
    double x, y; /* the top left of the text */
} Mark;

typedef struct {
    double width, height;
    GArray *marks;  /* Mark */
    cairo_t *cairo; /* to build paths on */
} Drawing;

Drawing *drawing_new(double width, double height);
void drawing_free(Drawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, drawing_free)

/* Adds the path built on drawing->cairo, and clears it there. An empty path adds nothing. */
void drawing_add_path(Drawing *drawing, Paint paint);
void drawing_add_box(Drawing *drawing, double x, double y, double width, double height, Colour fill);
void drawing_add_line(Drawing *drawing, double x0, double y0, double x1, double y1, Paint paint);
/* Takes a reference of its own. */
void drawing_add_text(Drawing *drawing, Passage *passage, double x, double y);

/* With its top left corner at the origin. */
void drawing_paint(const Drawing *drawing, cairo_t *cairo);
/* The pixels of the PNG, before they are brought down to 256 colours. */
cairo_surface_t *drawing_image(const Drawing *drawing);

/* The same bytes each time; safe on any thread. The PNG is 1600 by 900, with the drawing fitted and centred. */
GBytes *drawing_svg(const Drawing *drawing, const char *title);
GBytes *drawing_png(const Drawing *drawing);
