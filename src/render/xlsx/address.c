#include "render/xlsx/address.h"

#include "base/intern.h"

#include <string.h>

enum { LETTERS = 26, LONGEST_COLUMN_NAME = 3 };

CellAddress cell_at(const char *sheet, guint row, guint column) {
    return (CellAddress){intern(sheet), row, column};
}

/* A name of up to three letters could be taken for a column. */
static gboolean needs_quotes(const char *sheet) {
    for (const char *at = sheet; *at; at++)
        if (!g_ascii_isalpha(*at))
            return TRUE;
    return strlen(sheet) <= LONGEST_COLUMN_NAME;
}

static char *prepend_address(char *at, CellAddress cell, Anchor anchor) {
    for (guint row = cell.row + 1; row; row /= 10)
        *--at = (char)('0' + row % 10);
    if (anchor & ANCHOR_ROW)
        *--at = '$';
    for (guint column = cell.column + 1; column; column = (column - 1) / LETTERS)
        *--at = (char)('A' + (column - 1) % LETTERS);
    if (anchor & ANCHOR_COLUMN)
        *--at = '$';
    return at;
}

Reference reference_to(CellAddress cell, const char *from, Anchor anchor) {
    Reference reference;
    char *at = reference.text, address[32] = "";
    if (cell.sheet != from) {
        gboolean quoted = needs_quotes(cell.sheet);
        at = g_stpcpy(g_stpcpy(g_stpcpy(at, quoted ? "'" : ""), cell.sheet), quoted ? "'!" : "!");
    }
    g_stpcpy(at, prepend_address(&address[sizeof address - 1], cell, anchor));
    return reference;
}

void reference_append(GString *out, CellAddress cell, const char *from, Anchor anchor) {
    g_string_append(out, reference_to(cell, from, anchor).text);
}

void reference_append_span(GString *out, CellAddress first, CellAddress last, const char *from, Anchor anchor) {
    reference_append(out, first, from, anchor);
    reference_append(g_string_append_c(out, ':'), last, last.sheet, anchor);
}

Reference reference_span(CellAddress first, CellAddress last, const char *from) {
    Reference span = reference_to(first, from, ANCHOR_BOTH);
    g_strlcat(span.text, ":", sizeof span.text);
    g_strlcat(span.text, reference_to(last, last.sheet, ANCHOR_BOTH).text, sizeof span.text);
    return span;
}
