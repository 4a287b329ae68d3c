/* A document: blocks of finished wording, with no layout. A template and a ledger make it; the PDF lays it out.
 * Strings are interned, and are printed as they are. */
#pragma once

#include "base/place.h"
#include "document/chart.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef enum { TONE_PLAIN, TONE_MUTED, TONE_ACCENT, TONE_GOOD, TONE_WARNING, TONE_BAD } Tone;

typedef struct {
    const char *text;
    gboolean bold;
    gboolean italic;
    Tone tone;
} Span;

/* An array of Span. */
typedef GArray Prose;

Prose *prose_new(void);
void prose_add(Prose *prose, Span span);
/* Without its styles. */
char *prose_text(const Prose *prose);

typedef struct {
    const char *heading; /* "" if it has none; a table with no headings has no heading row */
    const char *unit;    /* under the heading, lighter; or NULL */
    Align align;
} TableColumn;

typedef enum { ROW_PLAIN, ROW_HIGHLIGHTED, ROW_MUTED, ROW_TOTAL, ROW_GROUP /* one cell, across the table */ } RowStyle;

typedef struct {
    RowStyle style;
    GPtrArray *cells; /* Prose * */
} TableRow;

typedef struct {
    const char *value; /* large: "$12.4M"; may be a word */
    const char *label;
    const char *detail; /* or NULL */
    Tone tone;
} Tile;

typedef enum {
    BLOCK_TITLE,      /* title; text: the subtitle; note: a line of particulars. With the logo */
    BLOCK_HEADING,    /* title, level (1 or 2). Level 1 goes in the contents; both are bookmarks */
    BLOCK_LEAD,       /* text: a conclusion, in larger type */
    BLOCK_PARAGRAPH,  /* text */
    BLOCK_NOTE,       /* text: a source note, small, kept with the block before it */
    BLOCK_LIST,       /* items, numbered */
    BLOCK_TILES,      /* tiles */
    BLOCK_CALLOUT,    /* title (or NULL), text or items, tone */
    BLOCK_TABLE,      /* title (or NULL), columns, rows, note (or NULL), small */
    BLOCK_CHART,      /* chart */
    BLOCK_SIGNATURES, /* items: a line to sign on for each */
    BLOCK_CONTENTS,   /* a linked list of headings, shown only in a long document */
    BLOCK_PAGE_BREAK, /* with `fit`, all since the last break is tightened to one page, or runs on if it is little */
} BlockKind;

/* Its arrays always exist, and may be empty. */
typedef struct {
    BlockKind kind;
    const char *title;
    const char *section; /* the title of the section that it stands in; or NULL */
    int level;
    Tone tone;
    gboolean numbered, small, fit;
    Prose *text;
    Prose *note;
    GPtrArray *items; /* Prose * */
    GArray *tiles;    /* Tile */
    GArray *columns;  /* TableColumn */
    GPtrArray *rows;  /* TableRow * */
    Chart *chart;     /* owned */
} Block;

typedef struct {
    const char *title;
    const char *organisation;    /* these two may be NULL */
    const char *confidentiality; /* on every page */
    int date;
    gboolean letter;   /* paper: else A4 */
    GBytes *logo;      /* PNG or JPEG; or NULL */
    Place logo_place;  /* for a problem with it */
    GPtrArray *blocks; /* Block * */
} Document;

Document *document_new(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Block *document_add(Document *document, BlockKind kind);
TableRow *block_add_row(Block *table, RowStyle style);
/* Adds an empty cell, and returns it. */
Prose *row_add_cell(TableRow *row);
