/* A Word document, as in ECMA-376 part 1, section 17. It has no lines, so a cell is cited as "Table 2!C4", and the
 * seventh paragraph as "Text!A7". */
#include "base/limits.h"
#include "base/text.h"
#include "ingest/tables/formats/office.h"

enum { MOST_HEADERS = 3, WIDEST_SPAN = LIMIT_TABLE_COLUMNS / 10 };

static gboolean is_among(const xmlNode *node, const char *names) {
    return text_among((const char *)node->name, names);
}

/* Deleted text, settings, and the second copy of a text box that is kept for old programs. */
static gboolean is_unseen(const xmlNode *node) {
    const xmlNode *properties = xml_is(node, "r") ? xml_child(node, "rPr") : NULL;
    for (const xmlNode *mark = xml_child(properties, NULL); mark; mark = xml_next(mark, NULL))
        if (is_among(mark, "vanish strike dstrike") && !text_among(xml_attribute(mark, "val"), "0 false off"))
            return TRUE;
    return is_among(node, "del moveFrom pPr rPr Fallback") ||
           (xml_is(node, "tr") && xml_child(xml_child(node, "trPr"), "del"));
}

static void append_text(GString *out, const xmlNode *node, gboolean is_raised) {
    g_autofree char *text = xml_is(node, "t") ? xml_text(node) : NULL;
    if (text && is_raised)
        table_append_raised(out, text);
    else if (text)
        g_string_append(out, text);
    else if (xml_is(node, "footnoteReference") && xml_attribute(node, "id"))
        table_append_raised(out, xml_attribute(node, "id"));
    else if (is_among(node, "p br cr tab noBreakHyphen"))
        g_string_append(out, xml_is(node, "tab") ? " " : xml_is(node, "noBreakHyphen") ? "-" : "\n");
    is_raised |= text_is(xml_attribute(xml_child(xml_child(node, "rPr"), "vertAlign"), "val"), "superscript");
    for (const xmlNode *child = xml_child(node, NULL); child; child = xml_next(child, NULL))
        if (!is_unseen(child))
            append_text(out, child, is_raised);
}

/* Adds the elements with this name that are below `parent`, through any content controls around them. */
static GPtrArray *collect(const xmlNode *parent, const char *name, GPtrArray *found) {
    for (xmlNode *node = xml_child(parent, NULL); node; node = xml_next(node, NULL))
        if (xml_is(node, name) && !is_unseen(node))
            g_ptr_array_add(found, node);
        else if (!is_unseen(node))
            collect(node, name, found);
    return found;
}

static guint span_of(const xmlNode *properties, const char *name, guint least) {
    guint span = office_count(xml_child(properties, name), "val", least);
    return CLAMP(span, least, WIDEST_SPAN);
}

static void add_row(TableFile *file, Table *table, const xmlNode *node, guint row) {
    g_autoptr(GPtrArray) cells = collect(node, "tc", g_ptr_array_new());
    guint column = span_of(xml_child(node, "trPr"), "gridBefore", 0);
    for (guint i = 0; i < cells->len && !file->fault; i++) {
        const xmlNode *properties = xml_child(cells->pdata[i], "tcPr"), *merge = xml_child(properties, "vMerge");
        g_autoptr(GString) text = g_string_new(NULL);
        append_text(text, cells->pdata[i], FALSE);
        Cell cell = {text->str, row + 1, column + 1};
        if (merge && row > 0 && !text_is(xml_attribute(merge, "val"), "restart")) {
            cell = *table_cell(table, row - 1, column);
            cell.spanned = true;
        }
        guint span = span_of(properties, "gridSpan", 1);
        table_put(file, table, row, column, cell);
        table_merge(file, table, row, column, row, column + span - 1);
        column += span;
    }
}

static void add_table(TableFile *file, const xmlNode *node) {
    Table *table = table_file_add(file);
    table->place.sheet = text_intern("Table %u", file->tables->len);
    g_autoptr(GPtrArray) rows = collect(node, "tr", g_ptr_array_new());
    for (guint row = 0; row < rows->len; row++)
        add_row(file, table, rows->pdata[row], row);
}

static gboolean holds_table(const xmlNode *node) {
    g_autoptr(GPtrArray) inner = collect(node, "tbl", g_ptr_array_new());
    return inner->len > 0;
}

static void add_prose(TableFile *file, const xmlNode *node, Place place) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (xml_is(node, "footnote") && office_count(node, "id", 0) > 0 && !xml_attribute(node, "type"))
        table_append_raised(text, xml_attribute(node, "id"));
    append_text(text, node, FALSE);
    g_auto(GStrv) lines =
        g_strsplit(xml_is(node, "footnote") ? g_strdelimit(text->str, "\n", ' ') : text->str, "\n", -1);
    for (char **line = lines; *line; line++)
        table_file_add_prose_at(file, *line, place);
}

/* Empty paragraphs are not counted, since a reader cannot see them. */
static Place next_paragraph(const xmlNode *node, Place *paragraph) {
    g_autofree char *text = xml_text(node);
    paragraph->line += *text != '\0';
    return *paragraph;
}

/* A table or a paragraph around other tables only lays out the page. */
static void walk(TableFile *file, const xmlNode *parent, Place *paragraph) {
    for (const xmlNode *node = xml_child(parent, NULL); node && !file->fault; node = xml_next(node, NULL)) {
        if (is_unseen(node))
            continue;
        if (!is_among(node, "tbl p footnote") || holds_table(node))
            walk(file, node, paragraph);
        else if (xml_is(node, "tbl"))
            add_table(file, node);
        else
            add_prose(file, node, next_paragraph(node, paragraph));
    }
}

static void read_part(Office *office, const char *path, const char *name) {
    g_autoptr(xmlDoc) part = office_parse(office, path);
    walk(office->file, office_root(part), &(Place){.sheet = intern(name), .column = 1});
}

void docx_load(Office *office) {
    for (int i = 1; i <= MOST_HEADERS; i++)
        read_part(office, text_intern("word/header%d.xml", i), "Header");
    read_part(office, "word/document.xml", "Text");
    read_part(office, "word/footnotes.xml", "Footnotes");
    for (int i = 1; i <= MOST_HEADERS; i++)
        read_part(office, text_intern("word/footer%d.xml", i), "Footer");
}
