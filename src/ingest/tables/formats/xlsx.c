/* An Excel workbook: one table for each sheet that is shown. Formulas give their stored results. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/tables/formats/formats.h"
#include "ingest/tables/formats/xlsx_styles.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define DAMAGED "This workbook is damaged or cut short. Open it in a spreadsheet program and save it again as .xlsx."

typedef struct {
    TableFile *file;
    GHashTable *parts;  /* lower-case path to GString */
    GPtrArray *strings; /* the shared ones */
    GArray *styles;
    gboolean from_1904;
} Workbook;

static void free_part(void *part) {
    g_string_free(part, TRUE);
}

static void unpack_part(Workbook *book, struct archive *zip, GString *part, gint64 *room) {
    char block[16384];
    la_ssize_t got;
    while ((got = archive_read_data(zip, block, sizeof block)) > 0 && (*room -= got) >= 0)
        g_string_append_len(part, block, got);
    if (got < 0)
        table_file_fail(book->file, (Place){0}, DAMAGED);
    else if (*room < 0)
        table_file_fail(
            book->file, (Place){0},
            text_intern("This workbook unpacks to more than %lld MiB. Save the sheet that is needed as CSV.",
                        LIMIT_WHOLE_FILE_BYTES / MEBIBYTE));
}

static void unpack(Workbook *book, const char *bytes, gsize length) {
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    int status = archive_read_open_memory(zip, bytes, length);
    gint64 room = LIMIT_WHOLE_FILE_BYTES;
    struct archive_entry *entry;
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF && !book->file->fault) {
        status = archive_read_next_header(zip, &entry);
        const char *path = status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;
        if (!path || g_ascii_strncasecmp(path, "xl/", 3) != 0)
            continue;
        GString *part = g_string_new(NULL);
        g_hash_table_replace(book->parts, g_ascii_strdown(path, -1), part);
        if (g_str_has_suffix(path, ".xml") || g_str_has_suffix(path, ".rels"))
            unpack_part(book, zip, part, &room);
    }
    archive_read_free(zip);
}

static xmlDoc *parse_part(Workbook *book, const char *path) {
    g_autofree char *key = g_ascii_strdown(path, -1);
    const GString *part = g_hash_table_lookup(book->parts, key);
    xmlDoc *document = part ? xml_parse(part->str, part->len, book->file->file, NULL) : NULL;
    if (part && !document && xml_is_too_large(part->str, part->len))
        table_file_fail(book->file, (Place){0},
                        "A sheet of this workbook is past the limit of about 500,000 cells. Save it as CSV.");
    else if (part && !document)
        table_file_fail(book->file, (Place){0}, DAMAGED);
    return document;
}

static xmlNode *root_of(const xmlDoc *document) {
    return document ? xmlDocGetRootElement(document) : NULL;
}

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

static guint number_attribute(const xmlNode *node, const char *name, guint otherwise) {
    const char *text = xml_attribute(node, name);
    return text ? (guint)MIN(g_ascii_strtoull(text, NULL, 10), G_MAXINT) : otherwise;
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
    guint index = number_attribute(node, "s", 0);
    NumberStyle style = index < book->styles->len ? g_array_index(book->styles, NumberStyle, index) : (NumberStyle){0};
    cell->exact = true;
    cell->currency = style.currency;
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

static void read_sheet(Workbook *book, const char *name, const char *path) {
    g_autoptr(xmlDoc) document = path ? parse_part(book, path) : NULL;
    const xmlNode *root = root_of(document);
    if (!root) {
        table_file_fail(book->file, (Place){0}, DAMAGED);
        return;
    }
    Table *table = table_file_add(book->file);
    table->place.sheet = table->caption = intern(name ? name : "Sheet");
    guint line = 0;
    for (const xmlNode *row = xml_child(xml_child(root, "sheetData"), "row"); row; row = xml_next(row, "row")) {
        line = number_attribute(row, "r", line + 1);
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
    g_autoptr(xmlDoc) shared = parse_part(book, "xl/sharedStrings.xml");
    for (const xmlNode *node = xml_child(root_of(shared), "si"); node; node = xml_next(node, "si"))
        g_ptr_array_add(book->strings, rich_text(node));
    const xmlNode *settings = xml_child(root, "workbookPr");
    const char *from_1904 = settings ? xml_attribute(settings, "date1904") : NULL;
    book->from_1904 = text_is(from_1904, "1") || text_is(from_1904, "true");

    g_autoptr(xmlDoc) relationships = parse_part(book, "xl/_rels/workbook.xml.rels");
    for (const xmlNode *sheet = xml_child(xml_child(root, "sheets"), "sheet"); sheet && !book->file->fault;
         sheet = xml_next(sheet, "sheet")) {
        const char *state = xml_attribute(sheet, "state");
        const char *name = xml_attribute(sheet, "name");
        g_autofree char *path = sheet_path(root_of(relationships), sheet);
        if ((!state || text_is(state, "visible")) && !text_is(name, "How to fill in"))
            read_sheet(book, name, path);
    }
}

static gboolean is_own_output(const xmlNode *root) {
    guint own = 0;
    for (const xmlNode *sheet = xml_child(xml_child(root, "sheets"), "sheet"); sheet; sheet = xml_next(sheet, "sheet"))
        own += text_is(xml_attribute(sheet, "name"), "Inputs") || text_is(xml_attribute(sheet, "name"), "All figures");
    return own == 2;
}

void xlsx_load(TableFile *file, const char *bytes, gsize length) {
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_part);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    Workbook book = {file, parts, strings, NULL, FALSE};
    unpack(&book, bytes, length);
    g_autoptr(xmlDoc) workbook = parse_part(&book, "xl/workbook.xml");
    g_autoptr(xmlDoc) formats = parse_part(&book, "xl/styles.xml");
    g_autoptr(GArray) styles = xlsx_styles_read(formats);
    book.styles = styles;
    if (is_own_output(root_of(workbook)))
        table_file_fail(file, (Place){0}, OWN_DOCUMENT);
    else if (workbook)
        read_sheets(&book, root_of(workbook));
    else if (g_hash_table_contains(parts, "xl/workbook.bin"))
        table_file_fail(file, (Place){0}, "This is a binary workbook (.xlsb). Save it as .xlsx or CSV.");
    else if (memmem(bytes, MIN(length, 200), "opendocument.spreadsheet", strlen("opendocument.spreadsheet")))
        table_file_fail(file, (Place){0}, "This is an OpenDocument spreadsheet (.ods). Save it as .xlsx or CSV.");
    else if (g_hash_table_size(parts) || g_str_has_suffix(file->file, ".xlsx"))
        table_file_fail(file, (Place){0}, DAMAGED);
}
