/* One block set in type but not yet on a page: a stack of strips, between which a page may end. */
#pragma once

#include "render/pdf/layout/layout.h"

#define TEXT_WIDTH CHART_WIDTH

#define SIZE_TITLE 23.0
#define SIZE_FIGURE 18.0
#define SIZE_HEADING 14.5
#define SIZE_LEAD 11.0
#define SIZE_BODY 9.5
#define SIZE_TABLE 8.5
#define SIZE_SMALL_TABLE 8.0
#define SIZE_NOTE 7.5

#define HAIRLINE 0.5

/* What blocks are set with. */
typedef struct {
    const Document *document;
    GHashTable *drawings; /* Chart * to Drawing * */
    const Theme *theme;
    Typesetter *typesetter;
    double logo_aspect;
    double spacing; /* scales gaps and padding; 1 unless a page is being fitted */
    double type;    /* scales type and charts */
} Composer;

typedef struct StripStack StripStack;

typedef struct {
    const StripStack *stack;
    double gap; /* above it; dropped at the top of a page */
    double height;
    gboolean keep;                  /* with the next strip */
    const StripStack *continuation; /* what stands over it at the top of a page; or NULL */
    GArray *items;                  /* PageItem, from the strip's top left */
} Strip;

struct StripStack {
    const Block *block;
    GPtrArray *strips;        /* Strip * */
    GPtrArray *continuations; /* StripStack * */
    Tag *tags;                /* its children join the document's structure */
    double gap_before, gap_after;
    Colour wash, bar; /* behind and beside its part of each page */
    double padding;   /* within the wash, above and below */
};

Tag *tag_new(const char *role);
void tag_free(Tag *tag);
/* Adds a child and returns it. NULL for a NULL parent, so that repeated matter can be set without tags. */
Tag *tag_add(Tag *parent, const char *role);

GArray *items_new(void);
/* Takes over the passage. */
void items_add_text(GArray *items, Passage *passage, double x, double y, const Tag *tag);
void items_add_box(GArray *items, double x, double y, double width, double height, Colour colour);

StripStack *stack_new(const Block *block);
void stack_free(StripStack *stack);
Strip *stack_add_strip(StripStack *stack, double gap, double height);
Strip *stack_strip(const StripStack *stack, guint index);
Strip *stack_last(const StripStack *stack);
/* Forbids a page to end between strip `first` and the last. */
void stack_keep_from(StripStack *stack, guint first);
double stack_height(const StripStack *stack);

/* A passage among others that stand side by side, all with lines of one height. */
typedef struct {
    Passage *passage;
    double x;
    const Tag *tag;
} RowCell;

typedef struct {
    double gap;
    double padding;   /* above and below */
    guint most_whole; /* with more lines than this, a page may end among them */
    Colour wash;
} RowShape;

/* Adds the cells as one strip, or as a strip a line if they are long. Takes over their passages. */
void stack_add_row(StripStack *stack, const RowCell *cells, guint count, RowShape shape);
/* The same for one passage of running text. */
void stack_add_text(StripStack *stack, Passage *passage, double x, double gap, const Tag *tag);

/* `plain` for TONE_PLAIN. A colour too pale to read is darkened. */
Colour composer_tone(const Composer *composer, Tone tone, Colour plain);
TextStyle composer_style(const Composer *composer, double size, Colour colour, gboolean bold);
/* Spans add their own weight, slant and tone to `style`. */
Passage *composer_prose(const Composer *composer, const Prose *prose, TextStyle style, Wrap wrap);
TextWidths composer_widths(const Composer *composer, const Prose *prose, TextStyle style);

/* The block in type. It has no strips where there is nothing to show. */
StripStack *block_set(const Composer *composer, const Block *block);
void title_set(const Composer *composer, StripStack *stack);
void contents_set(const Composer *composer, StripStack *stack);
void tiles_set(const Composer *composer, StripStack *stack);
void table_set(const Composer *composer, StripStack *stack);
/* Adds a source note, kept with the strip before it. */
void note_set(const Composer *composer, StripStack *stack, const Prose *note);
