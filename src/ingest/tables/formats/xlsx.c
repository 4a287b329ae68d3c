/* An Excel workbook: one table for each sheet that is shown. Formulas give their stored results. */
#include "base/number.h"
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/formats/office.h"
#include "ingest/tables/formats/xlsx_styles.h"

#include <math.h>

typedef struct {
    TableFile *file;
    Office *office;
    GPtrArray *strings; /* the shared ones */
    GArray *styles;
    gboolean from_1904;
} Workbook;

/* Text in one piece or in runs. A control character is stored as _x000D_. */
static char *rich_text(const xmlNode *node) {
    g_autofree char *whole = xml_text(xml_child(node, "t"));
    GString *text = g_string_new(whole);
    for (const xmlNode *run = xml_child(node, "r"); run; run = xml_next(run, "r")) {
        g_autofree char *piece = xml_text(xml_child(run, "t"));
        const xmlNode *alignment = xml_child(xml_child(run, "rPr"), "vertAlign");
        if (piece && alignment && text_is(xml_attribute(alignment, "val"), "superscript"))
            table_append_raised(text, piece);
        else if (piece)
            g_string_append(text, piece);
    }
    g_string_replace(text, "_x000D_", " ", 0);
    return g_string_free(text, FALSE);
}

/* Reads "C4" and returns what follows it. */
static const char *read_address(const char *text, guint *row, guint *column) {
    for (*column = 0; g_ascii_isalpha(*text) && *column < G_MAXUINT16; text++)
        *column = *column * 26 + g_ascii_toupper(*text) - 'A' + 1;
    char *end;
    guint64 number = g_ascii_strtoull(text, &end, 10);
    *row = MIN(number, G_MAXINT);
    return end;
}

static char *cell_text(const Workbook *book, const xmlNode *node, Cell *cell) {
    const char *type = xml_attribute(node, "t");
    if (text_is(type, "inlineStr"))
        return rich_text(xml_child(node, "is"));
    g_autofree char *stored = xml_text(xml_child(node, "v"));
    if (!stored || !*stored) {
        cell->broken = xml_child(node, "f") && !(stored && text_is(type, "str"));
        return g_strdup(cell->broken ? "=" : "");
    }
    if (text_is(type, "s")) {
        guint64 index = g_ascii_strtoull(stored, NULL, 10);
        return g_strdup(index < book->strings->len ? book->strings->pdata[index] : "#REF!");
    }
    if (text_is(type, "b"))
        return g_strdup(text_is(stored, "0") ? "no" : "yes");
    double number;
    if ((type && !text_is(type, "n")) || !number_scan(stored, &number))
        return g_steal_pointer(&stored);
    guint index = office_count(node, "s", 0);
    NumberStyle style = index < book->styles->len ? g_array_index(book->styles, NumberStyle, index) : (NumberStyle){0};
    cell->exact = true;
    cell->currency = style.currency;
    cell->time_of_day_s = style.is_date && isfinite(number) ? (guint)round((number - floor(number)) * 86400) : 0;
    return xlsx_styles_show(&style, number, book->from_1904);
}

static void read_row(Workbook *book, Table *table, const xmlNode *row, guint line) {
    guint column = 0;
    for (const xmlNode *node = xml_child(row, "c"); node && !book->file->fault; node = xml_next(node, "c")) {
        column++;
        if (xml_attribute(node, "r"))
            read_address(xml_attribute(node, "r"), &line, &column);
        Cell cell = {.line = line, .column = column};
        g_autofree char *text = cell_text(book, node, &cell);
        cell.text = text;
        if (*text && line && column)
            table_put(book->file, table, line - 1, column - 1, cell);
    }
}

static void read_merge(Workbook *book, Table *table, const char *range) {
    guint row, column, last_row, last_column;
    const char *rest = read_address(range, &row, &column);
    if (*rest != ':' || !row || !column || !*table_cell(table, row - 1, column - 1)->text)
        return;
    read_address(rest + 1, &last_row, &last_column);
    if (last_row && last_column)
        table_merge(book->file, table, row - 1, column - 1, MIN(last_row, table->rows->len) - 1,
                    MIN(last_column, table->columns) - 1);
}

static void read_sheet(Workbook *book, Table *table, const char *path) {
    g_autoptr(xmlDoc) document = path ? office_parse(book->office, path) : NULL;
    const xmlNode *root = office_root(document);
    if (!root) {
        office_fail_as_damaged(book->office);
        return;
    }
    guint line = 0;
    for (const xmlNode *row = xml_child(xml_child(root, "sheetData"), "row"); row; row = xml_next(row, "row")) {
        line = office_count(row, "r", line + 1);
        read_row(book, table, row, line);
    }
    for (const xmlNode *node = xml_child(xml_child(root, "mergeCells"), NULL); node; node = xml_next(node, NULL))
        if (xml_attribute(node, "ref"))
            read_merge(book, table, xml_attribute(node, "ref"));
}

static char *sheet_path(const xmlNode *relationships, const xmlNode *sheet) {
    g_autofree char *id = NULL;
    for (const xmlAttr *attribute = sheet->properties; attribute && !id; attribute = attribute->next)
        if (text_is((const char *)attribute->name, "id"))
            id = xml_text(attribute->children);
    for (const xmlNode *node = xml_child(relationships, NULL); node; node = xml_next(node, NULL)) {
        const char *target = xml_attribute(node, "Target");
        if (target && text_is(xml_attribute(node, "Id"), id))
            return *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
    }
    return NULL;
}

static void read_sheets(Workbook *book, const xmlNode *root) {
    g_autoptr(xmlDoc) shared = office_parse(book->office, "xl/sharedStrings.xml");
    for (const xmlNode *node = xml_child(office_root(shared), "si"); node; node = xml_next(node, "si"))
        g_ptr_array_add(book->strings, rich_text(node));
    const xmlNode *settings = xml_child(root, "workbookPr");
    const char *from_1904 = settings ? xml_attribute(settings, "date1904") : NULL;
    book->from_1904 = text_is(from_1904, "1") || text_is(from_1904, "true");

    g_autoptr(xmlDoc) relationships = office_parse(book->office, "xl/_rels/workbook.xml.rels");
    for (const xmlNode *sheet = xml_child(xml_child(root, "sheets"), "sheet"); sheet && !book->file->fault;
         sheet = xml_next(sheet, "sheet")) {
        const char *state = xml_attribute(sheet, "state");
        g_autofree char *path = sheet_path(office_root(relationships), sheet);
        Table *table =
            office_add_sheet(book->office, xml_attribute(sheet, "name"), !state || text_is(state, "visible"));
        if (table)
            read_sheet(book, table, path);
    }
}

static gboolean is_own_output(const xmlNode *root) {
    guint own = 0;
    for (const xmlNode *sheet = xml_child(xml_child(root, "sheets"), "sheet"); sheet; sheet = xml_next(sheet, "sheet"))
        own += text_is(xml_attribute(sheet, "name"), "Inputs") || text_is(xml_attribute(sheet, "name"), "All figures");
    return own == 2;
}

void xlsx_load(Office *office) {
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(xmlDoc) workbook = office_parse(office, "xl/workbook.xml");
    g_autoptr(xmlDoc) formats = office_parse(office, "xl/styles.xml");
    g_autoptr(GArray) styles = xlsx_styles_read(formats);
    if (is_own_output(office_root(workbook)))
        table_file_fail(office->file, (Place){0}, OWN_DOCUMENT);
    else if (workbook)
        read_sheets(&(Workbook){office->file, office, strings, styles}, office_root(workbook));
}
