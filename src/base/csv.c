#include "base/csv.h"

#include "base/limits.h"

#include <string.h>

enum { BLOCK_BYTES = 128 * 1024 };

struct Csv {
    CsvRead read;
    void *source;
    GDestroyNotify free_source;
    char separator;
    GString *buffer;
    gsize position; /* of the next row */
    guint line;
    gboolean ended;
    Cells *cells;
};

Csv *csv_new(CsvRead read, void *source, GDestroyNotify free_source, char separator) {
    Csv *csv = g_new(Csv, 1);
    *csv = (Csv){read, source, free_source, separator, g_string_new(NULL), .line = 1, .cells = cells_new()};
    return csv;
}

static gsize read_text(void *source, char *buffer, gsize room) {
    const char **text = source;
    gsize length = strnlen(*text, room);
    memcpy(buffer, *text, length);
    *text += length;
    return length;
}

Csv *csv_new_for_text(const char *text, char separator) {
    return csv_new(read_text, g_memdup2(&text, sizeof text), g_free, separator);
}

void csv_free(Csv *csv) {
    if (csv->free_source)
        csv->free_source(csv->source);
    g_string_free(csv->buffer, TRUE);
    cells_free(csv->cells);
    g_free(csv);
}

static gsize drop_nuls(char *text, gsize length) {
    char *to = memchr(text, '\0', length);
    if (!to)
        return length;
    for (const char *from = to; from < text + length; from++)
        if (*from)
            *to++ = *from;
    return to - text;
}

/* At least doubles what is held, so that a long row is parsed only a few times. */
static void read_more(Csv *csv) {
    GString *buffer = g_string_erase(csv->buffer, 0, (gssize)csv->position);
    csv->position = 0;
    for (gsize wanted = 2 * buffer->len + BLOCK_BYTES / 2; !csv->ended && buffer->len < wanted;) {
        gsize held = buffer->len;
        gsize got = csv->read(csv->source, g_string_set_size(buffer, held + BLOCK_BYTES)->str + held, BLOCK_BYTES);
        csv->ended = got == 0;
        g_string_truncate(buffer, held + drop_nuls(buffer->str + held, got));
    }
    if (!csv->separator)
        csv->separator = cells_separator(buffer->str + strspn(buffer->str, "\r\n"));
}

gboolean csv_next(Csv *csv, CsvRow *row) {
    for (;; read_more(csv)) {
        const char *start = csv->buffer->str + csv->position;
        gsize held = csv->buffer->len - csv->position;
        if (held == 0 && csv->ended)
            return FALSE;
        const char *end = cells_parse(csv->cells, start, held, csv->separator);
        gboolean is_too_long = end - start > LIMIT_LINE_BYTES;
        gboolean may_go_on = !end[0] || (end[0] == '\r' && !end[1]);
        if (may_go_on && !csv->ended && !is_too_long)
            continue;
        *row = (CsvRow){csv->cells, start, csv->line, !*end};
        if (csv->cells->unclosed)
            row->fault = "A quotation mark opens here and is never closed. Close it or remove it.";
        else if (is_too_long)
            row->fault = "This row is longer than the limit of 4 MiB. Remove it or split it.";
        csv->line += csv->cells->breaks + 1;
        csv->position += row->fault ? held : (gsize)(end - start) + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        csv->ended |= row->fault != NULL;
        return TRUE;
    }
}
