/* Streams telemetry that is laid out in columns. */
#include "ingest/telemetry/columns.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/row_items.h"

#include <string.h>

enum { PROBE_LINES = 100, MOST_HEADER_BYTES = 64 * 1024 };

typedef struct {
    const Layout *layout;
    Collector *collector;
    Cells *cells;
    GArray *fields; /* Field, one for each column; empty until there is a header */
    char separator;
    GString *last_cell; /* of the row before */
} Columns;

/* Splits the line into `cells`, and returns its separator if it is a header, else 0. */
static char split_header(const Layout *layout, Cells *cells, const char *line) {
    const char *names = line + strspn(line, "# ");
    if (g_ascii_isdigit(*names) || strlen(line) > MOST_HEADER_BYTES)
        return '\0';
    char separator = layout->shape_row ? ' ' : cells_separator(names);
    cells_split(cells, names, separator);
    if (cells->items->len > LIMIT_TABLE_COLUMNS || !layout->is_header(line, cells))
        return '\0';
    for (guint i = 0; i < cells->items->len; i++) {
        int role = field_find(layout->names, cells_at(cells, i)).role;
        if ((role >= 0 && role < GAUGE_COUNT) || role == ROLE_MEMORY || role == ROLE_OTHER)
            return separator;
    }
    return '\0';
}

gboolean columns_probe(const Sample *sample, const Layout *layout) {
    g_autoptr(Cells) cells = cells_new();
    const char *at = sample->text;
    for (int i = 0; sample->is_start && *at && i < PROBE_LINES; i++) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\r\n"));
        if (split_header(layout, cells, line))
            return TRUE;
        at += strlen(line);
        at += strspn(at, "\r\n");
    }
    return FALSE;
}

static gboolean read_header(Columns *columns, const char *line) {
    char separator = split_header(columns->layout, columns->cells, line);
    if (!separator)
        return FALSE;
    columns->separator = separator;
    g_array_set_size(columns->fields, 0);
    for (guint i = 0; i < columns->cells->items->len; i++) {
        Field field = field_find(columns->layout->names, cells_at(columns->cells, i));
        g_array_append_val(columns->fields, field);
    }
    return TRUE;
}

/* The last value of a file with no final line end is whole if it has the decimals and unit of the one above it, or
 * where that has neither, as many digits. */
static gboolean is_cut_short(const char *cell, const char *above) {
    const char *tail = cell + strspn(cell, "0123456789");
    const char *tail_above = above + strspn(above, "0123456789");
    if (tail == cell || tail_above == above)
        return !*cell ? *above != '\0' : g_str_has_prefix(above, cell) && !text_is(above, cell);
    return *tail_above ? strlen(tail) < strlen(tail_above) : strlen(cell) < strlen(above);
}

static void read_row(Columns *columns, const Line *line, Place place) {
    Cells *cells = columns->cells;
    guint width = columns->fields->len;
    guint count = cells_split(cells, line->text, columns->separator);
    if ((!strpbrk(line->text, "0123456789") && !strstr(line->text, "N/A")) || row_items_is_summary(cells))
        return;
    if (columns->layout->shape_row) {
        if (!columns->layout->shape_row(cells))
            return;
        count = cells->items->len;
    }
    const char *last = cells_at(cells, width - 1);
    int last_role = g_array_index(columns->fields, Field, width - 1).role;
    gboolean last_is_used = last_role >= 0 && last_role != ROLE_OTHER;
    if (count < width || cells->items->len > width ||
        (line->cut && last_is_used && is_cut_short(last, columns->last_cell->str))) {
        collector_reject(columns->collector, place);
        return;
    }
    g_string_assign(columns->last_cell, last);
    for (guint i = 0; i < width; i++)
        collector_put(columns->collector, g_array_index(columns->fields, Field, i), cells_at(cells, i));
    collector_add(columns->collector, place);
}

void columns_read(Input *input, Reading *reading, const Layout *layout) {
    columns_read_under(input, reading, layout, NULL);
}

void columns_read_under(Input *input, Reading *reading, const Layout *layout, const char *header) {
    g_autoptr(Scanner) scanner = scanner_new(input, NULL);
    g_autoptr(Collector) collector = collector_new(reading);
    g_autoptr(Cells) cells = cells_new();
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_autoptr(GString) last_cell = g_string_new(NULL);
    Columns columns = {layout, collector, cells, fields, '\0', last_cell};
    if (layout->lists_parts)
        collector_expect_parts(collector);
    if (header)
        read_header(&columns, header);
    Line line;
    while (scanner_next(scanner, &line))
        if (!read_header(&columns, line.text) && fields->len && line.text[0] != '#')
            read_row(&columns, &line, input_line(input, line.number));
    collector_finish(collector);
}
