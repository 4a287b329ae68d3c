#include "ingest/usage/lines.h"

#include "base/limits.h"

#include <string.h>

enum { BLOCK_BYTES = 128 * 1024 };

struct RawLines {
    Source *source;
    Stream *stream;
    GString *buffer;
    gsize position;
    guint number;
};

RawLines *raw_lines_new(Input *input) {
    RawLines *lines = g_new(RawLines, 1);
    *lines = (RawLines){input_source(input), stream_new(input_source(input), STREAM_TEXT), g_string_new(NULL)};
    return lines;
}

void raw_lines_free(RawLines *lines) {
    stream_free(lines->stream);
    g_string_free(lines->buffer, TRUE);
    g_free(lines);
}

static gboolean read_more(RawLines *lines) {
    GString *buffer = g_string_erase(lines->buffer, 0, (gssize)lines->position);
    gsize held = buffer->len;
    lines->position = 0;
    if (held > LIMIT_LINE_BYTES) {
        source_fail(lines->source, "Line %u is longer than the limit of %lld MiB. Remove it.", lines->number + 1,
                    LIMIT_LINE_BYTES / MEBIBYTE);
        g_string_truncate(buffer, 0);
        return FALSE;
    }
    gsize got = stream_read(lines->stream, g_string_set_size(buffer, held + BLOCK_BYTES)->str + held, BLOCK_BYTES);
    g_string_truncate(buffer, held + got);
    return got > 0;
}

gboolean raw_lines_next(RawLines *lines, RawLine *line) {
    GString *buffer = lines->buffer;
    const char *end = NULL;
    while (!(end = memchr(buffer->str + lines->position, '\n', buffer->len - lines->position)) && read_more(lines))
        ;
    char *start = buffer->str + lines->position;
    gsize length = end ? (gsize)(end - start) : buffer->len - lines->position;
    if (!end && !length)
        return FALSE;
    lines->position += length + (end != NULL);
    length -= length && start[length - 1] == '\r';
    start[length] = '\0';
    *line = (RawLine){start, length, ++lines->number, !end};
    return TRUE;
}

void raw_split(char *text, gsize length, const char *separator, GPtrArray *cells) {
    gsize width = strlen(separator);
    guint count = 0;
    for (const char *end = text + length; text; count++) {
        if (count == cells->len)
            g_ptr_array_add(cells, NULL);
        cells->pdata[count] = text;
        text = width == 1 ? memchr(text, *separator, end - text) : strstr(text, separator);
        if (text) {
            *text = '\0';
            text += width;
        }
    }
    if (count < cells->len)
        g_ptr_array_set_size(cells, (int)count);
}

GArray *raw_column_ends(const char *text) {
    if (text[strspn(text, "- ")] || !strstr(text, "- -"))
        return NULL;
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (gsize at = 1; text[at - 1]; at++)
        if (text[at - 1] == '-' && text[at] != '-')
            g_array_append_val(ends, at);
    return ends;
}

void raw_split_fixed(char *text, gsize length, const GArray *ends, GPtrArray *cells) {
    g_ptr_array_set_size(cells, 0);
    for (gsize i = 0, from = 0; i < ends->len; i++) {
        gsize end = i + 1 < ends->len ? MIN(g_array_index(ends, gsize, i), length) : length;
        text[end] = '\0';
        char *cell = text + MIN(from, end);
        g_ptr_array_add(cells, g_strchomp(cell + strspn(cell, " ")));
        from = end + 1;
    }
}
