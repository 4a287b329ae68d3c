#include "base/cells.h"

#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

Cells *cells_new(void) {
    Cells *cells = g_new(Cells, 1);
    *cells = (Cells){g_string_new(NULL), g_ptr_array_new()};
    return cells;
}

void cells_free(Cells *cells) {
    g_string_free(cells->store, TRUE);
    g_ptr_array_unref(cells->items);
    g_free(cells);
}

char cells_separator(const char *text) {
    char best = ',';
    guint most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        guint count = 0;
        for (const char *at = text; *at && *at != '\n' && *at != '\r'; at++)
            count += *at == *separator;
        if (count > most) {
            most = count;
            best = *separator;
        }
    }
    return best;
}

/* Copies what is within quotation marks, from just past the first. Returns what follows the second. */
static const char *copy_quoted(Cells *cells, const char *from, char **out) {
    char *to = *out;
    for (; *from && (from[0] != '"' || from[1] == '"'); from++) {
        from += *from == '"';
        cells->breaks += *from == '\n' || (*from == '\r' && from[1] != '\n');
        if (to > *out || !g_ascii_isspace(*from))
            *to++ = *from;
    }
    *out = to;
    cells->unclosed = !*from;
    return from + !cells->unclosed;
}

static inline gboolean ends_cell(char byte, char separator) {
    return byte == separator || ((guchar)byte <= '\r' && (byte == '\n' || byte == '\r' || byte == '\0'));
}

/* Copies eight bytes at a time, and returns how many came before the first separator or control character. */
static inline gsize copy_plain(char *to, const char *from, const char *end, char separator) {
    const guint64 ones = 0x0101010101010101U;
    gsize count = 0;
    for (guint64 word = 0; end - from >= (gssize)(count + sizeof word); count += sizeof word) {
        memcpy(&word, from + count, sizeof word);
        memcpy(to + count, &word, sizeof word);
        word = GUINT64_FROM_LE(word);
        guint64 others = word ^ ones * (guchar)separator;
        guint64 found = (((others - ones) & ~others) | ((word - ones * ('\r' + 1)) & ~word)) & ones << 7;
        if (found)
            return count + (gsize)__builtin_ctzll(found) / 8;
    }
    return count;
}

const char *cells_parse(Cells *cells, const char *text, gsize length, char separator) {
    char *store = g_string_set_size(cells->store, length)->str;
    GPtrArray *items = cells->items;
    guint count = 0;
    cells->breaks = 0;
    cells->unclosed = FALSE;
    for (const char *from = text;; from++) {
        while ((*from == ' ' || *from == '\t') && *from != separator)
            from++;
        char *cell = store + (from - text), *to = cell;
        from += from[0] == '=' && from[1] == '"';
        if (*from == '"')
            from = copy_quoted(cells, from + 1, &to);
        gsize plain = copy_plain(to, from, text + length, separator);
        to += plain;
        from += plain;
        for (char byte; !ends_cell(byte = *from, separator); from++)
            *to++ = byte;
        while (to > cell && (guchar)to[-1] <= ' ' && g_ascii_isspace(to[-1]))
            to--;
        *to = '\0';
        if (count == items->len)
            g_ptr_array_add(items, NULL);
        items->pdata[count++] = cell;
        if (*from != separator || !*from) {
            g_ptr_array_set_size(items, (int)count);
            return from;
        }
    }
}

static void split_words(Cells *cells, const char *line) {
    g_string_assign(cells->store, line);
    g_ptr_array_set_size(cells->items, 0);
    char *rest = NULL;
    for (char *word = strtok_r(cells->store->str, " \t,", &rest); word; word = strtok_r(NULL, " \t,", &rest))
        g_ptr_array_add(cells->items, word);
}

guint cells_split(Cells *cells, const char *line, char separator) {
    g_auto(GStrv) pieces = strstr(line, NO_BREAK_SPACE) ? g_strsplit(line, NO_BREAK_SPACE, -1) : NULL;
    g_autofree char *plain = pieces ? g_strjoinv(" ", pieces) : NULL;
    line = plain ? plain : line;
    if (separator == ' ')
        split_words(cells, line);
    else
        cells_parse(cells, line, strlen(line), separator);
    guint count = cells->items->len;
    while (cells->items->len && !*cells_at(cells, cells->items->len - 1))
        g_ptr_array_set_size(cells->items, (int)cells->items->len - 1);
    return count;
}
