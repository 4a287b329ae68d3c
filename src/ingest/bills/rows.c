#include "ingest/bills/rows.h"

#include "base/limits.h"
#include "base/text.h"
#include "ingest/io/json_items.h"
#include "ingest/io/row_items.h"

#include <string.h>

enum { HEAD_BYTES = 256 * 1024, LINES_ABOVE_HEADER = 20, NO_COLUMN = -1 };

typedef struct {
    guint index;
    guint64 seed;
} TagColumn;

typedef struct {
    int indexes[BILL_COLUMNS];
    guint present[BILL_COLUMNS]; /* the columns that have an index */
    guint count;
    GArray *tags; /* TagColumn */
    guint width;
    guint reach; /* how many cells hold all that is read */
} Header;

static inline guint64 mix(guint64 hash, guint64 word) {
    hash = (hash ^ (word | 0x2020202020202020U)) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

guint64 bill_hash(guint64 seed, const char *text) {
    gsize length = strlen(text);
    guint64 hash = (seed + length) * 0xD6E8FEB86659FD93U + seed, word = 0;
    for (gsize i = 0; length < sizeof word && i < length; i++)
        word = word << 8 | (guchar)text[i];
    for (gsize i = 0; i + sizeof word < length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        hash = mix(hash, word);
    }
    if (length >= sizeof word)
        memcpy(&word, text + length - sizeof word, sizeof word);
    return mix(mix(hash, word), 0);
}

/* A translated heading ends with the English one in brackets. */
static char *key_of(const char *heading) {
    const char *bracket = g_str_has_suffix(heading, ")") ? strrchr(heading, '(') : NULL;
    GString *key = g_string_new(NULL);
    for (const char *at = bracket ? bracket : heading; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(key, g_ascii_tolower(*at));
    return g_string_free(key, FALSE);
}

static int find_column(const GPtrArray *keys, const char *headings) {
    g_auto(GStrv) wanted = g_strsplit(headings ? headings : "", " ", -1);
    guint index = 0;
    for (char **heading = wanted; *heading; heading++)
        if (g_ptr_array_find_with_equal_func((GPtrArray *)keys, *heading, g_str_equal, &index))
            return (int)index;
    return NO_COLUMN;
}

/* FALSE, leaving `header` as it was, unless the cells hold every column that is needed. */
static gboolean read_header(Header *header, const Cells *cells, const BillLayout *layout) {
    if (cells->items->len < 3 || cells->items->len > LIMIT_BILL_COLUMNS)
        return FALSE;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < cells->items->len; i++)
        g_ptr_array_add(keys, key_of(cells_at(cells, i)));
    Header found = {.tags = header->tags, .width = keys->len};
    for (guint c = 0; c < BILL_COLUMNS; c++) {
        found.indexes[c] = find_column(keys, layout->columns[c].headings);
        if (found.indexes[c] == NO_COLUMN && layout->columns[c].role & COLUMN_IS_NEEDED)
            return FALSE;
        if (found.indexes[c] != NO_COLUMN)
            found.present[found.count++] = c;
        if (layout->columns[c].role & COLUMN_IS_NEEDED)
            found.reach = MAX(found.reach, (guint)found.indexes[c] + 1);
    }
    *header = found;
    if (header->tags)
        g_array_set_size(header->tags, 0);
    for (guint i = 0; header->tags && layout->tag_prefix && i < keys->len; i++)
        if (g_str_has_prefix(keys->pdata[i], layout->tag_prefix))
            g_array_append_val(header->tags, ((TagColumn){i, bill_hash(1, keys->pdata[i])}));
    return TRUE;
}

/* The separator of the header, which may stand under a title; or 0 if there is none. */
static char find_separator(const char *text, const BillLayout *layout) {
    g_autoptr(Cells) cells = cells_new();
    for (guint n = 0; *text && n < LINES_ABOVE_HEADER; n++) {
        g_autofree char *line = g_strndup(text, strcspn(text, "\r\n"));
        char separator = cells_separator(line);
        if (strcasestr(line, "cost") && cells_split(cells, line, separator) && read_header(&(Header){0}, cells, layout))
            return separator;
        text += strlen(line);
        text += strspn(text, "\r\n");
    }
    return 0;
}

static gboolean is_json(const char *text, const BillLayout *layout) {
    const char *start = layout->columns[BILL_START].pointer;
    return start && strchr("[{", text[strspn(text, " \t\r\n")]) && strstr(text, text_intern("\"%s\"", start + 1)) &&
           strstr(text, "\"cost\"") && strstr(text, "\"sku\"");
}

Probe bill_probe(const Sample *sample, const BillLayout *layout) {
    return sample->is_start && (is_json(sample->text, layout) || find_separator(sample->text, layout)) ? PROBE_SURE
                                                                                                       : PROBE_NO;
}

static const char *without_null(const char *cell) {
    return (*cell | ' ') == 'n' && g_ascii_strcasecmp(cell, "null") == 0 ? "" : cell;
}

static void fill_row(BillRow *row, const Header *header, const Cells *cells) {
    for (guint i = 0; i < header->count; i++)
        row->cells[header->present[i]] = without_null(cells_at(cells, (guint)header->indexes[header->present[i]]));
    row->other_tags = 0;
    for (guint i = 0; i < header->tags->len; i++) {
        const TagColumn *tag = &g_array_index(header->tags, TagColumn, i);
        const char *value = cells_at(cells, tag->index);
        row->other_tags += *value ? bill_hash(tag->seed, value) : 0;
    }
}

static gboolean is_empty(const Cells *cells) {
    for (guint i = 0; i < cells->items->len; i++)
        if (*cells_at(cells, i))
            return FALSE;
    return TRUE;
}

/* Whether the row has its cells where the header says. Spreadsheets drop or add empty ones at the end. */
static gboolean is_whole(Input *input, Reading *reading, const CsvRow *row, const Header *header) {
    guint count = row->cells->items->len;
    while (count > header->width && !*cells_at(row->cells, count - 1))
        count--;
    if (row->cut && count < header->width && !row->cells->breaks)
        finding_advise(findings_add(reading->findings, "row-skipped", SEVERITY_WARNING, reading->file,
                                    input_line(input, row->line),
                                    "%s ends in the middle of a row, so later charges may be missing.", reading->file),
                       "Download it again.");
    else if (row->fault)
        problems_add(reading->problems, input_line(input, row->line), "%s", row->fault);
    else if (count > header->width || count < header->reach)
        problems_add(reading->problems, input_line(input, row->line),
                     "This row has %u cells and the header has %u, so its cost cannot be found. Export the bill "
                     "again, or put quotation marks round any cell that holds the separator.",
                     count, header->width);
    else
        return TRUE;
    return FALSE;
}

/* A header has a word where a charge has its cost. */
static gboolean may_be_header(const Cells *cells, const Header *header) {
    guint cost = (guint)header->indexes[BILL_COST];
    return !header->width || cost >= cells->items->len || g_ascii_isalpha(*cells_at(cells, cost));
}

static gboolean is_no_charge(const Cells *cells, const Header *header) {
    return !header->width || (!g_ascii_isdigit(*cells_at(cells, (guint)header->indexes[BILL_START])) &&
                              (is_empty(cells) || row_items_is_summary(cells)));
}

static void each_in_csv(Input *input, Reading *reading, const BillLayout *layout, BillVisitor visitor, char separator) {
    g_autoptr(Csv) csv = input_csv(input, separator);
    g_autoptr(GArray) tags = g_array_new(FALSE, FALSE, sizeof(TagColumn));
    Header header = {.tags = tags};
    BillRow row = {0};
    gboolean goes_on = TRUE;
    for (CsvRow read; goes_on && !reading->problems->len && csv_next(csv, &read);) {
        row.line = read.line;
        if (may_be_header(read.cells, &header) && read_header(&header, read.cells, layout)) {
            for (guint c = 0; c < BILL_COLUMNS; c++) {
                row.has[c] = header.indexes[c] != NO_COLUMN;
                row.cells[c] = "";
            }
            goes_on = visitor.begin(&row, visitor.data);
        } else if ((read.fault || !is_no_charge(read.cells, &header)) && is_whole(input, reading, &read, &header)) {
            fill_row(&row, &header, read.cells);
            goes_on = visitor.visit(&row, visitor.data);
        }
    }
}

typedef struct {
    const BillLayout *layout;
    BillVisitor visitor;
    gboolean has_stopped;
    guint rows;
} JsonWalk;

/* A list, such as of credits, is given as its JSON. */
static void visit_object(JsonItem item, void *data) {
    JsonWalk *walk = data;
    if (walk->has_stopped)
        return;
    BillRow row = {.line = item.place.line};
    item.is_row = TRUE;
    for (guint c = 0; c < BILL_COLUMNS; c++) {
        const char *pointer = walk->layout->columns[c].pointer;
        json_object *value = pointer ? json_item_at(item, pointer).object : NULL;
        row.has[c] = value != NULL;
        row.cells[c] = value ? json_object_get_string(value) : "";
    }
    walk->has_stopped = (!walk->rows++ && !walk->visitor.begin(&row, walk->visitor.data)) ||
                        !walk->visitor.visit(&row, walk->visitor.data);
}

void bill_rows_each(Input *input, Reading *reading, const BillLayout *layout, BillVisitor visitor) {
    g_autoptr(GString) head = stream_head(input_source(input), STREAM_TEXT, HEAD_BYTES);
    char separator = is_json(head->str, layout) ? '\0' : find_separator(head->str, layout);
    if (separator)
        each_in_csv(input, reading, layout, visitor, separator);
    else if (layout->columns[BILL_START].pointer)
        json_items_each(input, reading, visit_object, &(JsonWalk){layout, visitor});
}
