/* Text with placeholders and styles. What lacks a figure is left out, as far as the nearest <s> around it. */
#include "document/template/writer.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    Prose *spans;
    Span style;
    gboolean lacking;
} Passing;

static void add_piece(Writer *writer, const Node *node, void *data) {
    Passing *outer = data;
    if (outer->lacking)
        return;
    if (!node->name || node_is(node, "br")) {
        Span span = outer->style;
        span.text = node->name ? "\n" : expression_evaluate(node->text, &writer->scope).value.text;
        outer->lacking = !span.text;
        prose_add(outer->spans, span);
        return;
    }
    Passing inner = *outer;
    inner.style.bold |= node_is(node, "b");
    inner.style.italic |= node_is(node, "i");
    if (node_word(node, "tone"))
        inner.style.tone = node_choice(node, "tone");
    guint length = outer->spans->len;
    writer_walk(writer, node, add_piece, &inner);
    if (inner.lacking)
        g_array_set_size(outer->spans, length);
    outer->lacking = inner.lacking && !node_is(node, "s");
}

static void trim_end(Prose *prose, const char *blanks) {
    while (prose->len) {
        Span *last = &g_array_index(prose, Span, prose->len - 1);
        gsize length = strlen(last->text);
        while (length && strchr(blanks, last->text[length - 1]))
            length--;
        if (length) {
            last->text = last->text[length] ? text_intern("%.*s", (int)length, last->text) : last->text;
            return;
        }
        g_array_set_size(prose, prose->len - 1);
    }
}

/* The template's indentation leaves spaces at the joins: none stays at an end, by another, or before a stop. */
static void append_tidily(Prose *prose, Span span) {
    const char *start = span.text + strspn(span.text, " ");
    if (*start == '\n' || (*start && strchr(".,;:)", *start) && (!start[1] || start[1] == ' '))) {
        trim_end(prose, " ");
        span.text = start;
    }
    Span *last = prose->len ? &g_array_index(prose, Span, prose->len - 1) : NULL;
    if (!last)
        span.text += strspn(span.text, " \n");
    else if (strchr(" \n", last->text[strlen(last->text) - 1]))
        span.text = start;
    prose_add(prose, span);
}

gboolean write_prose(Writer *writer, const Node *node, Prose *prose) {
    g_autoptr(GArray) spans = prose_new();
    g_autoptr(GArray) tidy = prose_new();
    Passing passing = {spans};
    writer_walk(writer, node, add_piece, &passing);
    for (guint i = 0; !passing.lacking && i < spans->len; i++)
        append_tidily(tidy, g_array_index(spans, Span, i));
    trim_end(tidy, " \n");
    g_array_append_vals(prose, tidy->data, tidy->len);
    return tidy->len > 0;
}

const char *write_plain(Writer *writer, const Node *node) {
    g_autoptr(GArray) prose = prose_new();
    g_autofree char *text = write_prose(writer, node, prose) ? prose_text(prose) : NULL;
    return intern(text);
}
