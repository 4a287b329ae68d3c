/* CSV and its relatives. A quote counts only at the start of a field, so that 19" rack is plain text. */
#include "ingest/tables/formats/formats.h"

#include <string.h>

typedef struct {
    const char *at;
    char separator;
    guint line;
    guint column;
    gboolean unclosed;
} Cursor;

static gboolean ends_field(const Cursor *cursor, char character) {
    return !character || character == cursor->separator || character == '\n' || character == '\r';
}

static char advance(Cursor *cursor) {
    char character = *cursor->at++;
    if (character == '\n' || (character == '\r' && *cursor->at != '\n')) {
        cursor->line++;
        cursor->column = 1;
    } else if ((character & 0xc0) != 0x80) {
        cursor->column++;
    }
    return character;
}

/* Returns whether another field follows in the same row. */
static gboolean read_field(Cursor *cursor, GString *field) {
    g_string_truncate(field, 0);
    while (*cursor->at == ' ')
        advance(cursor);
    if (cursor->at[0] == '=' && cursor->at[1] == '"')
        advance(cursor);
    if (*cursor->at == '"') {
        advance(cursor);
        while (*cursor->at && (cursor->at[0] != '"' || cursor->at[1] == '"')) {
            if (*cursor->at == '"')
                advance(cursor);
            g_string_append_c(field, advance(cursor));
        }
        cursor->unclosed = !*cursor->at;
        if (*cursor->at)
            advance(cursor);
    }
    while (!ends_field(cursor, *cursor->at))
        g_string_append_c(field, advance(cursor));
    if (!*cursor->at)
        return FALSE;
    char end = advance(cursor);
    if (end == '\r' && *cursor->at == '\n')
        advance(cursor);
    return end == cursor->separator;
}

void delimited_load(TableFile *file, const char *text, char separator) {
    Table *table = table_file_add(file);
    Cursor cursor = {text, separator, 1, 1, FALSE};
    g_autoptr(GString) field = g_string_new(NULL);
    for (guint row = 0; *cursor.at && !file->fault; row++) {
        gboolean more = TRUE;
        for (guint column = 0; more && !file->fault; column++) {
            Cell cell = {.line = cursor.line, .column = cursor.column};
            more = read_field(&cursor, field);
            cell.text = field->str;
            if (cursor.unclosed)
                table_file_fail(file, table_place(table, &cell),
                                "A quotation mark opens here and is never closed. Close it or remove it.");
            else if (field->len || column < 256)
                table_put(file, table, row, column, cell);
        }
    }
}

GPtrArray *delimited_split(const char *line, char separator) {
    GPtrArray *fields = g_ptr_array_new_with_free_func(g_free);
    Cursor cursor = {line, separator, 1, 1, FALSE};
    g_autoptr(GString) field = g_string_new(NULL);
    for (gboolean more = TRUE; more;) {
        more = read_field(&cursor, field);
        g_ptr_array_add(fields, g_strchomp(g_strdup(field->str)));
    }
    return fields;
}

char *formats_next_line(const char **at) {
    if (!**at)
        return NULL;
    gsize length = strcspn(*at, "\r\n");
    char *line = g_strndup(*at, length);
    *at += length;
    *at += g_str_has_prefix(*at, "\r\n") ? 2 : **at != '\0';
    return line;
}
