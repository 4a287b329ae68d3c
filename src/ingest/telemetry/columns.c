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
    GArray *gpus;   /* int, one for each column: the GPU that its heading names, or -1 */
    char separator;
    GString *last_cell; /* of the row before */
    int last_gpu;
} Columns;

/* A table may give each GPU columns of its own. Turns "gpu3_power" into "gpu_power", and returns the 3; or -1. */
static int take_gpu_number(char *heading) {
    char *digits = g_ascii_strncasecmp(heading, "gpu", 3) == 0 ? heading + 3 + strspn(heading + 3, "_ ") : heading;
    size_t count = digits > heading ? strspn(digits, "0123456789") : 0;
    if (count == 0 || count > 2)
        return -1;
    int number = (int)g_ascii_strtoll(digits, NULL, 10);
    memmove(digits, digits + count, strlen(digits + count) + 1);
    return number;
}

/* Splits the line into `cells`, and returns its separator if it is a header, else 0. */
static char split_header(const Layout *layout, Cells *cells, const char *line, GArray *gpus) {
    const char *names = line + strspn(line, "# ");
    if (g_ascii_isdigit(*names) || strlen(line) > MOST_HEADER_BYTES)
        return '\0';
    char separator = layout->shape_row ? ' ' : cells_separator(names);
    cells_split(cells, names, separator);
    for (guint i = 0; i < cells->items->len; i++)
        g_array_append_vals(gpus, &(int){take_gpu_number(cells->items->pdata[i])}, 1);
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
        g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(int));
        if (split_header(layout, cells, line, gpus))
            return TRUE;
        at += strlen(line);
        at += strspn(at, "\r\n");
    }
    return FALSE;
}

static gboolean read_header(Columns *columns, const char *line) {
    GArray *gpus = columns->gpus;
    guint earlier = gpus->len;
    char separator = split_header(columns->layout, columns->cells, line, gpus);
    if (!separator) {
        g_array_set_size(gpus, earlier);
        return FALSE;
    }
    g_array_remove_range(gpus, 0, earlier);
    columns->last_gpu = -1;
    for (guint i = 0; i < gpus->len; i++)
        columns->last_gpu = MAX(columns->last_gpu, g_array_index(gpus, int, i));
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

static void add_snapshot(Columns *columns, int gpu, Place place) {
    gboolean has_columns = FALSE;
    for (guint i = 0; i < columns->fields->len; i++)
        has_columns |= g_array_index(columns->gpus, int, i) == gpu;
    if (!has_columns)
        return;
    for (guint i = 0; i < columns->fields->len; i++) {
        Field field = g_array_index(columns->fields, Field, i);
        int own = g_array_index(columns->gpus, int, i);
        /* A reading that is of no one GPU may be their sum. */
        if (own == gpu || (own < 0 && field.role >= GAUGE_COUNT))
            collector_put(columns->collector, field, cells_at(columns->cells, i));
    }
    if (gpu >= 0)
        collector_put(columns->collector, (Field){ROLE_INDEX, 0, 1}, text_intern("%d", gpu));
    collector_add(columns->collector, place);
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
    for (int gpu = MIN(columns->last_gpu, 0); gpu <= columns->last_gpu; gpu++)
        add_snapshot(columns, gpu, place);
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
    g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(int));
    Columns columns = {layout, collector, cells, fields, gpus, '\0', last_cell};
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
