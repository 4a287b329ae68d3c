#include "ingest/tables/specs/title.h"

#define LINES_OF_TITLE 5
#define MOST_TITLE_WORDS 10

static const char *in_largest_type(const GArray *words) {
    const PlacedWord *all = &g_array_index(words, PlacedWord, 0), *first = all, *end = all;
    for (; end < all + words->len && end->page == all->page; end++)
        if (end->bottom - end->top > 1.05 * (first->bottom - first->top))
            first = end;
    g_autoptr(GString) title = g_string_new(NULL);
    for (const PlacedWord *word = first; word < end; word++) {
        if (word->bottom - word->top < 0.9 * (first->bottom - first->top) && g_ascii_isalnum(*word->text))
            break;
        if (word - first == MOST_TITLE_WORDS)
            return "";
        g_string_append_printf(title, "%s%s", title->len ? " " : "", word->text);
    }
    return intern(title->str);
}

GPtrArray *title_lines(const TableFile *file, const Table *table) {
    GPtrArray *lines = g_ptr_array_new();
    if (table->place.page && file->words->len)
        g_ptr_array_add(lines, (char *)in_largest_type(file->words));
    for (guint i = 0; i < MIN(table->prose_before, LINES_OF_TITLE); i++)
        g_ptr_array_add(lines, (char *)intern(file->prose->pdata[i]));
    return lines;
}
