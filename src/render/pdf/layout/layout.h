/* A document laid out: pages of placed items, and the structure that they belong to. Lengths are in points, from the
 * page's top left. */
#pragma once

#include "document/document.h"
#include "render/chart/draw.h"

/* A document of this many pages shows its contents. */
#define CONTENTS_LEAST_PAGES 7

/* An element of the logical structure. */
typedef struct {
    const char *role;    /* one of PDF's own: "P", "H1", "TD" */
    char *alternative;   /* the text that stands for a figure; or NULL */
    guint column_span;   /* of a cell across several; else 0 */
    GPtrArray *children; /* Tag *; or NULL */
} Tag;

typedef enum { ITEM_TEXT, ITEM_BOX, ITEM_DRAWING, ITEM_LOGO, ITEM_LINK } ItemKind;

typedef struct {
    ItemKind kind;
    double x, y, width, height;
    const Tag *tag;         /* NULL for decoration, and for what is only repeated */
    Passage *passage;       /* ITEM_TEXT */
    Colour colour;          /* ITEM_BOX */
    const Drawing *drawing; /* ITEM_DRAWING, scaled to `width` */
    const Block *target;    /* ITEM_LINK: a heading */
} PageItem;

typedef struct {
    const Block *heading;
    guint page; /* from 0 */
    double y;
} Bookmark;

typedef struct {
    double width, height;     /* of the paper */
    double left, top, bottom; /* of the text, which is CHART_WIDTH wide; the header and footer lie outside */
    GPtrArray *pages;         /* arrays of PageItem, in painting order */
    GArray *bookmarks;        /* Bookmark, in order */
    Tag *root;
} Layout;

/* `drawings` maps each Chart to its Drawing. `logo_aspect` is the logo's width over its height, or 0 for none. The
 * layout borrows from the document and the typesetter, and has at least one page. */
Layout *layout_new(const Document *document, GHashTable *drawings, const Theme *theme, Typesetter *typesetter,
                   double logo_aspect);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

/* NULL if the heading is not in the layout. */
const Bookmark *layout_find(const Layout *layout, const Block *heading);
