/* Tables, whatever they were saved as. Every cell keeps its place. */
#pragma once

#include "base/place.h"

#include <stdbool.h>

typedef struct {
    const char *text;     /* trimmed, never NULL. Raised footnote marks are superscript digits; a date is ISO text */
    guint line;           /* or the row of a sheet; or in JSON, the number of its pointer, from 1 */
    guint column;         /* the character in a line, or the column of a sheet */
    const char *currency; /* shown by a workbook's number format; or NULL */
    bool exact;           /* stored as a number, so that its decimal mark is a point */
    bool spanned;         /* a copy of the merged cell that covers it */
    bool broken;          /* a formula with no stored result */
    guint time_of_day_s;  /* of a date in a workbook, whose text leaves it out */
} Cell;

typedef struct {
    Place place;            /* its file, and its sheet, page or JSON pointer */
    GPtrArray *rows;        /* GArray of Cell; rows may differ in length */
    guint columns;          /* of the longest row */
    const char *caption;    /* the line of prose before it; or NULL */
    guint prose_before;     /* how many of the document's lines of prose come before it */
    GPtrArray *pointers;    /* of a table in JSON, where each cell is; else NULL */
    gboolean is_gathered;   /* in JSON, from objects that are nested, and are not one plain array */
    gboolean is_completion; /* it goes on with the spec table of the page before, and has figures that this lacks */
} Table;

typedef struct {
    const char *text;
    double left, top, right, bottom;
    guint line; /* in a text file; else 0 */
    guint page; /* of a PDF, once the word is kept; else 0 */
} PlacedWord;

/* The ways in which a text can hold tables. */
typedef enum {
    DIALECT_HTML,
    DIALECT_MARKDOWN,
    DIALECT_TABS,
    DIALECT_SEMICOLONS,
    DIALECT_COMMAS,
    DIALECT_BARS,
    DIALECT_ALIGNED,
    DIALECT_LABELLED,
    DIALECT_NONE, /* an office document, a PDF or JSON */
} Dialect;

/* The tables of one file, and the words around them. */
typedef struct {
    const char *file;
    Dialect dialect;
    GPtrArray *tables;    /* Table * */
    GPtrArray *prose;     /* lines of text, where titles and footnotes are found */
    GArray *prose_places; /* Place: one for each of those */
    GArray *words;        /* PlacedWord: all of a PDF or an aligned text, for a reader that goes line by line */
    const char *fault;    /* interned: why it cannot be read whole, and what to do; or NULL */
    Place fault_place;
    GStringChunk *strings;
    gsize cells, text_bytes;
} TableFile;

TableFile *table_file_new(const char *file, Dialect dialect);
void table_file_free(TableFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableFile, table_file_free)

/* Only the first fault is kept. */
void table_file_fail(TableFile *file, Place place, const char *message);
/* `place` needs no file. */
void table_file_add_prose_at(TableFile *file, const char *line, Place place);
void table_file_add_prose(TableFile *file, const char *line);
/* Adds copies of `words`, an array of PlacedWord, to the file's own. */
void table_file_keep_words(TableFile *file, const GArray *words, guint page);
Table *table_file_add(TableFile *file);

/* Stores a cell with its text tidied, making rows and empty cells up to it. Past a limit, the file gets a fault. */
void table_put(TableFile *file, Table *table, guint row, guint column, Cell cell);
/* Copies the cell at the top left over the rest of the range, both ends included. */
void table_merge(TableFile *file, Table *table, guint row, guint column, guint last_row, guint last_column);

/* An empty cell where there is none. */
const Cell *table_cell(const Table *table, guint row, guint column);
Place table_place(const Table *table, const Cell *cell);

/* Appends `text` with its digits as superscripts. */
void table_append_raised(GString *out, const char *text);
/* The digit that a superscript stands for, or -1. */
int table_raised_digit(gunichar character);
