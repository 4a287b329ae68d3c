/* Cells, widths, headings and the printed page. */
#include "render/xlsx/sheet.h"

#include "base/text.h"
#include "ledger/spreadsheet.h"

#include <math.h>
#include <string.h>

enum {
    CELL_CHARACTERS = 16000, /* a cell holds 32,767, and some characters count twice */
    WIDEST_TEXT = 56,
    MARGIN_CHARACTERS = 3,
    PAGE_CHARACTERS = 170,      /* across a landscape page, at a scale that is easy to read */
    MOST_PAGE_CHARACTERS = 330, /* a table up to this wide is shrunk rather than split */
    HEADER_CHARACTERS = 96,     /* a header holds 255, once escaped */
    ROW_PIXELS = 20,
    PAPER_LETTER = 1,
    PAPER_A4 = 9,
};
#define LINE_POINTS 13.0
#define TALLEST_POINTS 409.0
#define LEADING 1.5
#define ROW_POINTS 15.1 /* not quite the default, so that it is kept rather than fitted */

Sheet *sheet_new(Book *book, const char *name, const char *purpose) {
    lxw_worksheet *worksheet = package_add_sheet(&book->package, name);
    if (!worksheet)
        return NULL;
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){book, worksheet, intern(name), purpose, .widths = g_array_new(FALSE, TRUE, sizeof(double))};
    g_ptr_array_add(book->sheets, sheet);
    return sheet;
}

void sheet_free(gpointer sheet) {
    g_array_unref(((Sheet *)sheet)->widths);
    g_free(sheet);
}

Sheet *sheet_begin(Book *book, const char *name, const char *purpose) {
    Sheet *sheet = sheet_new(book, name, purpose);
    if (!sheet)
        return NULL;
    sheet_text(sheet, STYLE_TITLE, name);
    sheet_next_row(sheet);
    sheet_text(sheet, STYLE_NOTE, purpose);
    sheet_next_row(sheet);
    return sheet;
}

Sheet *sheet_begin_table(Book *book, const char *name, const char *purpose, const Heading *headings, guint count) {
    Sheet *sheet = sheet_begin(book, name, purpose);
    if (!sheet)
        return NULL;
    sheet_move(sheet, HEADING_ROW, 0);
    sheet_headings(sheet, headings, count);
    return sheet;
}

static void set_page(const Sheet *sheet, double characters) {
    const Document *document = sheet->book->document;
    lxw_worksheet *worksheet = sheet->worksheet;
    if (!sheet->portrait)
        worksheet_set_landscape(worksheet);
    worksheet_set_paper(worksheet, document->letter ? PAPER_LETTER : PAPER_A4);
    worksheet_set_margins(worksheet, 0.5, 0.5, 0.65, 0.65);
    worksheet_fit_to_pages(worksheet,
                           characters > MOST_PAGE_CHARACTERS ? (uint16_t)ceil(characters / PAGE_CHARACTERS) : 1, 0);
    worksheet_set_footer(worksheet, "&L&8&A&R&8Page &P of &N");
    if (document->confidentiality) {
        g_autofree char *mark = package_text(document->confidentiality, HEADER_CHARACTERS);
        g_autoptr(GString) header = g_string_new(mark);
        /* An ampersand starts a command unless it is doubled. Even then libxlsxwriter takes &G and &[Picture] for a
         * picture, so a command that changes nothing goes between. */
        g_string_replace(header, "&", "&&", 0);
        g_string_replace(header, "&G", "&&8G", 0);
        g_string_replace(header, "&[", "&&8[", 0);
        worksheet_set_header(worksheet, g_string_prepend(header, "&R&8 ")->str);
    }
}

void sheet_finish(Sheet *sheet) {
    double total = 0;
    for (guint column = 0; column < MIN(sheet->widths->len, LXW_COL_MAX); column++) {
        double width = g_array_index(sheet->widths, double, column) + MARGIN_CHARACTERS;
        worksheet_set_column(sheet->worksheet, column, column, width, NULL);
        total += !sheet->printed_columns || column < sheet->printed_columns ? width : 0;
    }
    worksheet_gridlines(sheet->worksheet, LXW_HIDE_ALL_GRIDLINES);
    set_page(sheet, total);
    if (sheet->printed_columns)
        worksheet_print_area(sheet->worksheet, 0, 0, sheet->row - 1, sheet->printed_columns - 1);
}

void sheet_move(Sheet *sheet, guint row, guint column) {
    if (row != sheet->row)
        sheet->height_points = 0;
    sheet->row = row;
    sheet->column = column;
}

void sheet_next_row(Sheet *sheet) {
    sheet_move(sheet, sheet->row + 1, 0);
}

CellAddress sheet_cell(const Sheet *sheet) {
    return (CellAddress){sheet->name, sheet->row, sheet->column};
}

Reference sheet_beside(const Sheet *sheet, guint column) {
    return reference_to((CellAddress){sheet->name, sheet->row, column}, sheet->name, ANCHOR_NONE);
}

void sheet_need_width(Sheet *sheet, guint column, double characters) {
    if (sheet->fixed_widths)
        return;
    if (column >= sheet->widths->len)
        g_array_set_size(sheet->widths, column + 1);
    double *width = &g_array_index(sheet->widths, double, column);
    *width = MAX(*width, characters);
}

void sheet_even_widths(Sheet *sheet, guint first, guint last, double least) {
    for (guint column = first; column <= last && column < sheet->widths->len; column++)
        least = MAX(least, g_array_index(sheet->widths, double, column));
    for (guint column = first; column <= last; column++)
        sheet_need_width(sheet, column, least);
}

void sheet_need_height(Sheet *sheet, double points) {
    if (points <= MAX(sheet->height_points, LXW_DEF_ROW_HEIGHT))
        return;
    sheet->height_points = MIN(points, TALLEST_POINTS);
    worksheet_set_row(sheet->worksheet, sheet->row, sheet->height_points, NULL);
}

void sheet_need_lines(Sheet *sheet, guint lines) {
    sheet_need_height(sheet, lines * LINE_POINTS + 2);
}

/* Columns only ever widen, so a text that fits now will fit in the end. */
static double room_in_column(const Sheet *sheet, Style style) {
    double spare = style == STYLE_NUMBER_HEADING ? MARGIN_CHARACTERS - 1 : 1; /* the others are indented */
    return sheet->column < sheet->widths->len ? g_array_index(sheet->widths, double, sheet->column) + spare : spare;
}

static void finish_cell(Sheet *sheet, Style style, const char *text, double characters, lxw_error error) {
    package_note(&sheet->book->package, sheet->column < LXW_COL_MAX ? error : LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
    if (style_takes_width(style))
        sheet_need_width(sheet, sheet->column, MIN(characters, WIDEST_TEXT));
    if (text && style_wraps(style) && (style_takes_width(style) || style == STYLE_PARTICULAR) &&
        (characters > room_in_column(sheet, style) || strchr(text, '\n')))
        sheet_need_lines(sheet, sheet_count_lines(text, room_in_column(sheet, style)));
    sheet_need_height(sheet, style_font_points(style) * LEADING);
    sheet->column++;
}

static void write_text(Sheet *sheet, Style style, const char *code, const char *text) {
    g_autofree char *safe = package_text(text, CELL_CHARACTERS);
    lxw_format *format = styles_format(&sheet->book->styles, style, code);
    finish_cell(sheet, style, safe, (double)g_utf8_strlen(safe, -1),
                worksheet_write_string(sheet->worksheet, sheet->row, sheet->column, safe, format));
}

void sheet_text(Sheet *sheet, Style style, const char *text) {
    write_text(sheet, style, NULL, text);
}

static const char *text_of(Value value) {
    return value.kind == VALUE_TEXT ? value.text : SPREADSHEET_NONE;
}

void sheet_value(Sheet *sheet, Style style, NumberFormat format, Value value) {
    if (value.kind != VALUE_NUMBER) {
        write_text(sheet, style, format.code, text_of(value));
        return;
    }
    finish_cell(sheet, style, NULL, format.width,
                worksheet_write_number(sheet->worksheet, sheet->row, sheet->column, value.number,
                                       styles_format(&sheet->book->styles, style, format.code)));
}

void sheet_formula(Sheet *sheet, Style style, NumberFormat format, Value result, const char *formula, ...) {
    va_list arguments;
    va_start(arguments, formula);
    g_autofree char *text = g_strdup_vprintf(formula, arguments);
    va_end(arguments);
    sheet_formula_text(sheet, style, format, result, text);
}

static void count_formula(Sheet *sheet) {
    if (!sheet->formulas.count++)
        sheet->formulas.first = sheet->formulas.last = sheet_cell(sheet);
    sheet->formulas.first.column = MIN(sheet->formulas.first.column, sheet->column);
    sheet->formulas.last.column = MAX(sheet->formulas.last.column, sheet->column);
    sheet->formulas.last.row = sheet->row;
}

void sheet_formula_text(Sheet *sheet, Style style, NumberFormat format, Value result, const char *formula) {
    count_formula(sheet);
    lxw_format *look = styles_format(&sheet->book->styles, style, format.code);
    if (result.kind == VALUE_NUMBER) {
        finish_cell(
            sheet, style, NULL, format.width,
            worksheet_write_formula_num(sheet->worksheet, sheet->row, sheet->column, formula, look, result.number));
        return;
    }
    g_autofree char *safe = package_text(text_of(result), CELL_CHARACTERS);
    finish_cell(sheet, style, safe, MAX(format.width, (double)g_utf8_strlen(safe, -1)),
                worksheet_write_formula_str(sheet->worksheet, sheet->row, sheet->column, formula, look, safe));
}

void sheet_place(Sheet *sheet, Place place) {
    g_autofree char *source = place_is_known(place) ? place_describe(place) : NULL;
    sheet_text(sheet, STYLE_TEXT, source);
}

void sheet_merge(Sheet *sheet, guint count, Style style) {
    package_note(&sheet->book->package, worksheet_merge_range(sheet->worksheet, sheet->row, sheet->column, sheet->row,
                                                              sheet->column + count - 1, "",
                                                              styles_format(&sheet->book->styles, style, NULL)));
}

void sheet_band(Sheet *sheet, const char *text, guint count) {
    for (guint i = 0; i < count; i++)
        sheet_text(sheet, STYLE_BAND, i ? NULL : text);
}

guint sheet_count_lines(const char *text, double characters) {
    guint lines = 1;
    double used = 0;
    for (const char *word = text; *word;) {
        gsize bytes = strcspn(word, " \n");
        double length = (double)g_utf8_strlen(word, (gssize)bytes);
        if (used > 0 && used + length > characters) {
            lines++;
            used = 0;
        }
        lines += (guint)(MAX(length - 1, 0) / characters);
        used += length + 1;
        if (word[bytes] == '\n') {
            lines++;
            used = 0;
        }
        word += bytes + (word[bytes] != '\0');
    }
    return lines;
}

static double longest_word(const char *text) {
    glong longest = 0;
    for (const char *word = text; *word; word += strspn(word, " \n")) {
        gsize bytes = strcspn(word, " \n");
        longest = MAX(longest, g_utf8_strlen(word, (gssize)bytes));
        word += bytes;
    }
    return (double)longest;
}

void sheet_headings(Sheet *sheet, const Heading *headings, guint count) {
    for (guint i = 0; i < count; i++) {
        const char *text = headings[i].text;
        double width = MAX(headings[i].width, MAX(longest_word(text) + 1, (double)strlen(text) / 3));
        sheet_need_width(sheet, sheet->column, width);

        Style style = headings[i].numbers ? STYLE_NUMBER_HEADING : STYLE_HEADING;
        /* A filter's button sits at the bottom right. */
        gboolean under_button = headings[i].numbers && sheet->row == HEADING_ROW && !headings[0].width;
        sheet_need_lines(sheet, sheet_count_lines(text, room_in_column(sheet, style)) + under_button);
        sheet_text(sheet, style, text);
    }

    sheet_next_row(sheet);
}

void sheet_end_table(Sheet *sheet, guint name_columns) {
    worksheet_freeze_panes(sheet->worksheet, FIRST_ROW, name_columns);
    worksheet_repeat_rows(sheet->worksheet, HEADING_ROW, HEADING_ROW);
    if (name_columns)
        worksheet_repeat_columns(sheet->worksheet, 0, name_columns - 1);
    if (sheet->row > FIRST_ROW && sheet->widths->len <= LXW_COL_MAX)
        worksheet_autofilter(sheet->worksheet, HEADING_ROW, 0, sheet->row - 1, sheet->widths->len - 1);
}

void sheet_leave_room(Sheet *sheet, guint pixels) {
    for (guint used = 0; used < pixels + ROW_PIXELS / 2; used += ROW_PIXELS) {
        sheet_need_height(sheet, ROW_POINTS);
        sheet_next_row(sheet);
    }
}

void sheet_signal(Sheet *sheet, CellAddress first, CellAddress last, Signal signal, const char *condition, ...) {
    va_list arguments;
    va_start(arguments, condition);
    g_autofree char *text = g_strdup_vprintf(condition, arguments);
    va_end(arguments);
    lxw_conditional_format rule = {
        .type = LXW_CONDITIONAL_TYPE_FORMULA, .value_string = text, .format = sheet->book->styles.signals[signal]};
    package_note(&sheet->book->package, worksheet_conditional_format_range(sheet->worksheet, first.row, first.column,
                                                                           last.row, last.column, &rule));
}

void sheet_signal_word(Sheet *sheet, guint column, const char *word, Signal signal) {
    CellAddress first = {sheet->name, FIRST_ROW, column};
    if (sheet->row > FIRST_ROW)
        sheet_signal(sheet, first, (CellAddress){sheet->name, sheet->row - 1, column}, signal, "%s=\"%s\"",
                     reference_to(first, sheet->name, ANCHOR_NONE).text, word);
}
