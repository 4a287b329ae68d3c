#include "ingest/tables/specs/sheet_table.h"

#include "base/text.h"
#include "ingest/tables/headings/grid.h"

#include <math.h>

/* Snippets that are level with one another. */
typedef struct {
    const Snippet *const *snippets;
    guint count;
    double top, bottom;
    const Snippet *label; /* or NULL */
    gboolean has_figure;
    gboolean starts_row;
} Band;

typedef struct {
    guint first, last;
} Span;

static gboolean is_among_labels(const Frame *frame, const Snippet *snippet) {
    double middle = (frame->columns[0].right + frame->columns[1].left) / 2;
    return snippet->left < frame->columns[0].left + 2 * frame->height || snippet->right < middle;
}

static GArray *find_bands(const GPtrArray *inside, const Frame *frame) {
    GArray *bands = g_array_new(FALSE, FALSE, sizeof(Band));
    for (guint i = 0; i < inside->len;) {
        const Snippet *first = inside->pdata[i];
        Band band = {(const Snippet *const *)&inside->pdata[i], 0, first->top, first->bottom};
        for (; i < inside->len && (!band.count || snippets_are_level(first, inside->pdata[i])); i++, band.count++) {
            const Snippet *snippet = inside->pdata[i];
            if (!is_among_labels(frame, snippet))
                band.has_figure |= cell_starts_with_number(&(Cell){snippet->text});
            else if (!band.label || snippet->left < band.label->left)
                band.label = snippet;
        }
        g_array_append_val(bands, band);
    }
    return bands;
}

static double gap_above(const Band *band) {
    return band->top - band[-1].bottom;
}

/* Where the row of `lower` would start: at its label, or at a clearly wider gap since the label `upper`. */
static Band *find_cut(const Band *upper, Band *lower, double height) {
    Band *cut = lower;
    for (Band *band = lower - 1; band > upper; band--)
        if (gap_above(band) > gap_above(cut) + (gap_above(cut) > 0.1 * height ? 0.5 : 0.1) * height)
            cut = band;
    return cut;
}

static int by_size(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* Many lines of labels are wrapped ones, so a row's gap is among the wider of the gaps between them. */
static double usual_row_gap(const GPtrArray *labelled, double height) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 1; i < labelled->len; i++) {
        double gap = gap_above(find_cut(labelled->pdata[i - 1], labelled->pdata[i], height));
        if (((const Band *)labelled->pdata[i])->has_figure || gap > 0.3 * height)
            g_array_append_val(gaps, gap);
    }
    g_array_sort(gaps, by_size);
    return gaps->len ? g_array_index(gaps, double, gaps->len / 2) : 0;
}

/* Lines of one label are closer than rows are. Where all are as close, the wording has to show it. */
static gboolean is_wrapped(const Band *upper, const Band *lower, double gap, double row_gap, double height) {
    const char *text = lower->label->text;
    if (lower->label->top - upper->label->bottom > 0.5 * height ||
        (upper->has_figure && lower->has_figure && gap > 0.5 * row_gap))
        return FALSE;
    if (gap < row_gap - 0.2 * height || gap < -0.3 * height)
        return TRUE;
    g_autofree char *both = g_strjoin(" ", upper->label->text, text, NULL);
    return !lower->has_figure && (*text == '(' || g_ascii_islower(*text) || heading_read(TOPIC_SPECS, both).key);
}

/* Above the first label, the lines that stand close to it are its row's, and the others head the columns. */
static void mark_rows(GArray *bands, double height) {
    Band *all = &g_array_index(bands, Band, 0);
    g_autoptr(GPtrArray) labelled = g_ptr_array_new();
    for (guint i = 0; i < bands->len; i++)
        if (all[i].label)
            g_ptr_array_add(labelled, &all[i]);
    double row_gap = usual_row_gap(labelled, height);
    for (guint i = 1; i < labelled->len; i++) {
        Band *cut = find_cut(labelled->pdata[i - 1], labelled->pdata[i], height);
        cut->starts_row = !is_wrapped(labelled->pdata[i - 1], labelled->pdata[i], gap_above(cut), row_gap, height);
    }
    Band *first = labelled->len ? labelled->pdata[0] : all;
    while (first > all && gap_above(first) < MIN(row_gap - 0.2 * height, 0.1 * height))
        first--;
    first->starts_row = first > all;
}

static double centre(const Extent *extent) {
    return (extent->left + extent->right) / 2;
}

/* The columns that a snippet overlaps, unless it is in line with one alone; else the one or two nearest its middle. */
static Span find_span(const Frame *frame, const Snippet *snippet) {
    Extent own = {snippet->left, snippet->right};
    Span nearest = {1, 1};
    double least = INFINITY, slack = frame->height / 2;
    for (guint i = 1; i < frame->count; i++) {
        const Extent *column = &frame->columns[i];
        gboolean is_last = i + 1 == frame->count;
        gboolean is_clear = (i == 1 || own.left > column[-1].right) && (is_last || own.right < column[1].left);
        if (is_clear && (fabs(own.left - column->left) < slack || fabs(own.right - column->right) < slack))
            return (Span){i, i};
        for (guint last = i; last <= i + !is_last; last++) {
            double distance = fabs(centre(&own) - (centre(column) + centre(&frame->columns[last])) / 2);
            nearest = distance < least ? (Span){i, last} : nearest;
            least = MIN(distance, least);
        }
    }
    while (nearest.first > 1 && own.left < frame->columns[nearest.first - 1].right - slack)
        nearest.first--;
    while (nearest.last + 1 < frame->count && own.right > frame->columns[nearest.last + 1].left + slack)
        nearest.last++;
    return nearest;
}

static guint32 bits_of(Span span) {
    return (2U << span.last) - (1U << span.first);
}

/* A cell between two columns is centred on as many as its row leaves free to both sides. */
static Span spread(const Frame *frame, Span span, guint32 taken) {
    while (span.last > span.first && span.first > 1 && span.last + 1 < frame->count &&
           !(taken & (1U << (span.first - 1) | 1U << (span.last + 1))))
        span = (Span){span.first - 1, span.last + 1};
    return span;
}

static int by_left(const void *a, const void *b) {
    return by_size(&(*(const Snippet *const *)a)->left, &(*(const Snippet *const *)b)->left);
}

static void put_row(TableFile *file, Table *table, const Frame *frame, const Band *bands, guint count) {
    guint row = table->rows->len;
    guint32 taken = 0;
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    for (const Band *band = bands; band < bands + count; band++) {
        for (guint i = 0; i < band->count; i++) {
            g_ptr_array_add(ordered, (Snippet *)band->snippets[i]);
            taken |= is_among_labels(frame, band->snippets[i]) ? 0 : bits_of(find_span(frame, band->snippets[i]));
        }
        qsort(ordered->pdata + ordered->len - band->count, band->count, sizeof(void *), by_left);
    }
    for (guint i = 0; i < ordered->len; i++) {
        const Snippet *snippet = ordered->pdata[i];
        Span span = is_among_labels(frame, snippet) ? (Span){0} : spread(frame, find_span(frame, snippet), taken);
        for (guint column = span.first; column <= span.last; column++) {
            const Cell *held = table_cell(table, row, column);
            g_autofree char *text = g_strjoin(" ", held->text, snippet->text, NULL);
            table_put(file, table, row, column,
                      (Cell){text, .spanned = column > span.first && (!*held->text || held->spanned)});
        }
        table_file_add_prose(file, snippet->text);
    }
}

void sheet_table_add(TableFile *file, const GArray *snippets, const Frame *frame, guint page) {
    g_autoptr(GPtrArray) inside = g_ptr_array_new();
    for (guint i = 0; i < snippets->len; i++)
        if (frame_holds(frame, &g_array_index(snippets, Snippet, i)))
            g_ptr_array_add(inside, &g_array_index(snippets, Snippet, i));
    g_autoptr(GArray) bands = find_bands(inside, frame);
    if (!bands->len)
        return;
    mark_rows(bands, frame->height);
    if (frame->caption && !(file->prose->len && text_is(file->prose->pdata[file->prose->len - 1], frame->caption)))
        table_file_add_prose(file, frame->caption);
    Table *table = table_file_add(file);
    table->place.page = page;
    const Band *all = &g_array_index(bands, Band, 0);
    for (guint first = 0, end = 1; first < bands->len && !file->fault; first = end++) {
        while (end < bands->len && !all[end].starts_row)
            end++;
        put_row(file, table, frame, &all[first], end - first);
    }
}
