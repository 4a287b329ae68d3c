/* The tables of a saved web page. Nothing that the page refers to is fetched. */
#include "base/limits.h"
#include "base/text.h"
#include "base/xml.h"
#include "ingest/tables/formats/formats.h"

#include <libxml/HTMLparser.h>
#include <string.h>

static gboolean is_among(const xmlNode *node, const char *names) {
    return node->type == XML_ELEMENT_NODE && text_among((const char *)node->name, names);
}

static gboolean is_unseen(const xmlNode *node) {
    return is_among(node, "script style head template noscript nav svg del s strike");
}

static gboolean is_block(const xmlNode *node) {
    return is_among(node, "p div br li ul ol h1 h2 h3 h4 h5 h6 table tr td th caption section footer dt dd");
}

static void append_text(GString *out, const xmlNode *node, gboolean raised) {
    if (node->type == XML_TEXT_NODE && raised)
        table_append_raised(out, (const char *)node->content);
    else if (node->type == XML_TEXT_NODE)
        g_string_append(out, (const char *)node->content);
    if (node->type != XML_ELEMENT_NODE || is_unseen(node))
        return;
    g_string_append(out, is_block(node) ? " " : "");
    for (const xmlNode *child = node->children; child; child = child->next)
        append_text(out, child, raised || xml_is(node, "sup"));
    g_string_append(out, is_block(node) ? " " : "");
}

static guint span(const xmlNode *cell, const char *name) {
    const char *text = xml_attribute(cell, name);
    guint64 count = text ? g_ascii_strtoull(text, NULL, 10) : 1;
    return CLAMP(count, 1, LIMIT_TABLE_COLUMNS / 10);
}

static void put_cell(TableFile *file, Table *table, guint row, guint column, const xmlNode *node) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_text(text, node, FALSE);
    table_put(file, table, row, column, (Cell){.text = text->str, .line = xml_place(node, file->file).line});
}

static void add_row(TableFile *file, Table *table, const xmlNode *node, guint row) {
    guint column = 0;
    for (const xmlNode *child = xml_child(node, NULL); child && !file->fault; child = xml_next(child, NULL)) {
        if (!is_among(child, "td th"))
            continue;
        while (table_cell(table, row, column)->spanned)
            column++;
        put_cell(file, table, row, column, child);
        table_merge(file, table, row, column, row + span(child, "rowspan") - 1, column + span(child, "colspan") - 1);
        column += span(child, "colspan");
    }
}

static void add_rows(TableFile *file, Table *table, const xmlNode *node, guint *row) {
    for (const xmlNode *child = xml_child(node, NULL); child; child = xml_next(child, NULL)) {
        if (xml_is(child, "tr"))
            add_row(file, table, child, (*row)++);
        else
            add_rows(file, table, child, row);
    }
}

/* A table around other tables only lays out the page. */
static gboolean holds_table(const xmlNode *node) {
    for (const xmlNode *child = xml_child(node, NULL); child; child = xml_next(child, NULL))
        if (xml_is(child, "table") || holds_table(child))
            return TRUE;
    return FALSE;
}

typedef struct {
    TableFile *file;
    GString *prose;     /* the line that is being gathered */
    guint line;         /* of the file, on which that starts */
    Table *definitions; /* the page's labels and values, as <dl> gives them; or NULL */
} Page;

/* libxml2 gives a text the line on which it ends. */
static void add_prose(Page *page, const xmlNode *node) {
    gsize start = page->prose->len;
    append_text(page->prose, node, FALSE);
    const char *text = page->prose->str + start + strspn(page->prose->str + start, " \t\r\n");
    if (page->line || !*text)
        return;
    page->line = xml_place(node, NULL).line;
    for (; node->type == XML_TEXT_NODE && *text && page->line > 1; text++)
        page->line -= *text == '\n';
}

static void end_prose(Page *page) {
    table_file_add_prose_at(page->file, page->prose->str, (Place){.line = page->line});
    g_string_truncate(page->prose, 0);
    page->line = 0;
}

/* Vendors give each figure of a product a list of its own, so all of a page's make one table. */
static void add_definition(Page *page, const xmlNode *label) {
    page->definitions = page->definitions ? page->definitions : table_file_add(page->file);
    guint row = page->definitions->rows->len;
    put_cell(page->file, page->definitions, row, 0, label);
    put_cell(page->file, page->definitions, row, 1, xml_next(label, NULL));
}

static void walk(Page *page, const xmlNode *parent) {
    guint item = 0;
    for (const xmlNode *node = parent->children; node && !page->file->fault; node = node->next) {
        if (is_block(node))
            end_prose(page);
        if (xml_is(node, "table") && !holds_table(node)) {
            if (xml_child(node, "caption"))
                add_prose(page, xml_child(node, "caption"));
            end_prose(page);
            guint row = 0;
            add_rows(page->file, table_file_add(page->file), node, &row);
        } else if (xml_is(node, "dt") && xml_is(xml_next(node, NULL), "dd") && !holds_table(xml_next(node, NULL))) {
            add_definition(page, node);
            node = xml_next(node, NULL);
        } else if (node->type == XML_TEXT_NODE || xml_is(node, "sup")) {
            add_prose(page, node);
        } else if (xml_is(node, "li") && xml_is(parent, "ol")) {
            g_string_printf(page->prose, "%u. ", ++item);
            add_prose(page, node);
        } else if (node->type == XML_ELEMENT_NODE && !is_unseen(node)) {
            walk(page, node);
        }
        if (is_block(node))
            end_prose(page);
    }
}

void html_load(TableFile *file, const char *text) {
    if (!strcasestr(text, "<table") && !strcasestr(text, "</dd>") &&
        g_ascii_strncasecmp(text, "<html", strlen("<html")) != 0)
        return;
    if (xml_is_too_large(text, strlen(text))) {
        table_file_fail(file, (Place){0}, "This page has more tags than the limit allows. Save its table as CSV.");
        return;
    }
    xmlInitParser();
    int options =
        HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    g_autoptr(xmlDoc) document = htmlReadMemory(text, (int)strlen(text), NULL, "UTF-8", options);
    g_autoptr(GString) prose = g_string_new(NULL);
    Page page = {file, prose};
    if (document)
        walk(&page, (const xmlNode *)document);
    end_prose(&page);
}
