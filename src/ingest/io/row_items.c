#include "ingest/io/row_items.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "ingest/io/console.h"

#include <string.h>

enum { MOST_HEADER_BYTES = 64 * 1024, MOST_HEADER_LINES = 3, PROBE_LINES = 200 };

typedef struct {
    const RowLayout *layout;
    Reading *reading;
    void *data;
    Cells *cells;
    GPtrArray *keys; /* GString *; empty outside a table */
    char separator;
    DecimalMark mark;
    guint header_lines; /* 0 once the rows have begun */
    guint rows;
    guint left_out;
    Place first_left_out;
} Table;

gboolean row_items_have(const char *keys, const char *wanted) {
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);
    for (char **word = words; *word; word++)
        if (!text_among(*word, keys + 1))
            return FALSE;
    return TRUE;
}

static void append_key(GString *key, const char *heading) {
    gboolean parted = TRUE;
    for (const char *at = heading; *at; parted = !g_ascii_isalnum(*at++)) {
        if (!g_ascii_isalnum(*at))
            continue;
        if (parted && key->len && key->str[key->len - 1] != ' ')
            g_string_append_c(key, '_');
        g_string_append_c(key, g_ascii_tolower(*at));
    }
}

/* With a box's lines as bars, and without what a logger put ahead of the first. */
static char *plain_line(const char *text) {
    GString *plain = g_string_new(text);
    if (strstr(text, "\xE2\x94")) {
        g_string_replace(plain, "┃", "|", 0);
        g_string_replace(plain, "│", "|", 0);
    }
    g_strchomp(plain->str);
    const char *bar = strchr(plain->str, '|');
    if (bar && bar - plain->str > 1 && g_str_has_suffix(bar + 1, "|") && memchr(plain->str, ':', bar - plain->str) &&
        cells_separator(bar) == '|')
        memmove(plain->str, bar, strlen(bar) + 1);
    return g_string_free(plain, FALSE);
}

/* Splits the line into `cells`, and returns its separator if it is a header, else 0. */
static char split_header(const RowLayout *layout, Cells *cells, const char *line) {
    if (g_ascii_isdigit(*line) || !strpbrk(line, ",;\t|") || strnlen(line, MOST_HEADER_BYTES) == MOST_HEADER_BYTES)
        return '\0';
    char separator = cells_separator(line);
    if (cells_split(cells, line, separator) > LIMIT_TABLE_COLUMNS)
        return '\0';
    g_autoptr(GString) keys = g_string_new(" ");
    for (guint i = 0; i < cells->items->len; i++) {
        append_key(keys, cells_at(cells, i));
        g_string_append(keys, keys->str[keys->len - 1] == ' ' ? "" : " ");
    }
    return layout->is_header(keys->str) ? separator : '\0';
}

gboolean row_items_probe(const char *text, const RowLayout *layout) {
    g_autoptr(Cells) cells = cells_new();
    for (int tried = 0; *text && tried < PROBE_LINES; text += strspn(text, "\r\n")) {
        g_autofree char *line = g_strndup(text, strcspn(text, "\r\n"));
        g_autofree char *plain = plain_line(line);
        if (split_header(layout, cells, plain))
            return TRUE;
        tried++;
        text += strlen(line);
    }
    return FALSE;
}

static void free_key(void *key) {
    g_string_free(key, TRUE);
}

static void add_headings(Table *table, guint count) {
    gboolean spans = table->layout->is_stacked && table->separator == '|';
    const char *heading = "";
    for (guint i = 0; i < MIN(count, LIMIT_TABLE_COLUMNS); i++) {
        if (i == table->keys->len)
            g_ptr_array_add(table->keys, g_string_new(NULL));
        heading = spans && !*cells_at(table->cells, i) ? heading : cells_at(table->cells, i);
        append_key(table->keys->pdata[i], heading);
    }
    table->header_lines++;
}

static json_object *cell_value(const Table *table, const char *cell) {
    TypedNumber number;
    gboolean is_local = strpbrk(cell, ", ") || table->mark == DECIMAL_COMMA;
    if (is_local && g_ascii_isdigit(*cell) && number_parse(cell, table->mark, &number) != NUMBER_INVALID &&
        !g_ascii_isalpha(cell[strlen(cell) - 1]) && !strstr(cell, ", "))
        return json_object_new_double(number.value);
    return json_object_new_string(cell);
}

static void visit_row(Table *table, Place place) {
    for (guint i = 0; i < table->keys->len && table->mark == DECIMAL_UNKNOWN; i++)
        if (!cells_at(table->cells, i)[strspn(cells_at(table->cells, i), "0123456789,")])
            table->mark = number_clue(cells_at(table->cells, i));
    JsonItem row = {json_object_new_object(), place, TRUE};
    for (guint i = 0; i < table->keys->len; i++) {
        const char *key = ((GString *)table->keys->pdata[i])->str;
        if (*key && !json_object_object_get_ex(row.object, key, NULL))
            json_object_object_add(row.object, key, cell_value(table, cells_at(table->cells, i)));
    }
    json_object_object_add(row.object, "_row", json_object_new_int64(table->rows++));
    table->layout->visit_row(row, table->data);
    json_object_put(row.object);
}

static gboolean has_number(const Cells *cells) {
    for (guint i = 0; i < cells->items->len; i++)
        if (g_ascii_isdigit(*cells_at(cells, i)))
            return TRUE;
    return FALSE;
}

gboolean row_items_is_summary(const Cells *cells) {
    static const char *const words[] = {"total", "sum", "average", "avg", "mean", "max", "min"};
    const char *first = cells_at(cells, *cells_at(cells, 0) ? 0 : 1);
    for (size_t i = 0; i < G_N_ELEMENTS(words) && g_ascii_isalpha(*first); i++)
        if (g_ascii_strcasecmp(first, words[i]) == 0)
            return TRUE;
    return FALSE;
}

/* How many cells a row needs: a header may end with empty ones. */
static guint named_width(const Table *table) {
    guint width = table->keys->len;
    while (width && !((GString *)table->keys->pdata[width - 1])->len)
        width--;
    return width;
}

/* FALSE for a line that is no part of a table. */
static gboolean read_line(Table *table, const char *text, Place place) {
    char separator = split_header(table->layout, table->cells, text);
    gboolean in_header = table->layout->is_stacked && table->header_lines && table->header_lines < MOST_HEADER_LINES;
    if (separator && !in_header) {
        g_ptr_array_set_size(table->keys, 0);
        table->separator = separator;
        table->header_lines = table->rows = 0;
        add_headings(table, cells_split(table->cells, text, separator));
        return TRUE;
    }
    guint count = table->keys->len ? cells_split(table->cells, text, table->separator) : 0;
    if (count * 2 <= named_width(table) || count < 2) {
        if (table->separator == '|' && table->rows && !text[strspn(text, " =")])
            g_ptr_array_set_size(table->keys, 0);
        return FALSE;
    }
    if (table->rows && row_items_is_summary(table->cells))
        return TRUE;
    gboolean is_rule = !text[strspn(text, " |-=:+")];
    if (!has_number(table->cells)) {
        if (in_header && !is_rule && table->cells->items->len)
            add_headings(table, count);
        else if (table->separator == '|' && table->rows && !is_rule)
            g_ptr_array_set_size(table->keys, 0);
        table->header_lines = is_rule ? 0 : table->header_lines;
    } else if (count >= named_width(table) && table->cells->items->len <= table->keys->len) {
        table->header_lines = 0;
        visit_row(table, place);
    } else if (!table->left_out++) {
        table->first_left_out = place;
    }
    return TRUE;
}

void row_items_each(Input *input, Reading *reading, const RowLayout *layout, void *data) {
    g_autoptr(Console) console = console_new(input, NULL);
    g_autoptr(Cells) cells = cells_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(free_key);
    Table table = {layout, reading, data, cells, keys};
    Line line;
    while (console_next(console, &line)) {
        if (reading->records->len > LIMIT_TABLE_ENTRIES) {
            problems_add(reading->problems, input_line(input, line.number),
                         "It has more than the limit of %d results. Keep only those you need.", LIMIT_TABLE_ENTRIES);
            return;
        }
        g_autofree char *text = plain_line(line.text);
        if (!read_line(&table, text, input_line(input, line.number)) && layout->visit_other)
            layout->visit_other(&line, input_line(input, line.number), data);
    }
    if (table.left_out)
        findings_add(reading->findings, "unreadable-rows", SEVERITY_WARNING, reading->file, table.first_left_out,
                     "%u row%s not fit the table's headings, starting on line %u. The figures cover the rest.",
                     table.left_out, table.left_out == 1 ? " does" : "s do", table.first_left_out.line);
}
