/* Sphinx's "list-table", in which AMD and AWS keep their hardware's figures: a star for each row and a dash for each
 * cell. */
#include "ingest/tables/formats/formats.h"

#include <string.h>

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static gboolean starts_with_mark(const char *text, char mark) {
    return *text == mark && (!text[1] || text[1] == ' ');
}

gboolean list_table_load(TableFile *file, const char *line, const char **at, guint *number) {
    const char *start = past_spaces(line);
    if (!g_str_has_prefix(start, ".. list-table::") && !(g_str_has_prefix(start + strspn(start, "`:"), "{list-table}")))
        return FALSE;
    const char *title = strstr(start, "list-table") + strlen("list-table");
    table_file_add_prose(file, title + strspn(title, "}:"));
    Table *table = table_file_add(file);
    guint rows = 0, columns = 0;
    for (const char *next = *at; *next && !file->fault; *at = next, ++*number) {
        g_autofree char *own = formats_next_line(&next);
        const char *text = past_spaces(g_strchomp(own));
        gboolean starts_row = starts_with_mark(text, '*');
        if (!*text || (!rows && *text == ':' && text[1] != ':'))
            continue;
        if (!starts_row && (!rows || text - own <= start - line))
            break;
        rows += starts_row;
        columns = starts_row ? 0 : columns;
        text = starts_row ? past_spaces(text + 1) : text;
        gboolean starts_cell = starts_with_mark(text, '-');
        columns += starts_cell;
        if (!columns)
            continue;
        Cell cell = starts_cell ? (Cell){"", *number + 1, text - own + 3} : *table_cell(table, rows - 1, columns - 1);
        g_autoptr(GString) unbolded = g_string_new(text + starts_cell);
        g_string_replace(unbolded, "**", "", 0);
        g_autofree char *joined = g_strjoin(" ", cell.text, unbolded->str, NULL);
        cell.text = joined;
        table_put(file, table, rows - 1, columns - 1, cell);
    }
    return TRUE;
}
