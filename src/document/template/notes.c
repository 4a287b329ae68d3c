/* Authors' notes: their own paragraphs for a section, in which only {a.figure.id} is not printed as typed. */
#include "document/template/writer.h"

#include "base/text.h"

#include <string.h>

#define ID_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

/* The closing brace, if `text` starts with what has the shape of {figure.id} or {figure.id|format}. */
static const char *end_of_quotation(const char *text) {
    if (*text != '{' || !g_ascii_isalpha(text[1]))
        return NULL;
    gsize length = strspn(text + 1, ID_BYTES);
    const char *end = text + 1 + length;
    end += *end == '|' ? strspn(end, "|" ID_BYTES) : 0;
    return *end == '}' && memchr(text, '.', length) ? end : NULL;
}

static const char *quote(Writer *writer, const Entity *note, const char *quotation) {
    const Ledger *ledger = writer->scope.index->ledger;
    g_auto(GStrv) parts = g_strsplit(quotation, "|", -1);
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    for (char **format = parts + 1; *format; format++) {
        g_ptr_array_add(formats, *format);
        if (!text_among(*format, FORMAT_NAMES))
            problems_add(writer->problems, note->place, "This note asks for the format '%s', and there is none. %s",
                         *format, wording_suggest(*format, FORMAT_NAMES));
    }
    const Figure *figure = ledger_figure(ledger, parts[0]);
    const char *text = wording_of(item_figure(figure), FORMAT_FULL, formats);
    if (text)
        return text;
    g_autofree char *hint = figure ? NULL : ledger_suggest(ledger, parts[0]);
    problems_add(writer->problems, note->place, "This note quotes '%s', which %s. %s", parts[0],
                 figure ? "has no value with these inputs" : "is not a figure",
                 hint && *hint ? hint : "Reword the note, or quote another figure.");
    return "";
}

static void write_note_paragraph(Writer *writer, const Entity *note, const char *text) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const char *end = end_of_quotation(at);
        if (end) {
            g_autofree char *quotation = g_strndup(at + 1, end - at - 1);
            g_string_append(words, quote(writer, note, quotation));
            at = end;
        } else {
            g_string_append_c(words, *at);
        }
    }
    if (*g_strstrip(words->str))
        prose_add(document_add(writer->document, BLOCK_PARAGRAPH)->text, (Span){words->str});
}

static Item all_notes(Writer *writer) {
    return index_all(writer->scope.index, intern("note"), NULL);
}

static const char *section_of(const Entity *note) {
    const char *section = entity_text(note, "section");
    return section ? section : "summary";
}

void write_notes(Writer *writer, const char *id) {
    if (!text_among(id, writer->sections->str))
        g_string_append_printf(writer->sections, "%s ", id);
    Item notes = all_notes(writer);
    for (guint i = 0; i < list_length(notes); i++) {
        const Entity *note = list_at(notes, i).entity;
        if (!text_is(section_of(note), id) || !g_hash_table_add(writer->placed, (void *)note))
            continue;
        const char *text = entity_text(note, "text");
        g_auto(GStrv) paragraphs = g_strsplit(text ? text : "", "\n", -1);
        for (char **paragraph = paragraphs; *paragraph; paragraph++)
            write_note_paragraph(writer, note, *paragraph);
    }
}

void check_notes_placed(Writer *writer) {
    Item notes = all_notes(writer);
    for (guint i = 0; i < list_length(notes); i++) {
        const Entity *note = list_at(notes, i).entity;
        if (!g_hash_table_contains(writer->placed, note))
            problems_add(writer->problems, note->place,
                         "This note is for the section '%s', and the document has none. %s", section_of(note),
                         wording_suggest(section_of(note), writer->sections->str));
    }
}
