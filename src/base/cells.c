/* Splits one line of a streamed table into cells. */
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

char cells_separator(const char *line) {
    char best = ',';
    guint most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        guint count = 0;
        for (const char *at = line; (at = strchr(at, *separator)); at++)
            count++;
        if (count > most) {
            most = count;
            best = *separator;
        }
    }
    return best;
}

static void split_words(Cells *cells) {
    char *rest = NULL;
    for (char *word = strtok_r(cells->store->str, " \t,", &rest); word; word = strtok_r(NULL, " \t,", &rest))
        g_ptr_array_add(cells->items, word);
}

static void split_separated(Cells *cells, char separator) {
    char *from = cells->store->str;
    for (gboolean more = TRUE; more; from++) {
        from += strspn(from, " ");
        char *cell = from;
        char *to = from;
        gboolean quoted = *from == '"';
        for (from += quoted; *from && (quoted || *from != separator); from++) {
            if (quoted && *from == '"' && from[1] != '"') {
                quoted = FALSE;
                continue;
            }
            from += quoted && *from == '"';
            *to++ = *from;
        }
        more = *from != '\0';
        *to = '\0';
        g_ptr_array_add(cells->items, g_strstrip(cell));
    }
}

guint cells_split(Cells *cells, const char *line, char separator) {
    g_string_assign(cells->store, line);
    g_ptr_array_set_size(cells->items, 0);
    char *to = strstr(cells->store->str, NO_BREAK_SPACE);
    for (const char *from = to; from && (*to = *from); from++, to++) {
        if (strncmp(from, NO_BREAK_SPACE, 2) == 0) {
            *to = ' ';
            from++;
        }
    }
    if (separator == ' ')
        split_words(cells);
    else
        split_separated(cells, separator);
    guint count = cells->items->len;
    while (cells->items->len && !*cells_at(cells, cells->items->len - 1))
        g_ptr_array_set_size(cells->items, (int)cells->items->len - 1);
    return count;
}

const char *cells_at(const Cells *cells, guint index) {
    return index < cells->items->len ? cells->items->pdata[index] : "";
}
