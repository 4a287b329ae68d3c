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

void reference_append(GString *out, CellAddress cell, const char *from, Anchor anchor) {
    if (cell.sheet != from) {
        gboolean quoted = needs_quotes(cell.sheet);
        g_string_append(out, quoted ? "'" : "");
        g_string_append(out, cell.sheet);
        g_string_append(out, quoted ? "'!" : "!");
    }
    char address[32] = "";
    g_string_append(out, prepend_address(&address[sizeof address - 1], cell, anchor));
}

void reference_append_span(GString *out, CellAddress first, CellAddress last, const char *from, Anchor anchor) {
    reference_append(out, first, from, anchor);
    reference_append(g_string_append_c(out, ':'), last, last.sheet, anchor);
}

static Reference reference_take(GString *text) {
    Reference reference;
    g_strlcpy(reference.text, text->str, sizeof reference.text);
    g_string_free(text, TRUE);
    return reference;
}

Reference reference_to(CellAddress cell, const char *from, Anchor anchor) {
    GString *text = g_string_new(NULL);
    reference_append(text, cell, from, anchor);
    return reference_take(text);
}

Reference reference_span(CellAddress first, CellAddress last, const char *from) {
    GString *text = g_string_new(NULL);
    reference_append_span(text, first, last, from, ANCHOR_BOTH);
    return reference_take(text);
}
