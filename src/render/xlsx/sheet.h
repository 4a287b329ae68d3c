/* Writing a sheet like a typewriter: left to right, and never back up, since a large workbook's rows are streamed. */
#pragma once

#include "render/xlsx/package.h"
#include "render/xlsx/reference.h"
#include "render/xlsx/style.h"
#include "render/xlsx/workbook.h"

typedef struct {
    Package package;
    Styles styles;
    const CellMap *map;
    const Document *document;
    GPtrArray *sheets;    /* Sheet *, in the order of their tabs */
    guint invalid_inputs; /* these two are as of the build */
    guint failed_checks;
    Analysis *analysis;
    GString *formula;              /* room to write one in */
    guint input_rows, figure_rows; /* where the tables on Inputs and All figures end */
    struct {
        CellAddress first;  /* of its table */
        GPtrArray *options; /* Entity *, best first as of the build; NULL where there are none */
    } ranking;
} Book;

typedef struct {
    Book *book;
    lxw_worksheet *worksheet;
    const char *name;
    const char *purpose; /* a sentence */
    guint row, column;   /* of the next cell */
    GArray *widths;      /* double: characters that each column needs so far */
    gboolean fixed_widths, portrait;
    guint printed_columns; /* 0 for all */
    double height_points;  /* of this row, once it is not the default */
    /* The formulas written since this was last zeroed, and the corners of the block that they lie in. */
    struct {
        guint count;
        CellAddress first, last;
    } formulas;
} Sheet;

/* A heading, with the width that its column needs at least. */
typedef struct {
    const char *text;
    gboolean numbers;
    double width;
} Heading;

/* The book owns it. NULL if it cannot be made. */
Sheet *sheet_new(Book *book, const char *name, const char *purpose);
void sheet_free(gpointer sheet);
/* A new sheet with its name as a title and its purpose under that, left at the start of the third row. */
Sheet *sheet_begin(Book *book, const char *name, const char *purpose);
/* The same, with these headings on HEADING_ROW, left at the start of the row after them. */
Sheet *sheet_begin_table(Book *book, const char *name, const char *purpose, const Heading *headings, guint count);
/* Sets widths and the printed page. */
void sheet_finish(Sheet *sheet);

void sheet_move(Sheet *sheet, guint row, guint column);
void sheet_next_row(Sheet *sheet);
CellAddress sheet_cell(const Sheet *sheet);
/* The cell of this row in `column`, as a formula on this sheet names it. */
Reference sheet_beside(const Sheet *sheet, guint column);
void sheet_need_width(Sheet *sheet, guint column, double characters);
/* Widens these columns to the widest of them, and to `least`. */
void sheet_even_widths(Sheet *sheet, guint first, guint last, double least);
/* Of this row. Heights are set, since LibreOffice does not always fit them to wrapped text. */
void sheet_need_height(Sheet *sheet, double points);
void sheet_need_lines(Sheet *sheet, guint lines);

/* Each writes one cell and moves right. A NULL text leaves the cell empty but styled; a value of none is "n/a". */
void sheet_text(Sheet *sheet, Style style, const char *text);
void sheet_value(Sheet *sheet, Style style, NumberFormat format, Value value);
void sheet_formula(Sheet *sheet, Style style, NumberFormat format, Value result, const char *formula, ...)
    G_GNUC_PRINTF(5, 6);
void sheet_formula_text(Sheet *sheet, Style style, NumberFormat format, Value result, const char *formula);
/* A formula whose result is the text `result`. */
#define sheet_verdict(sheet, style, result, ...)                                                                       \
    sheet_formula(sheet, style, (NumberFormat){0}, value_text(result), __VA_ARGS__)
/* Where something came from, or an empty cell. */
void sheet_place(Sheet *sheet, Place place);

/* Joins `count` cells from here on, for the next write to fill. */
void sheet_merge(Sheet *sheet, guint count, Style style);
/* `text` on a band `count` cells wide. */
void sheet_band(Sheet *sheet, const char *text, guint count);
/* Writes this row's headings, and moves to the next row. */
void sheet_headings(Sheet *sheet, const Heading *headings, guint count);
/* Makes all from HEADING_ROW to the row before this one a table: filtered, and with its headings and first
 * `name_columns` kept in view on the screen and on each page. */
void sheet_end_table(Sheet *sheet, guint name_columns);
/* Leaves rows free for a picture or a chart. */
void sheet_leave_room(Sheet *sheet, guint pixels);
/* How many lines `text` takes when wrapped to so many characters. */
guint sheet_count_lines(const char *text, double characters);

/* Colours the cells from `first` to `last` where `condition`, written as for the first, holds. */
void sheet_signal(Sheet *sheet, CellAddress first, CellAddress last, Signal signal, const char *condition, ...)
    G_GNUC_PRINTF(5, 6);
/* Colours the cells of a table's column, down to the row before this one, that hold `word`. */
void sheet_signal_word(Sheet *sheet, guint column, const char *word, Signal signal);
