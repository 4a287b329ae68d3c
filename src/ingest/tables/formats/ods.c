/* An OpenDocument spreadsheet, as in OASIS OpenDocument 1.3, part 3, section 9. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "ingest/tables/formats/office.h"
#include "ingest/tables/formats/xlsx_styles.h"
#include "ingest/tables/measure.h"

#include <string.h>

/* The names of the styles that have `wanted` at the start of this attribute of these properties. */
static GHashTable *styles_with(const xmlNode *root, const char *properties, const char *attribute, const char *wanted) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const xmlNode *style = xml_child(xml_child(root, "automatic-styles"), "style"); style;
         style = xml_next(style, "style")) {
        const char *value = xml_attribute(xml_child(style, properties), attribute);
        if (value && g_str_has_prefix(value, wanted) && xml_attribute(style, "name"))
            g_hash_table_add(names, (char *)xml_attribute(style, "name"));
    }
    return names;
}

static gboolean has_style(const xmlNode *node, GHashTable *styles) {
    return xml_attribute(node, "style-name") && g_hash_table_contains(styles, xml_attribute(node, "style-name"));
}

typedef struct {
    TableFile *file;
    GHashTable *raised; /* the styles of superscripts */
    Table *table;
    guint row;
    guint filled; /* cells so far, of which one in the file can stand for millions */
} Sheet;

static void append_text(const Sheet *sheet, GString *out, const xmlNode *parent, gboolean is_raised) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (node->type == XML_TEXT_NODE && is_raised)
            table_append_raised(out, (const char *)node->content);
        else if (node->type == XML_TEXT_NODE)
            g_string_append(out, (const char *)node->content);
        else if (xml_is(node, "span") || xml_is(node, "a") || xml_is(node, "date"))
            append_text(sheet, out, node, is_raised || has_style(node, sheet->raised));
        else
            g_string_append_c(out, ' ');
    }
}

/* "PT01H30M00S" in seconds. */
static double read_duration_s(const char *text) {
    double total_s = 0, number = 0;
    for (text += strspn(text, "PT"); (text = number_scan(text, &number)) && *text; text += strspn(text, "DTHMS"))
        total_s += number * (*text == 'D' ? 86400 : *text == 'H' ? 3600 : *text == 'M' ? 60 : 1);
    return total_s;
}

static char *cell_text(const Sheet *sheet, const xmlNode *node, Cell *cell) {
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const xmlNode *paragraph = xml_child(node, "p"); paragraph; paragraph = xml_next(paragraph, "p"))
        append_text(sheet, g_string_append(shown, shown->len ? " " : ""), paragraph, FALSE);
    const char *type = xml_attribute(node, "value-type"), *value = xml_attribute(node, "value");
    const char *date = xml_attribute(node, "date-value"), *time = xml_attribute(node, "time-value");
    cell->broken = xml_attribute(node, "formula") && !type && !xml_child(node, "p");
    if (cell->broken)
        return g_strdup("=");
    if (text_is(type, "boolean"))
        return g_strdup(text_is(xml_attribute(node, "boolean-value"), "true") ? "yes" : "no");
    double number = time ? read_duration_s(time) / 86400 : 0;
    gboolean is_error = *shown->str == '#' || g_str_has_prefix(shown->str, "Err:");
    cell->exact = !is_error && (date || time || (value && !text_is(type, "string") && number_scan(value, &number)));
    if (!cell->exact)
        return g_strdup(shown->str);
    double of_day_s = date && strchr(date, 'T') ? timestamp_parse(strchr(date, 'T') + 1, NULL).seconds : 0;
    cell->time_of_day_s = of_day_s > 0 ? (guint)of_day_s : 0;
    if (date)
        return g_strndup(date, strcspn(date, "T"));
    cell->currency = measure_find_currency(xml_attribute(node, "currency") ? xml_attribute(node, "currency") : "");
    cell->currency = cell->currency ? cell->currency : measure_find_currency(shown->str);
    return xlsx_styles_show(&(NumberStyle){.is_time = time != NULL, .is_percent = text_is(type, "percentage")}, number,
                            FALSE);
}

/* Returns whether it holds anything. The empty cells and rows that fill a sheet out are given as one, repeated. */
static gboolean read_row(Sheet *sheet, const xmlNode *row) {
    gboolean is_filled = FALSE;
    guint column = 0;
    for (const xmlNode *node = xml_child(row, NULL); node && !sheet->file->fault; node = xml_next(node, NULL)) {
        guint end = MIN(column + MAX(office_count(node, "number-columns-repeated", 1), 1), G_MAXINT);
        guint down = CLAMP(office_count(node, "number-rows-spanned", 1), 1, LIMIT_TABLE_COLUMNS) - 1;
        guint across = CLAMP(office_count(node, "number-columns-spanned", 1), 1, LIMIT_TABLE_COLUMNS / 10) - 1;
        Cell cell = {.line = sheet->row + 1};
        g_autofree char *text = xml_is(node, "table-cell") ? cell_text(sheet, node, &cell) : g_strdup("");
        for (cell.text = text; *text && column < end && !sheet->file->fault; column++) {
            cell.column = column + 1;
            table_put(sheet->file, sheet->table, sheet->row, column, cell);
            table_merge(sheet->file, sheet->table, sheet->row, column, sheet->row + down, column + across);
            is_filled = TRUE;
            if (++sheet->filled > LIMIT_SHEET_CELLS)
                table_file_fail(sheet->file, (Place){0}, OFFICE_TOO_LARGE);
        }
        column = end;
    }
    return is_filled;
}

static void read_rows(Sheet *sheet, const xmlNode *parent) {
    for (const xmlNode *node = xml_child(parent, NULL); node && !sheet->file->fault; node = xml_next(node, NULL)) {
        if (text_among((const char *)node->name, "table-rows table-row-group table-header-rows"))
            read_rows(sheet, node);
        if (!xml_is(node, "table-row"))
            continue;
        guint end = MIN(sheet->row + MAX(office_count(node, "number-rows-repeated", 1), 1), G_MAXINT);
        while (sheet->row < end && !sheet->file->fault && read_row(sheet, node))
            sheet->row++;
        sheet->row = end;
    }
}

void ods_load(Office *office) {
    g_autoptr(xmlDoc) content = office_parse(office, "content.xml");
    const xmlNode *root = office_root(content);
    g_autoptr(GHashTable) hidden = styles_with(root, "table-properties", "display", "false");
    g_autoptr(GHashTable) raised = styles_with(root, "text-properties", "text-position", "super");
    for (const xmlNode *node = xml_child(xml_child(xml_child(root, "body"), "spreadsheet"), "table"); node;
         node = xml_next(node, "table")) {
        Sheet sheet = {office->file, raised,
                       office_add_sheet(office, xml_attribute(node, "name"), !has_style(node, hidden))};
        if (sheet.table)
            read_rows(&sheet, node);
    }
}
